//! `project.json`: writing it, and reading all of it or only the overview at its head.

use serde::{Deserialize, Serialize};
pub(super) use unpuzzle_pieces::folder::{HEAD_BYTES, MENDING_FORMAT, PROJECT_FILE};

use crate::report::{Overview, overview};
use crate::state::{FORMAT_VERSION, Jigsaw, ProjectError, State, check_state};

/// Tells our file from those of other programs, many of which also write a `project.json`.
pub(super) const FORMAT_NAME: &str = "unpuzzle-jigsaw";

#[derive(Serialize)]
struct Saved<'a> {
    format: &'static str,
    version: u64,
    /// Follows from the state. It comes first, so that a list need not read the rest.
    overview: Overview,
    #[serde(flatten)]
    state: &'a State,
}

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: u64,
}

pub(super) fn to_json(jigsaw: &Jigsaw) -> Vec<u8> {
    let (overview, state) = (overview(jigsaw), &jigsaw.state);
    let saved = Saved { format: FORMAT_NAME, version: FORMAT_VERSION, overview, state };
    serde_json::to_vec(&saved).expect("the state has only plain data and string keys")
}

pub(super) fn from_json(json: &[u8]) -> Result<Jigsaw, ProjectError> {
    // Windows editors put a byte order mark in front.
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    let damaged = |error: serde_json::Error| ProjectError::Damaged(error.to_string());
    let header: Header = serde_json::from_slice(json).map_err(damaged)?;
    if header.format.as_deref() == Some(MENDING_FORMAT) {
        return Err(ProjectError::IsMending);
    }
    if header.version > FORMAT_VERSION {
        return Err(ProjectError::NewerVersion(header.version));
    }
    if header.format.as_deref() != Some(FORMAT_NAME) {
        return Err(ProjectError::Damaged("it was not written by unpuzzle".to_owned()));
    }
    let jigsaw = Jigsaw { state: serde_json::from_slice(json).map_err(damaged)? };
    check_state(&jigsaw)?;
    Ok(jigsaw)
}

/// The overview at the head of a file, if it starts just as [`to_json`] starts one.
pub(super) fn overview_in(head: &[u8]) -> Option<Overview> {
    let start = format!(r#"{{"format":"{FORMAT_NAME}","version":{FORMAT_VERSION},"overview":"#);
    let rest = head.strip_prefix(start.as_bytes())?;
    serde_json::Deserializer::from_slice(rest).into_iter().next()?.ok()
}
