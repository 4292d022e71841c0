//! Listing, making, showing and deleting projects.

use std::sync::Arc;
use std::time::UNIX_EPOCH;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::{Value, json};
use unpuzzle_jigsaw::guide::Step;
use unpuzzle_jigsaw::pictures::Layout;
use unpuzzle_jigsaw::project::{Jigsaw, Listing, Project, Report};

use crate::access::random_hex;
use crate::error::{ApiError, ApiResult};
use crate::request::Path;
use crate::server::App;

/// All that the page shows of a project.
#[derive(Serialize)]
struct ProjectJson<'a> {
    id: &'a str,
    revision: u64,
    #[serde(flatten)]
    report: Report,
    layout: Option<Layout>,
    steps: Vec<Step>,
    built: Vec<usize>,
    /// What the change that this answers has to add.
    #[serde(flatten)]
    outcome: Option<Value>,
}

/// Call it in a lane: a large project is megabytes of JSON.
pub fn describe(id: &str, jigsaw: &Jigsaw, outcome: Option<Value>) -> Response {
    let report = jigsaw.report();
    let layout = report.solved.then(|| Layout::of(jigsaw));
    let (revision, steps, built) = (jigsaw.revision(), jigsaw.steps(), built_numbers(jigsaw));
    Json(ProjectJson { id, revision, report, layout, steps, built, outcome }).into_response()
}

pub fn built_numbers(jigsaw: &Jigsaw) -> Vec<usize> {
    jigsaw.built().iter().map(|piece| piece + 1).collect()
}

pub async fn list(State(app): State<Arc<App>>) -> ApiResult<Json<Value>> {
    let projects = app.views(|shelf| {
        Ok(Project::list(shelf.folder()).iter().filter_map(summary).collect::<Vec<_>>())
    });
    Ok(Json(json!({ "projects": projects.await? })))
}

fn summary(listing: &Listing) -> Option<Value> {
    let id = listing.folder.file_name()?.to_str()?;
    let modified = listing.modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    Some(match Project::open(&listing.folder).as_ref().map(Project::jigsaw) {
        Ok(jigsaw) => json!({
            "id": id,
            "modified": modified,
            "pieces": jigsaw.present_pieces().len(),
            "solved": jigsaw.assembly().is_some(),
            "built": jigsaw.built().len(),
        }),
        Err(error) => json!({ "id": id, "modified": modified, "error": error.to_string() }),
    })
}

pub async fn create(State(app): State<Arc<App>>) -> ApiResult<(StatusCode, Response)> {
    let id = format!("jigsaw-{}", random_hex::<6>().map_err(ApiError::internal)?);
    let created = app.views(move |shelf| {
        Ok(describe(&id, Project::create(shelf.folder().join(&id))?.jigsaw(), None))
    });
    Ok((StatusCode::CREATED, created.await?))
}

pub async fn show(State(app): State<Arc<App>>, Path(id): Path<String>) -> ApiResult<Response> {
    app.views(move |shelf| Ok(describe(&id, shelf.open(&id)?.jigsaw(), None))).await
}

pub async fn delete(State(app): State<Arc<App>>, Path(id): Path<String>) -> ApiResult<Json<Value>> {
    if let Some(job) = app.shelf.job(&id) {
        job.cancel();
    }
    app.views(move |shelf| Ok(Project::delete_at(shelf.folder_of(&id)?)?)).await?;
    Ok(Json(json!({})))
}

pub async fn progress(State(app): State<Arc<App>>, Path(id): Path<String>) -> Json<Value> {
    Json(json!({ "job": app.shelf.job(&id).map(|job| job.latest()) }))
}

pub async fn cancel(State(app): State<Arc<App>>, Path(id): Path<String>) -> Json<Value> {
    Json(json!({ "cancelled": app.shelf.job(&id).inspect(|job| job.cancel()).is_some() }))
}
