//! The JSON that the front ends give for a mending.

use serde::Serialize;
use unpuzzle_fragments::{Project, Report};
use utoipa::ToSchema;

/// The result of `mend`, and of every command that changes its project.
#[derive(Serialize)]
pub struct Mended<'a> {
    /// The result itself.
    #[serde(flatten)]
    pub report: &'a Report,
    /// The project's folder, if one was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
}

/// All that the page shows of a project: the output of `unpuzzle mend --json`, and more.
#[derive(Serialize, ToSchema)]
#[schema(as = MendProject)]
pub struct Shown {
    id: String,
    /// Grows with every saved change.
    revision: u64,
    #[serde(flatten)]
    report: Report,
    /// After adding a photo: what was left out, and why.
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped: Option<Vec<String>>,
}

impl Shown {
    /// `skipped` is that of the change which this answers.
    pub fn new(id: String, project: &Project, skipped: Option<Vec<String>>) -> Self {
        Self { id, revision: project.revision(), report: project.report(), skipped }
    }
}
