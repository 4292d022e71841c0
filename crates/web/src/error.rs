//! Refusals and failures, as `{"error": "..."}`.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use unpuzzle_jigsaw::project::ProjectError;
use unpuzzle_sudoku as sudoku;
use unpuzzle_vision::{EncodeError, LoadError};

pub type ApiResult<T> = Result<T, ApiError>;

#[derive(Debug)]
pub struct ApiError {
    status: StatusCode,
    message: String,
}

impl ApiError {
    pub fn new(status: StatusCode, message: impl ToString) -> Self {
        Self { status, message: message.to_string() }
    }

    /// The request is not of the documented form.
    pub fn malformed(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    /// The request is well formed, but nothing can be done with what it holds.
    pub fn unusable(message: impl ToString) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    pub fn not_found(message: impl ToString) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    pub fn busy(with: &str) -> Self {
        Self::new(
            StatusCode::TOO_MANY_REQUESTS,
            format!("the server is busy with other {with}: try again in a moment"),
        )
    }

    pub fn internal(message: impl ToString) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }

    /// The bare sentence, for a person who opened the address in a browser.
    pub fn into_text(self) -> Response {
        (self.status, self.message).into_response()
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (self.status, Json(serde_json::json!({ "error": self.message }))).into_response()
    }
}

macro_rules! unusable_input {
    ($($error:ty),*) => {$(
        impl From<$error> for ApiError {
            fn from(error: $error) -> Self {
                Self::unusable(error)
            }
        }
    )*};
}

unusable_input!(
    EncodeError,
    LoadError,
    sudoku::Error,
    sudoku::coach::Error,
    sudoku::coach::UnknownName,
    sudoku::format::ReadError,
    sudoku::generate::Error,
    sudoku::print::Error,
    unpuzzle_sudoku_scan::Error
);

impl From<ProjectError> for ApiError {
    fn from(error: ProjectError) -> Self {
        use ProjectError::*;
        match error {
            NotAProject(_) => Self::not_found("there is no such jigsaw: it may have been deleted"),
            NoSuchPiece(_) | NoSuchPhoto(_) | NoSuchGroup(_) => Self::not_found(error),
            Refused(_) | NotSolved | NothingToUndo | Cancelled => {
                Self::new(StatusCode::CONFLICT, error)
            }
            Io { .. } => Self::internal(error),
            _ => Self::unusable(error),
        }
    }
}
