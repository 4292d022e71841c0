//! The files in a project's folder, and the locks that keep writers apart.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hasher};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use unpuzzle_vision::{MAX_FILE_BYTES, Observer, write_atomically};

use super::error::at;
use super::format::FORMAT_NAME;
use super::{Jigsaw, Photo, PhotoFile, ProjectError};

pub(super) const PROJECT_FILE: &str = "project.json";
const PHOTOS: &str = "photos";
/// Locks and unfinished writes start with this.
const HIDDEN: &str = ".unpuzzle-";
/// What file managers leave in a folder that looks empty.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

/// Drawing takes longer than deciding, and has a lock of its own so that it never holds up a
/// decision.
#[derive(Clone, Copy)]
pub(super) enum Lock {
    Project,
    Pictures,
}

/// Waits for the lock, which is held until the file is dropped or the process ends.
pub(super) fn lock(
    folder: &Path,
    which: Lock,
    observer: &dyn Observer,
) -> Result<File, ProjectError> {
    let name = match which {
        Lock::Project => "project.lock",
        Lock::Pictures => "pictures.lock",
    };
    let file = File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(folder.join(format!("{HIDDEN}{name}")));
    let file = file.map_err(at(folder))?;
    loop {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(10)),
            // Where the file system has no locks, one writer at a time still works.
            Err(TryLockError::Error(error)) if error.kind() != ErrorKind::Unsupported => {
                return Err(at(folder)(error));
            }
            _ => return Ok(file),
        }
        observer.check()?;
    }
}

pub(super) fn load(folder: &Path) -> Result<Jigsaw, ProjectError> {
    Jigsaw::from_json(&read_project_file(folder)?)
}

fn read_project_file(folder: &Path) -> Result<Vec<u8>, ProjectError> {
    let path = folder.join(PROJECT_FILE);
    if !path.is_file() {
        fs::read_dir(folder).map_err(at(folder))?;
        return Err(ProjectError::NotAProject(folder.to_owned()));
    }
    let mut json = Vec::new();
    File::open(&path)
        .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut json))
        .map_err(at(&path))?;
    Ok(json)
}

pub(super) fn save(folder: &Path, jigsaw: &Jigsaw) -> Result<(), ProjectError> {
    write(&folder.join(PROJECT_FILE), &jigsaw.to_json())
}

pub(super) fn write(path: &Path, contents: &[u8]) -> Result<(), ProjectError> {
    write_atomically(path, contents).map_err(at(path))
}

/// What a new project would replace in a folder: nothing, or a project of ours. Anything else is an
/// error.
///
/// A project too damaged to read comes back as an empty jigsaw.
pub(super) fn occupant(folder: &Path) -> Result<Option<Jigsaw>, ProjectError> {
    let in_use = || ProjectError::FolderInUse(folder.to_owned());
    if !folder.exists() {
        return Ok(None);
    }
    let json = match read_project_file(folder) {
        Err(ProjectError::NotAProject(_))
            if names_in(folder).iter().all(|name| is_litter(name)) =>
        {
            return Ok(None);
        }
        Err(ProjectError::NotAProject(_)) => return Err(in_use()),
        other => other?,
    };
    let is_ours = || json.windows(FORMAT_NAME.len()).any(|window| window == FORMAT_NAME.as_bytes());
    match Jigsaw::from_json(&json) {
        // What an interrupted first save leaves behind.
        Ok(jigsaw) if jigsaw.photos().is_empty() => Ok(None),
        Ok(jigsaw) => Ok(Some(jigsaw)),
        Err(_) if !is_ours() => Err(in_use()),
        Err(ProjectError::Damaged(_)) => Ok(Some(Jigsaw::default())),
        Err(error) => Err(error),
    }
}

pub(super) fn names_in(folder: &Path) -> Vec<std::ffi::OsString> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
}

pub(super) fn is_litter(name: &OsStr) -> bool {
    name.to_str().is_some_and(|name| name.starts_with(HIDDEN) || LITTER.contains(&name))
}

pub(super) fn photos_folder(folder: &Path) -> PathBuf {
    folder.join(PHOTOS)
}

/// Copies each photo's file into the folder, and records the copy's name.
///
/// Names come from the contents, so a copy never replaces one that the saved project still needs.
pub(super) fn copy_photos(
    folder: &Path,
    photos: &mut [Photo],
    files: &[PhotoFile],
) -> Result<(), ProjectError> {
    let folder = photos_folder(folder);
    fs::create_dir_all(&folder).map_err(at(&folder))?;
    for pages in photos.chunk_by_mut(|a, b| a.source == b.source) {
        let file = source_of(&pages[0], files)?;
        let bytes = file.bytes().map_err(|cause| pages[0].unreadable(cause))?;
        let name = name_for_copy(file.name(), &bytes);
        write(&folder.join(&name), &bytes)?;
        pages.iter_mut().for_each(|photo| photo.file.clone_from(&name));
    }
    Ok(())
}

/// The file, among those handed in, that a new photo came from.
pub(super) fn source_of<'a>(
    photo: &Photo,
    files: &'a [PhotoFile],
) -> Result<&'a PhotoFile, ProjectError> {
    let file = files.get(photo.source).filter(|file| file.name() == photo.name);
    file.ok_or_else(|| ProjectError::PhotoChanged(photo.title()))
}

fn name_for_copy(name: &str, contents: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(contents);
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
    let is_plain = |text: &String| {
        (1..=4).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphanumeric())
    };
    format!("{:016x}.{}", hasher.finish(), extension.filter(is_plain).as_deref().unwrap_or("img"))
}

/// Deletes the copies of `old` photos that `kept` no longer needs, but none of `inputs`.
pub(super) fn delete_copies(folder: &Path, old: &[Photo], kept: &Jigsaw, inputs: &[PhotoFile]) {
    let inputs: Vec<PathBuf> =
        inputs.iter().filter_map(|file| fs::canonicalize(file.path()?).ok()).collect();
    for photo in old {
        let path = photos_folder(folder).join(&photo.file);
        let is_needed =
            kept.photos().iter().any(|other| !other.removed && other.file == photo.file);
        if !is_needed && fs::canonicalize(&path).is_ok_and(|path| !inputs.contains(&path)) {
            // A copy that stays behind costs only space.
            let _ = fs::remove_file(path);
        }
    }
}

/// Deletes every file that is named as [`name_for_copy`] names them, which needs no readable
/// project.
pub(super) fn delete_all_copies(folder: &Path) {
    let folder = photos_folder(folder);
    let is_hash = |stem: &str| stem.len() == 16 && u64::from_str_radix(stem, 16).is_ok();
    for path in names_in(&folder).iter().map(|name| folder.join(name)) {
        if path.file_stem().and_then(OsStr::to_str).is_some_and(is_hash) {
            let _ = fs::remove_file(path);
        }
    }
}
