//! The JSON that the front ends give for a jigsaw.

use serde::Serialize;
use unpuzzle_jigsaw::guide::{Census, Step};
use unpuzzle_jigsaw::pictures::Layout;
use unpuzzle_jigsaw::project::{Jigsaw, Overview, Report};
use utoipa::ToSchema;

use super::change::Outcome;
use super::storage::Entry;
use crate::error::Result;
use crate::kind::is_jigsaw;
use crate::mend::SecondLook;

/// The result of `jigsaw solve`, and of every command that changes a project.
#[derive(Serialize)]
pub struct Solved<'a> {
    /// The result itself.
    #[serde(flatten)]
    pub report: &'a Report,
    /// The project's folder, if one was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
}

/// The result of `jigsaw solve` for pieces that are not cut in rows and columns.
#[derive(Serialize)]
pub struct FreeForm<'a> {
    /// It has no places, which are rows and columns.
    #[serde(flatten)]
    pub jigsaw: Solved<'a>,
    /// What `mend` makes of the pieces.
    pub mended: &'a unpuzzle_fragments::Report,
}

/// The result of `jigsaw pieces`.
#[derive(Serialize)]
pub struct Counted<'a> {
    /// The pieces.
    #[serde(flatten)]
    pub report: &'a Report,
    /// How many there are of each sort.
    #[serde(flatten)]
    pub census: &'a Census,
}

/// All that the page shows of a project: the output of `unpuzzle jigsaw solve --json`, and more.
#[derive(Serialize, ToSchema)]
#[schema(as = Project)]
pub struct Shown {
    id: String,
    /// Grows with every saved change.
    revision: u64,
    /// Whether enough pieces were found to call it a jigsaw.
    is_jigsaw: bool,
    /// Whether `mend/from-jigsaw` is worth a try: few loose pieces, or not cut in rows and columns.
    may_be_fragments: bool,
    #[serde(flatten)]
    report: Report,
    layout: Option<Layout>,
    /// An order to build in.
    steps: Vec<Step>,
    /// The pieces ticked off, in the order of their ticks.
    built: Vec<usize>,
    #[serde(flatten)]
    outcome: Outcome,
}

impl Shown {
    /// `outcome` is that of the change which this answers.
    pub fn new(id: String, jigsaw: &Jigsaw, outcome: Outcome) -> Self {
        let (report, Ticked { revision, built, .. }) = (jigsaw.report(), Ticked::of(jigsaw));
        let (layout, steps) = (report.solved.then(|| Layout::of(jigsaw)), jigsaw.steps());
        let (is_jigsaw, may_be_fragments) = (is_jigsaw(jigsaw), SecondLook::at(jigsaw).is_some());
        Self { id, revision, is_jigsaw, may_be_fragments, report, layout, steps, built, outcome }
    }
}

/// How far the building has got. Ticks come with every piece laid, so they get this small answer.
#[derive(Serialize, ToSchema)]
pub struct Ticked {
    revision: u64,
    /// The pieces ticked off, in the order of their ticks.
    built: Vec<usize>,
    /// The built pieces that now belong elsewhere.
    lift: Vec<usize>,
}

impl Ticked {
    /// The ticks of this jigsaw.
    pub fn of(jigsaw: &Jigsaw) -> Self {
        Self {
            revision: jigsaw.revision(),
            built: jigsaw.built_in_order().iter().map(|piece| piece + 1).collect(),
            lift: jigsaw.to_lift().iter().map(|piece| piece + 1).collect(),
        }
    }
}

/// One project in a list.
#[derive(Serialize, ToSchema)]
pub struct Listed {
    #[serde(flatten)]
    pub(super) entry: Listing,
    #[serde(flatten)]
    pub(super) overview: Option<Overview>,
}

/// One mending in a list.
#[derive(Serialize, ToSchema)]
pub struct ListedMending {
    #[serde(flatten)]
    pub(super) entry: Listing,
    #[serde(flatten)]
    pub(super) overview: Option<unpuzzle_fragments::Overview>,
}

/// What a list says of any project.
#[derive(Serialize, ToSchema)]
pub struct Listing {
    id: String,
    /// Seconds since 1970.
    modified: u64,
    /// Why it cannot be opened.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl Listing {
    pub(super) fn new<T>(Entry { id, modified }: Entry, overview: &Result<T>) -> Self {
        Self { id, modified, error: overview.as_ref().err().map(ToString::to_string) }
    }
}
