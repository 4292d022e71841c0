//! The pictures and the guide in a project's folder.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use unpuzzle_pieces::folder::{PICTURES_LOCK, input_among, names_in};
use unpuzzle_pieces::{FolderStore, Store};
use unpuzzle_vision::{Observer, RgbImage, encode_jpeg, encode_png};

use super::photo_file::PhotoFile;
use super::stored::{StoredJigsaw, load, lock, write};
use crate::guide::html_with;
use crate::pictures::{self, Album};
use crate::report::Choice;
use crate::state::ProjectError;

const ASSEMBLED: &str = "assembled.png";
const ASSEMBLED_NUMBERED: &str = "assembled-numbered.png";
const ANIMATION: &str = "animation.gif";
const GUIDE: &str = "guide.html";
const CANDIDATES: &str = "candidates.png";

/// Of the numbered photos, from 1 to 100: the numbers stay crisp.
const JPEG_QUALITY: u8 = 85;

/// Stands in for a guide that a change has made untrue.
const OUTDATED_GUIDE: &str = "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
    <title>Jigsaw guide</title>\n<p>The puzzle has changed since its guide was drawn. Download the \
    new one in the app, or run <code>unpuzzle jigsaw show</code> on this folder.</p>\n";

impl<S: Store + ?Sized> StoredJigsaw<S> {
    /// For a caller that changes the result and will not draw it again: deletes the pictures that
    /// were written beside the project, and leaves a note in place of the guide. It does what it
    /// can, since they can always be drawn again.
    pub fn withdraw_pictures(&self) {
        let photos = self.jigsaw.photos().iter().enumerate();
        let removed =
            photos.filter(|(_, photo)| photo.removed).map(|(index, _)| numbered_name(index));
        let pictures = [ASSEMBLED, ASSEMBLED_NUMBERED, ANIMATION, CANDIDATES].map(String::from);
        for name in pictures.into_iter().chain(removed) {
            let _ = self.store.remove(&name);
        }
        if self.store.read_start(GUIDE, 0).is_ok() {
            let _ = self.store.write(GUIDE, OUTDATED_GUIDE.as_bytes());
        }
    }
}

/// Draws everything, for the latest saved state.
pub(super) fn write_all(
    stored: &mut StoredJigsaw<FolderStore>,
    observer: &dyn Observer,
) -> Result<(), ProjectError> {
    let _lock = lock(&*stored.store, PICTURES_LOCK, observer)?;
    stored.jigsaw = load(&*stored.store)?;
    let (stored, jigsaw) = (&*stored, &stored.jigsaw);
    let album = &Album::collect(jigsaw, |photo| photo_once_numbered(stored, photo), observer)?;
    let write = |name: &str, contents: &[u8]| {
        observer.check()?;
        write(&*stored.store, name, contents)
    };
    let stills = || {
        let mut picture = pictures::assembled(jigsaw, album);
        write(ASSEMBLED, &encode_png(&picture)?)?;
        write(GUIDE, html_with(jigsaw, album, &picture)?.as_bytes())?;
        pictures::add_numbers(&mut picture, jigsaw);
        write(ASSEMBLED_NUMBERED, &encode_png(&picture)?)
    };
    let animation = || write(ANIMATION, &pictures::animation(jigsaw, album, observer)?);
    let (stills, animation) = observer.stage("drawing", || rayon::join(stills, animation));
    stills.and(animation)?;
    pictures::show_stages(jigsaw, album, observer);
    Ok(())
}

pub(super) fn write_candidates(
    stored: &StoredJigsaw<FolderStore>,
    choices: &[Choice],
    observer: &dyn Observer,
) -> Result<PathBuf, ProjectError> {
    let jigsaw = stored.jigsaw();
    let wanted = pictures::pieces_shown(jigsaw, choices);
    let album = Album::collect_some(jigsaw, &wanted, |photo| stored.photo(photo), observer)?;
    let sheet = pictures::candidate_sheet(jigsaw, &album, choices);
    write(&*stored.store, CANDIDATES, &encode_png(&sheet)?)?;
    Ok(stored.store.path_of(CANDIDATES))
}

/// Decodes a photo, and writes its numbered picture unless that is there: piece numbers never
/// change.
fn photo_once_numbered(
    stored: &StoredJigsaw<FolderStore>,
    photo: usize,
) -> Result<RgbImage, ProjectError> {
    let (pixels, name) = (stored.photo(photo)?, numbered_name(photo));
    if !stored.store.path_of(&name).exists() {
        let numbered = pictures::numbered_photo(stored.jigsaw(), photo, &pixels);
        write(&*stored.store, &name, &encode_jpeg(&numbered, JPEG_QUALITY)?)?;
    }
    Ok(pixels)
}

fn numbered_name(photo: usize) -> String {
    format!("numbered-{}.jpg", photo + 1)
}

fn is_output(name: &OsStr) -> bool {
    let Some(name) = name.to_str() else { return false };
    let number = name.strip_prefix("numbered-").and_then(|rest| rest.strip_suffix(".jpg"));
    [ASSEMBLED, ASSEMBLED_NUMBERED, ANIMATION, GUIDE, CANDIDATES].contains(&name)
        || number.is_some_and(|number| number.parse::<usize>().is_ok())
}

/// Refuses photos that drawing into `folder` would overwrite.
pub(super) fn check_inputs(folder: &Path, files: &[PhotoFile]) -> Result<(), ProjectError> {
    match input_among(folder, is_output, files) {
        Some(path) => Err(ProjectError::InputIsOutput(path.to_owned())),
        None => Ok(()),
    }
}

/// Deletes the pictures and the guide, as far as it can. They can always be drawn again.
pub(super) fn delete(folder: &Path) {
    for name in names_in(folder).iter().filter(|name| is_output(name)) {
        let _ = fs::remove_file(folder.join(name));
    }
}

pub(super) fn delete_numbered(folder: &Path, photo: usize) {
    let _ = fs::remove_file(folder.join(numbered_name(photo)));
}
