//! The pictures and the guide in a project's folder.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use unpuzzle_vision::{Observer, RgbImage, encode_jpeg, encode_png};

use super::store::{self, Lock};
use super::{Choice, Jigsaw, PhotoFile, Project, ProjectError};
use crate::guide;
use crate::pictures::{self, Album};

const ASSEMBLED: &str = "assembled.png";
const ASSEMBLED_NUMBERED: &str = "assembled-numbered.png";
const ANIMATION: &str = "animation.gif";
const GUIDE: &str = "guide.html";
const CANDIDATES: &str = "candidates.png";

impl Jigsaw {
    /// Decodes a photo from the `files` that [`Self::from_photos`] was given.
    pub fn photo_from(&self, files: &[PhotoFile], photo: usize) -> Result<RgbImage, ProjectError> {
        let photo = self.photos().get(photo).ok_or(ProjectError::NoSuchPhoto(photo))?;
        photo.decode(store::source_of(photo, files)?)
    }
}

impl Project {
    /// Decodes the project's copy of a photo.
    pub fn photo(&self, photo: usize) -> Result<RgbImage, ProjectError> {
        let present = self.jigsaw.photos().get(photo).filter(|photo| !photo.removed);
        let photo = present.ok_or(ProjectError::NoSuchPhoto(photo))?;
        photo.decode(&PhotoFile::at(store::photos_folder(&self.folder).join(&photo.file)))
    }

    /// Reads the photos once, for all that the pictures and the guide need of them.
    pub fn album(&self, observer: &dyn Observer) -> Result<Album, ProjectError> {
        Album::collect(&self.jigsaw, |photo| self.photo(photo), observer)
    }

    /// Writes `assembled.png`, `assembled-numbered.png`, `guide.html`, `animation.gif` and a
    /// `numbered-N.jpg` for each photo. They show the latest saved state, which [`Self::jigsaw`]
    /// then is too.
    pub fn write_outputs(&mut self, observer: &dyn Observer) -> Result<(), ProjectError> {
        let _lock = store::lock(&self.folder, Lock::Pictures, observer)?;
        self.jigsaw = store::load(&self.folder)?;
        let jigsaw = &self.jigsaw;
        let album = &Album::collect(jigsaw, |photo| self.photo_once_numbered(photo), observer)?;
        let write = |name: &str, contents: &[u8]| {
            observer.check()?;
            store::write(&self.folder.join(name), contents)
        };
        let stills = || {
            let mut picture = pictures::assembled(jigsaw, album);
            write(ASSEMBLED, &encode_png(&picture)?)?;
            write(GUIDE, guide::html_with(jigsaw, album, &picture)?.as_bytes())?;
            pictures::add_numbers(&mut picture, jigsaw);
            write(ASSEMBLED_NUMBERED, &encode_png(&picture)?)
        };
        let animation = || write(ANIMATION, &pictures::animation(jigsaw, album, observer)?);
        let (stills, animation) = observer.stage("drawing", || rayon::join(stills, animation));
        stills.and(animation)?;
        pictures::show_stages(jigsaw, album, observer);
        Ok(())
    }

    /// Writes `candidates.png`, which shows each choice in position, and returns its path.
    pub fn write_candidates(
        &self,
        choices: &[Choice],
        observer: &dyn Observer,
    ) -> Result<PathBuf, ProjectError> {
        let wanted = pictures::pieces_shown(&self.jigsaw, choices);
        let album =
            Album::collect_some(&self.jigsaw, &wanted, |photo| self.photo(photo), observer)?;
        let path = self.folder.join(CANDIDATES);
        store::write(
            &path,
            &encode_png(&pictures::candidate_sheet(&self.jigsaw, &album, choices))?,
        )?;
        Ok(path)
    }

    /// Decodes a photo, and writes its numbered picture unless that is there: piece numbers never
    /// change.
    fn photo_once_numbered(&self, photo: usize) -> Result<RgbImage, ProjectError> {
        let (pixels, path) = (self.photo(photo)?, self.folder.join(numbered_name(photo)));
        if !path.exists() {
            store::write(
                &path,
                &encode_jpeg(&pictures::numbered_photo(&self.jigsaw, photo, &pixels), 85)?,
            )?;
        }
        Ok(pixels)
    }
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
    let outputs = store::names_in(folder).into_iter().filter(|name| is_output(name));
    let outputs: Vec<PathBuf> =
        outputs.filter_map(|name| fs::canonicalize(folder.join(name)).ok()).collect();
    let is_overwritten =
        |path: &&Path| fs::canonicalize(path).is_ok_and(|path| outputs.contains(&path));
    match files.iter().filter_map(PhotoFile::path).find(is_overwritten) {
        Some(path) => Err(ProjectError::InputIsOutput(path.to_owned())),
        None => Ok(()),
    }
}

/// Deletes the pictures and the guide, as far as it can. They can always be drawn again.
pub(super) fn delete(folder: &Path) {
    for name in store::names_in(folder).iter().filter(|name| is_output(name)) {
        let _ = fs::remove_file(folder.join(name));
    }
}

pub(super) fn delete_numbered(folder: &Path, photo: usize) {
    let _ = fs::remove_file(folder.join(numbered_name(photo)));
}
