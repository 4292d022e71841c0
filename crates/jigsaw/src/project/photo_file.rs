//! The pixels of the photos in the files that are handed in.

use std::borrow::Cow;

pub use unpuzzle_pieces::PhotoFile;
use unpuzzle_vision::{LoadError, RgbImage, decode_pages};

use crate::state::{Photo, ProjectError};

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

/// The same with its longer side at most `side` pixels, which may be much quicker.
pub(super) fn decode_shrunk(
    photo: &Photo,
    bytes: &[u8],
    side: u32,
) -> Result<RgbImage, ProjectError> {
    let page = photo.page.unwrap_or(0);
    let page = decode_pages(bytes).and_then(|mut all| all.photo_to_shrink(page, side).transpose());
    page.map_err(|cause| unreadable(photo, cause))?
        .filter(|pixels| pixels.dimensions() == (photo.width, photo.height))
        .map(|pixels| pixels.shrunk(side))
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
