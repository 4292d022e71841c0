//! Changes to a project. Each answers when it is saved; `progress` and `cancel` reach it meanwhile.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};
use unpuzzle_jigsaw::Decision;
use unpuzzle_jigsaw::guide::{Cell, Spot};
use unpuzzle_jigsaw::project::{PhotoFile, Project, SkipReason, View};
use unpuzzle_vision::{Observer, Silent};

use super::Number;
use super::projects::{built_numbers, describe};
use crate::error::{ApiError, ApiResult};
use crate::request::{JsonBody, Path, Query, Upload};
use crate::server::App;

const MAX_NAME_CHARS: usize = 255;

/// Makes a change, and answers with the whole project and whatever fields the change adds.
async fn edit(
    app: Arc<App>,
    id: String,
    change: impl FnOnce(&mut Project, &dyn Observer) -> ApiResult<Option<Value>> + Send + 'static,
) -> ApiResult<Response> {
    let (job, shared) = (app.shelf.start_job(&id), app.clone());
    let work = move || {
        let mut project = shared.shelf.open(&id)?;
        let outcome = change(&mut project, &*job)?;
        Ok(describe(&id, project.jigsaw(), outcome))
    };
    app.lanes.jigsaw.run(work).await
}

#[derive(Deserialize)]
pub struct Named {
    name: Option<String>,
}

pub async fn add_photo(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    Query(Named { name }): Query<Named>,
    mut upload: Upload,
) -> ApiResult<Response> {
    let name: String = name.as_deref().unwrap_or("photo").chars().take(MAX_NAME_CHARS).collect();
    edit(app, id, move |project, observer| {
        let before = project.jigsaw().photos().len();
        let skipped =
            project.add_photos(&[PhotoFile::in_memory(name, upload.take_bytes())], observer)?;
        match skipped.first() {
            Some(file)
                if matches!(file.reason, SkipReason::Unreadable(_))
                    && project.jigsaw().photos().len() == before =>
            {
                Err(ApiError::unusable(&file.reason))
            }
            _ => Ok(Some(
                json!({ "skipped": skipped.iter().map(ToString::to_string).collect::<Vec<_>>() }),
            )),
        }
    })
    .await
}

pub async fn remove_photo(
    State(app): State<Arc<App>>,
    Path((id, photo)): Path<(String, Number)>,
) -> ApiResult<Response> {
    edit(app, id, move |project, observer| {
        Ok(project.remove_photo(photo.index(), observer).map(|()| None)?)
    })
    .await
}

pub async fn remove_piece(
    State(app): State<Arc<App>>,
    Path((id, piece)): Path<(String, Number)>,
) -> ApiResult<Response> {
    edit(app, id, move |project, observer| {
        Ok(project.remove_piece(piece.index(), observer).map(|()| None)?)
    })
    .await
}

pub async fn solve(State(app): State<Arc<App>>, Path(id): Path<String>) -> ApiResult<Response> {
    edit(app, id, |project, observer| Ok(project.solve(observer).map(|()| None)?)).await
}

#[derive(Deserialize)]
pub struct Placing {
    piece: Number,
    at: Cell,
    #[serde(default)]
    group: usize,
    turn: Option<u8>,
}

pub async fn place(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    JsonBody(Placing { piece, at, group, turn }): JsonBody<Placing>,
) -> ApiResult<Response> {
    if turn.is_some_and(|turn| turn > 3) {
        return Err(ApiError::malformed("turn must be 0, 1, 2 or 3"));
    }
    let spot = Spot { group, cell: at };
    edit(app, id, move |project, observer| {
        Ok(project.place(piece.index(), spot, turn, observer).map(|()| None)?)
    })
    .await
}

#[derive(Deserialize)]
pub struct Pair {
    pieces: [Number; 2],
}

pub async fn reject(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    JsonBody(Pair { pieces: [a, b] }): JsonBody<Pair>,
) -> ApiResult<Response> {
    edit(app, id, move |project, observer| {
        Ok(project.reject(a.index(), b.index(), observer).map(|()| None)?)
    })
    .await
}

pub async fn undo(State(app): State<Arc<App>>, Path(id): Path<String>) -> ApiResult<Response> {
    edit(app, id, |project, observer| {
        Ok(match project.undo(observer)? {
            Decision::Join { piece, .. } => Some(json!({ "unplaced": piece + 1 })),
            _ => None,
        })
    })
    .await
}

pub async fn view(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    JsonBody(view): JsonBody<View>,
) -> ApiResult<Response> {
    let view = View::new(view.quarter_turns, view.face_down);
    edit(app, id, move |project, observer| Ok(project.set_view(view, observer).map(|()| None)?))
        .await
}

#[derive(Deserialize)]
pub struct Ticks {
    pieces: Vec<Number>,
    built: bool,
}

/// It comes with every piece laid on the table, so it answers with the ticks alone.
pub async fn built(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    JsonBody(Ticks { pieces, built }): JsonBody<Ticks>,
) -> ApiResult<Json<Value>> {
    let (pieces, shared): (Vec<usize>, _) =
        (pieces.into_iter().map(Number::index).collect(), app.clone());
    let work = move || {
        let mut project = shared.shelf.open(&id)?;
        project.set_built(&pieces, built, &Silent)?;
        Ok(Json(
            json!({ "revision": project.jigsaw().revision(), "built": built_numbers(project.jigsaw()) }),
        ))
    };
    app.lanes.jigsaw.run(work).await
}
