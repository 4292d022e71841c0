//! Tells what in a folder is a project's, so that nobody else's files are replaced or deleted.

use std::fs;
use std::path::{Path, PathBuf};

use unpuzzle_pieces::FolderStore;
use unpuzzle_pieces::folder::{is_litter, names_in};

use super::format::{FORMAT_NAME, from_json};
use super::photo_file::PhotoFile;
use super::stored::{copies_needed, read_project_file};
use crate::state::{Jigsaw, ProjectError};

/// What a new project would replace in a folder: nothing, or a project of ours. Anything else is an
/// error.
///
/// A project too damaged to read comes back as an empty jigsaw.
pub(super) fn occupant(folder: &Path) -> Result<Option<Jigsaw>, ProjectError> {
    let in_use = || ProjectError::FolderInUse(folder.to_owned());
    if !folder.exists() {
        return Ok(None);
    }
    let json = match read_project_file(&FolderStore::new(folder)) {
        Err(ProjectError::NotAProject(_))
            if names_in(folder).iter().all(|name| is_litter(name)) =>
        {
            return Ok(None);
        }
        Err(ProjectError::NotAProject(_)) => return Err(in_use()),
        other => other?,
    };
    // A full disk or a power cut can leave the file empty, and then nothing of anyone's is in it.
    let is_ours = || {
        json.trim_ascii().is_empty()
            || json.windows(FORMAT_NAME.len()).any(|window| window == FORMAT_NAME.as_bytes())
    };
    match from_json(&json) {
        // What an interrupted first save leaves behind.
        Ok(jigsaw) if jigsaw.photos().is_empty() => Ok(None),
        Ok(jigsaw) => Ok(Some(jigsaw)),
        Err(_) if !is_ours() => Err(in_use()),
        Err(ProjectError::Damaged(_)) => Ok(Some(Jigsaw::default())),
        Err(error) => Err(error),
    }
}

/// Deletes the `old` project's copies that `kept` does not need, but none of `inputs`.
pub(super) fn delete_copies(folder: &Path, old: &Jigsaw, kept: &Jigsaw, inputs: &[PhotoFile]) {
    let inputs: Vec<PathBuf> =
        inputs.iter().filter_map(|file| fs::canonicalize(file.path()?).ok()).collect();
    for name in copies_needed(old).difference(&copies_needed(kept)) {
        let path = folder.join(name);
        if fs::canonicalize(&path).is_ok_and(|path| !inputs.contains(&path)) {
            // A copy that stays behind costs only space.
            let _ = fs::remove_file(path);
        }
    }
}
