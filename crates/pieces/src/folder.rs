//! What the folder of every project has in common, whichever kind of puzzle it holds.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};

use crate::folder_store::HIDDEN;
use crate::photo_file::PhotoFile;

/// The saved state.
pub const PROJECT_FILE: &str = "project.json";
/// The `format` in that of a mending. It tells the file from a jigsaw's, and from other programs'.
pub const MENDING_FORMAT: &str = "unpuzzle-mend";
/// The overview at its head ends within this many bytes: it has a few numbers and one sentence.
pub const HEAD_BYTES: usize = 2048;
/// The folder of the photos' copies.
pub const PHOTOS: &str = "photos";
/// The lock on `project.json` and the copies.
pub const PROJECT_LOCK: &str = "project";
/// Drawing takes longer than deciding, and has a lock of its own so that it never holds up a
/// decision.
pub const PICTURES_LOCK: &str = "pictures";

/// What file managers leave in a folder that looks empty.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

/// What is in a folder; nothing, if it cannot be read.
pub fn names_in(folder: &Path) -> Vec<OsString> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
}

/// Whether a folder that holds only this still counts as empty.
pub fn is_litter(name: &OsStr) -> bool {
    name.to_str().is_some_and(|name| name.starts_with(HIDDEN) || LITTER.contains(&name))
}

/// The name of a photo's copy. It comes from the contents, and so is safe in any path.
pub fn name_for_copy(name: &str, contents: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(contents);
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
    let is_plain = |text: &String| {
        (1..=4).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphanumeric())
    };
    format!("{:016x}.{}", hasher.finish(), extension.filter(is_plain).as_deref().unwrap_or("img"))
}

/// Where in the project the copy of this name lies.
pub fn copy_of(name: &str) -> String {
    format!("{PHOTOS}/{name}")
}

/// Deletes every file that is named as the copies of photos are, which needs no readable
/// project.
pub fn delete_all_copies(folder: &Path) {
    let folder = folder.join(PHOTOS);
    let is_hash = |stem: &str| stem.len() == 16 && u64::from_str_radix(stem, 16).is_ok();
    for path in names_in(&folder).iter().map(|name| folder.join(name)) {
        if path.file_stem().and_then(OsStr::to_str).is_some_and(is_hash) {
            let _ = fs::remove_file(path);
        }
    }
}

/// One of the files handed in that lies in `folder` under a name that `is_output`.
pub fn input_among<'a>(
    folder: &Path,
    is_output: fn(&OsStr) -> bool,
    files: &'a [PhotoFile],
) -> Option<&'a Path> {
    let outputs = names_in(folder).into_iter().filter(|name| is_output(name));
    let outputs: Vec<PathBuf> =
        outputs.filter_map(|name| fs::canonicalize(folder.join(name)).ok()).collect();
    let is_overwritten =
        |path: &&Path| fs::canonicalize(path).is_ok_and(|path| outputs.contains(&path));
    files.iter().filter_map(PhotoFile::path).find(is_overwritten)
}
