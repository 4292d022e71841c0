//! `project.json`: writing it, and reading all of it or only its head.

use std::io::ErrorKind;

use serde::{Deserialize, Serialize};
use unpuzzle_pieces::Store;
use unpuzzle_pieces::folder::{HEAD_BYTES, MENDING_FORMAT, PROJECT_FILE};

use crate::model::Error;
use crate::report::Overview;
use crate::state::{Mending, check};

/// The version that this release writes. It reads this and every earlier one.
const FORMAT_VERSION: u64 = 1;

#[derive(Serialize)]
struct Saved<'a> {
    format: &'static str,
    version: u64,
    /// Follows from the state. It comes first, so that a list need not read the rest.
    overview: Overview,
    #[serde(flatten)]
    state: &'a Mending,
}

#[derive(Deserialize)]
struct Header {
    version: u64,
}

/// Whether a store holds a project of this crate, even a damaged one, rather than a jigsaw.
pub fn holds_mending(store: &dyn Store) -> bool {
    store.read_start(PROJECT_FILE, HEAD_BYTES).is_ok_and(|head| is_ours(&head))
}

/// The quotes cannot be a part of a photo's name, where they would be escaped.
fn is_ours(json: &[u8]) -> bool {
    let head = String::from_utf8_lossy(&json[..json.len().min(HEAD_BYTES)]);
    head.split_whitespace().collect::<String>().contains(&format!(r#""format":"{MENDING_FORMAT}""#))
}

pub fn save(store: &dyn Store, state: &Mending) -> Result<(), Error> {
    let overview = Overview::of(state);
    let saved = Saved { format: MENDING_FORMAT, version: FORMAT_VERSION, overview, state };
    let json = serde_json::to_vec(&saved).expect("the state is plain data");
    store.write(PROJECT_FILE, &json).map_err(Error::at(&store.path_of(PROJECT_FILE)))
}

pub fn load(store: &dyn Store) -> Result<Mending, Error> {
    let json = match store.read(PROJECT_FILE) {
        Ok(json) if is_ours(&json) => json,
        Err(cause) if cause.kind() != ErrorKind::NotFound => {
            return Err(Error::at(&store.path_of(PROJECT_FILE))(cause));
        }
        _ => return Err(Error::NotAProject(store.path_of(""))),
    };
    // Windows editors put a byte order mark in front.
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&json);
    let damaged = |error: serde_json::Error| Error::Damaged(error.to_string());
    let Header { version } = serde_json::from_slice(json).map_err(damaged)?;
    if version > FORMAT_VERSION {
        return Err(Error::NewerVersion(version));
    }
    let mending = serde_json::from_slice(json).map_err(damaged)?;
    check(&mending)?;
    Ok(mending)
}

pub fn overview(store: &dyn Store) -> Result<Overview, Error> {
    let head = store.read_start(PROJECT_FILE, HEAD_BYTES).unwrap_or_default();
    let start = format!(r#"{{"format":"{MENDING_FORMAT}","version":{FORMAT_VERSION},"overview":"#);
    let rest = head.strip_prefix(start.as_bytes());
    let saved =
        rest.and_then(|rest| serde_json::Deserializer::from_slice(rest).into_iter().next()?.ok());
    saved.map_or_else(|| Ok(Overview::of(&load(store)?)), Ok)
}
