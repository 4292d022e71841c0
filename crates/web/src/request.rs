//! Reading requests, with limits, and with refusals in the API's own form.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{self, FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::error::{ApiError, ApiResult};
use crate::server::App;

/// The largest file that the web app takes: 128 MiB.
pub const MAX_UPLOAD_BYTES: usize = 128 << 20;
/// The largest body that is JSON or a text of puzzles.
pub const MAX_TEXT_BYTES: usize = 1 << 20;
/// The most that all uploads together hold in memory.
const BUDGET_BYTES: usize = 4 * MAX_UPLOAD_BYTES;
/// A phone that left the network must not keep its share of the budget.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

pub struct UploadBudget(Arc<Semaphore>);

impl UploadBudget {
    pub fn new() -> Self {
        Self(Semaphore::new(BUDGET_BYTES).into())
    }
}

/// A file, sent as the whole body. It counts against the budget until it is dropped.
pub struct Upload {
    bytes: Vec<u8>,
    _share: OwnedSemaphorePermit,
}

impl Upload {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }
}

impl FromRequest<Arc<App>> for Upload {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &Arc<App>) -> ApiResult<Self> {
        let content_type = request.headers().get("content-type");
        if content_type.is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/")) {
            return Err(ApiError::malformed(
                "send the file itself as the body, not a form: curl --data-binary @FILE",
            ));
        }
        let body = request.into_body();
        let expected = stated_length(&body, MAX_UPLOAD_BYTES)?.unwrap_or(MAX_UPLOAD_BYTES);
        let share = app
            .uploads
            .0
            .clone()
            .try_acquire_many_owned(expected as u32)
            .map_err(|_| ApiError::busy("uploads"))?;
        Ok(Self { bytes: read(body, MAX_UPLOAD_BYTES).await?, _share: share })
    }
}

/// A JSON body, whatever its stated type, so that `curl -d` is enough. No body stands for `{}`.
pub struct JsonBody<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for JsonBody<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &S) -> ApiResult<Self> {
        let bytes = read(request.into_body(), MAX_TEXT_BYTES).await?;
        let value = serde_json::from_slice(if bytes.is_empty() { b"{}" } else { &bytes });
        value.map(Self).map_err(|error| {
            ApiError::malformed(format!("the body is not the JSON expected: {error}"))
        })
    }
}

/// The query string.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> ApiResult<Self> {
        let query = extract::Query::try_from_uri(&parts.uri)
            .map_err(|fault| ApiError::malformed(fault.body_text()))?;
        Ok(Self(query.0))
    }
}

/// The variable parts of the path.
pub struct Path<T>(pub T);

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Path<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> ApiResult<Self> {
        let path = extract::Path::from_request_parts(parts, state).await;
        Ok(Self(path.map_err(|fault| ApiError::malformed(fault.body_text()))?.0))
    }
}

pub fn too_large(limit: usize) -> ApiError {
    ApiError::new(
        StatusCode::PAYLOAD_TOO_LARGE,
        format!("the upload is larger than the limit of {} MiB", limit >> 20),
    )
}

fn stated_length(body: &Body, limit: usize) -> ApiResult<Option<usize>> {
    match body.size_hint().exact() {
        Some(length) if length > limit as u64 => Err(too_large(limit)),
        length => Ok(length.map(|length| length as usize)),
    }
}

async fn read(mut body: Body, limit: usize) -> ApiResult<Vec<u8>> {
    let mut bytes = Vec::with_capacity(stated_length(&body, limit)?.unwrap_or(0));
    loop {
        let frame = tokio::time::timeout(
            LONGEST_SILENCE,
            poll_fn(|context| Pin::new(&mut body).poll_frame(context)),
        );
        let frame = frame
            .await
            .map_err(|_| ApiError::new(StatusCode::REQUEST_TIMEOUT, "the upload stalled"))?;
        let Some(frame) = frame else { return Ok(bytes) };
        let data = frame
            .map_err(|_| ApiError::malformed("the upload was cut off"))?
            .into_data()
            .unwrap_or_default();
        if bytes.len() + data.len() > limit {
            return Err(too_large(limit));
        }
        bytes.extend_from_slice(&data);
    }
}
