//! Image files as they are handed in, and the pixels of the photos in them.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use unpuzzle_vision::{LoadError, RgbImage, decode_pages, read_file};

use crate::state::{Photo, ProjectError};

/// An image file to take pieces from. A PDF or TIFF file counts as one photo for each page.
#[derive(Clone, Debug)]
pub struct PhotoFile {
    name: String,
    contents: Contents,
}

#[derive(Clone, Debug)]
enum Contents {
    At(PathBuf),
    InMemory(Vec<u8>),
}

impl PhotoFile {
    /// A file on disk, named by its path. It is read when it is needed, which may be more than
    /// once.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { name: path.to_string_lossy().into_owned(), contents: Contents::At(path) }
    }

    /// A file's bytes. The name is only ever shown, never used as a path.
    pub fn in_memory(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), contents: Contents::InMemory(bytes) }
    }

    /// What results and messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn path(&self) -> Option<&Path> {
        match &self.contents {
            Contents::At(path) => Some(path),
            Contents::InMemory(_) => None,
        }
    }

    pub(super) fn bytes(&self) -> Result<Cow<'_, [u8]>, LoadError> {
        match &self.contents {
            Contents::At(path) => read_file(path).map(Cow::Owned),
            Contents::InMemory(bytes) => Ok(Cow::Borrowed(bytes)),
        }
    }
}

pub(super) fn unreadable(photo: &Photo, cause: LoadError) -> ProjectError {
    ProjectError::Photo { name: photo.title(), cause }
}

/// A photo's pixels, from the bytes of the file that it was found in.
pub(super) fn decode(photo: &Photo, bytes: &[u8]) -> Result<RgbImage, ProjectError> {
    let page =
        decode_pages(bytes).and_then(|mut pages| pages.nth(photo.page.unwrap_or(0)).transpose());
    page.map_err(|cause| unreadable(photo, cause))?
        .filter(|pixels| pixels.dimensions() == (photo.width, photo.height))
        .ok_or_else(|| ProjectError::PhotoChanged(photo.title()))
}

/// The bytes of the file, among those handed in, that a new photo came from.
pub(super) fn source_bytes<'a>(
    photo: &Photo,
    files: &'a [PhotoFile],
) -> Result<Cow<'a, [u8]>, ProjectError> {
    let file = files.get(photo.source).filter(|file| file.name() == photo.name);
    let file = file.ok_or_else(|| ProjectError::PhotoChanged(photo.title()))?;
    file.bytes().map_err(|cause| unreadable(photo, cause))
}
