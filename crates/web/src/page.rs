//! The page's files. A release build embeds them; a debug build reads them from the checkout.

use std::collections::BTreeMap;

use axum::Router;
use axum::http::{Method, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use rust_embed::Embed;
use unpuzzle_app::ErrorKind;

use crate::refusal::Refusal;

#[derive(Embed)]
#[folder = "page"]
struct Page;

/// Serves the page, and each of `samples`, a JPEG file, at its path.
pub fn routes(samples: &BTreeMap<&'static str, &'static [u8]>) -> Router {
    samples.iter().fold(Router::new().fallback(file), |routes, (path, &jpeg)| {
        routes.route(path, get(async move || ([(header::CONTENT_TYPE, "image/jpeg")], jpeg)))
    })
}

async fn file(method: Method, uri: Uri) -> Result<Response, Refusal> {
    let name = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let nothing =
        || ErrorKind::NotFound.because("there is nothing at this address: see /api/openapi.json");
    let file = Page::get(name).ok_or_else(nothing)?;
    if !matches!(method, Method::GET | Method::HEAD) {
        return Err(ErrorKind::WrongMethod.because("this address can only be read").into());
    }
    let media_type = match file.metadata.mimetype() {
        text if text.starts_with("text/") => format!("{text}; charset=utf-8"),
        other => other.to_owned(),
    };
    Ok(([(header::CONTENT_TYPE, media_type)], file.data).into_response())
}
