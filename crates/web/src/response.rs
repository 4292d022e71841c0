//! Answers that are files. Their names are always our own, never a user's.

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use unpuzzle_vision::{RgbImage, encode_jpeg};

use crate::error::ApiResult;

/// A file to show, of the type that its name says.
pub fn content(name: &'static str, bytes: impl Into<Body>) -> Response {
    let media_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("gif") => "image/gif",
        Some("jpg") => "image/jpeg",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("pdf") => "application/pdf",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, media_type)], bytes.into()).into_response()
}

/// A file to save.
pub fn download(name: &'static str, bytes: Vec<u8>) -> Response {
    (
        [(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))],
        content(name, bytes),
    )
        .into_response()
}

/// A picture that can travel inside JSON.
pub fn data_url(picture: &RgbImage) -> ApiResult<String> {
    Ok(format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(encode_jpeg(picture, 82)?)))
}
