//! Reading a request's body within its limits, and a bound on all bodies in memory together.

use std::convert::Infallible;
use std::error::Error as _;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::MethodRouter;
use http_body_util::{BodyExt, LengthLimitError};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tower_http::limit::RequestBodyLimitLayer;
use tower_http::timeout::{RequestBodyTimeoutLayer, TimeoutError};
use unpuzzle_app::{Error, ErrorKind};

use crate::refusal::Refusal;

/// The largest file that the web app takes: 128 MiB.
pub const MAX_UPLOAD_BYTES: usize = 128 << 20;
/// The most that all uploads together hold in memory.
const BUDGET_BYTES: usize = 4 * MAX_UPLOAD_BYTES;
/// A phone that left the network must not keep its share of the budget.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

/// Refuses bodies of more than `limit` bytes, and those that stall.
pub fn limited(handler: MethodRouter, limit: usize) -> MethodRouter {
    let in_our_words = move |response: Response| async move {
        let is_json = response
            .headers()
            .get(header::CONTENT_TYPE)
            .is_some_and(|kind| kind == "application/json");
        match response.status() {
            StatusCode::PAYLOAD_TOO_LARGE if !is_json => {
                Refusal::from(Error::too_large(limit)).into_response()
            }
            _ => response,
        }
    };
    let limits = (RequestBodyLimitLayer::new(limit), RequestBodyTimeoutLayer::new(LONGEST_SILENCE));
    handler.layer::<_, Infallible>(limits).layer(map_response(in_our_words))
}

pub struct Budget(Arc<Semaphore>);

/// A body's part of the budget, until it is dropped.
pub type Share = OwnedSemaphorePermit;

impl Budget {
    pub fn new() -> Self {
        Self(Semaphore::new(BUDGET_BYTES).into())
    }

    /// The whole body of a request that is [`limited`] to `limit`. Bytes count as they arrive, so
    /// an upload that stalls takes only what it has sent.
    pub async fn read(&self, request: Request, limit: usize) -> Result<(Vec<u8>, Share), Refusal> {
        let (mut body, mut bytes, mut share) = (request.into_body(), Vec::new(), self.take(0)?);
        while let Some(frame) = body.frame().await {
            let data =
                frame.map_err(|fault| why_cut(&fault, limit))?.into_data().unwrap_or_default();
            share.merge(self.take(data.len())?);
            bytes.extend_from_slice(&data);
        }
        Ok((bytes, share))
    }

    fn take(&self, bytes: usize) -> Result<Share, Refusal> {
        self.0.clone().try_acquire_many_owned(bytes as u32).map_err(|_| Refusal::busy("uploads"))
    }
}

fn why_cut(fault: &axum::Error, limit: usize) -> Refusal {
    let causes = || std::iter::successors(fault.source(), |&cause| cause.source());
    if causes().any(|cause| cause.is::<LengthLimitError>()) {
        Error::too_large(limit).into()
    } else if causes().any(|cause| cause.is::<TimeoutError>()) {
        Refusal::new(StatusCode::REQUEST_TIMEOUT, "the upload stalled")
    } else {
        ErrorKind::Malformed.because("the upload was cut off").into()
    }
}
