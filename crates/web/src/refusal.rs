//! Refusals and failures, as `{"error": "..."}`.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use unpuzzle_app::{Error, ErrorKind};

#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    error: Error,
}

impl Refusal {
    /// For the reasons that only a server has.
    pub fn new(status: StatusCode, reason: impl ToString) -> Self {
        Self { status, error: ErrorKind::Unusable.because(reason) }
    }

    pub fn busy(with: &str) -> Self {
        let reason = format!("the server is busy with other {with}: try again in a moment");
        Self::new(StatusCode::TOO_MANY_REQUESTS, reason)
    }

    pub fn internal(reason: impl ToString) -> Self {
        ErrorKind::Internal.because(reason).into()
    }

    /// The bare sentence, for a person who opened the address in a browser.
    pub fn into_text(self) -> Response {
        (self.status, self.error.to_string()).into_response()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = StatusCode::from_u16(error.kind().status());
        Self { status: status.unwrap_or(StatusCode::INTERNAL_SERVER_ERROR), error }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let json = serde_json::to_vec(&self.error).expect("an error is plain data");
        (self.status, [(header::CONTENT_TYPE, "application/json")], json).into_response()
    }
}
