//! Photos, candidates, the assembled picture, the animation and the guide, drawn from the project
//! as it is now.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use unpuzzle_jigsaw::guide::{self, Cell, Spot};
use unpuzzle_jigsaw::pictures::{self, Album};
use unpuzzle_jigsaw::project::{Choice, Jigsaw, ProjectError};
use unpuzzle_vision::{Silent, encode_jpeg, encode_png, shrink_to_fit};

use super::Number;
use crate::error::{ApiError, ApiResult};
use crate::request::{Path, Query};
use crate::response::{content, data_url, download};
use crate::server::App;

const MAX_CANDIDATES: usize = 48;

#[derive(Deserialize)]
pub struct Size {
    /// The longer side at most, in pixels.
    side: Option<u32>,
}

pub async fn photo(
    State(app): State<Arc<App>>,
    Path((id, photo)): Path<(String, Number)>,
    Query(Size { side }): Query<Size>,
) -> ApiResult<Response> {
    let side = side.unwrap_or(2400).clamp(16, 4096);
    let jpeg = app.views(move |shelf| {
        Ok(encode_jpeg(&shrink_to_fit(&shelf.open(&id)?.photo(photo.index())?, side), 82)?)
    });
    let mut response = content("photo.jpg", jpeg.await?);
    // A photo's number is never given to another.
    response
        .headers_mut()
        .insert(header::CACHE_CONTROL, HeaderValue::from_static("private, max-age=600"));
    Ok(response)
}

#[derive(Deserialize)]
pub struct Wanted {
    at: Option<Cell>,
    #[serde(default)]
    group: usize,
    piece: Option<Number>,
    top: Option<usize>,
    #[serde(default)]
    pictures: bool,
}

#[derive(Serialize)]
pub struct Candidates {
    candidates: Vec<Candidate>,
}

#[derive(Serialize)]
struct Candidate {
    #[serde(flatten)]
    choice: Choice,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
}

pub async fn candidates(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    Query(wanted): Query<Wanted>,
) -> ApiResult<Json<Candidates>> {
    app.views(move |shelf| {
        let project = shelf.open(&id)?;
        let (jigsaw, top) = (project.jigsaw(), wanted.top.unwrap_or(8).clamp(1, MAX_CANDIDATES));
        let choices = match (wanted.at, wanted.piece) {
            (Some(cell), None) => jigsaw.candidates_at(Spot { group: wanted.group, cell }, top)?,
            (None, Some(piece)) => jigsaw.candidates_for(piece.index(), top)?,
            _ => return Err(ApiError::malformed("give either at=r3c4 or piece=17")),
        };
        let album = wanted.pictures.then(|| shelf.album(&project)).transpose()?;
        let illustrate = |choice| {
            let picture = album
                .as_ref()
                .map(|album| data_url(&pictures::candidate(jigsaw, album, &choice)))
                .transpose()?;
            Ok(Candidate { choice, picture })
        };
        Ok(Json(Candidates {
            candidates: choices.into_par_iter().map(illustrate).collect::<ApiResult<_>>()?,
        }))
    })
    .await
}

type Draw = fn(&Jigsaw, &Album) -> ApiResult<Vec<u8>>;

const FILES: [(&str, Draw); 5] = [
    ("assembled.jpg", |jigsaw, album| Ok(encode_jpeg(&pictures::assembled(jigsaw, album), 88)?)),
    ("assembled.png", |jigsaw, album| Ok(encode_png(&pictures::assembled(jigsaw, album))?)),
    ("assembled-numbered.png", |jigsaw, album| {
        let mut picture = pictures::assembled(jigsaw, album);
        pictures::add_numbers(&mut picture, jigsaw);
        Ok(encode_png(&picture)?)
    }),
    ("animation.gif", |jigsaw, album| {
        Ok(pictures::animation(jigsaw, album, &Silent).map_err(ProjectError::from)?)
    }),
    ("guide.html", |jigsaw, album| Ok(guide::html(jigsaw, album)?.into_bytes())),
];

pub async fn file(
    State(app): State<Arc<App>>,
    Path((id, name)): Path<(String, String)>,
) -> ApiResult<Response> {
    let Some(&(name, draw)) = FILES.iter().find(|(known, _)| *known == name) else {
        return Err(ApiError::not_found(format!(
            "the files are {}",
            FILES.map(|(name, _)| name).join(", ")
        )));
    };
    let bytes = app.views(move |shelf| {
        let project = shelf.open(&id)?;
        project.jigsaw().assembly().ok_or(ProjectError::NotSolved)?;
        draw(project.jigsaw(), &*shelf.album(&project)?)
    });
    // The guide has a script of its own, which must not run as this site.
    Ok(if name.ends_with(".html") {
        download(name, bytes.await?)
    } else {
        content(name, bytes.await?)
    })
}
