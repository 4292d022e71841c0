//! Taking in photos: decoding, finding the pieces, and noticing a photo given twice.

use std::sync::atomic::{AtomicUsize, Ordering};

use unpuzzle_vision::{LoadError, Observer, Point, decode_pages, polygon};

use super::{Jigsaw, Photo, PhotoFile, ProjectError, few_at_a_time};
use crate::{Piece, find_pieces};

/// The most photos in one jigsaw.
pub const MAX_PHOTOS: usize = 5000;
/// The most pieces in one jigsaw.
pub const MAX_PIECES: usize = 10_000;

/// A file that was left out, while the others were used.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {reason}")]
#[non_exhaustive]
pub struct Skipped {
    /// The file's name as it was given.
    pub name: String,
    /// Why it was left out.
    pub reason: SkipReason,
}

/// Why a file was left out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SkipReason {
    /// It gave no picture.
    #[error(transparent)]
    Unreadable(LoadError),
    /// It is the photo of this name again, perhaps resized or saved anew.
    #[error("the same photo as {0}, so it is used only once")]
    Duplicate(String),
}

/// A photo with its pieces, not yet part of a jigsaw.
pub(super) struct CutPhoto {
    photo: Photo,
    pieces: Vec<Piece>,
}

/// Finds the pieces in every file. Stage pictures count the photos from `first_photo`.
pub(super) fn cut(
    files: &[PhotoFile],
    first_photo: usize,
    observer: &dyn Observer,
) -> Result<Vec<Result<CutPhoto, Skipped>>, ProjectError> {
    let tally =
        Tally { photos: AtomicUsize::new(first_photo + files.len()), pieces: AtomicUsize::new(0) };
    let done = AtomicUsize::new(0);
    observer.progress("photos", 0, files.len());
    let by_file = few_at_a_time(files.len(), |source| {
        let pages = cut_file(&files[source], source, first_photo + source, &tally, observer);
        observer.progress("photos", done.fetch_add(1, Ordering::Relaxed) + 1, files.len());
        pages
    });
    Ok(by_file.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

/// What is known so far, so that the work stops as soon as a limit is passed.
struct Tally {
    photos: AtomicUsize,
    pieces: AtomicUsize,
}

impl Tally {
    fn check(&self) -> Result<(), ProjectError> {
        check_limits(self.photos.load(Ordering::Relaxed), self.pieces.load(Ordering::Relaxed))
    }
}

fn check_limits(photos: usize, pieces: usize) -> Result<(), ProjectError> {
    match () {
        () if photos > MAX_PHOTOS => Err(ProjectError::TooManyPhotos),
        () if pieces > MAX_PIECES => Err(ProjectError::TooManyPieces),
        () => Ok(()),
    }
}

fn cut_file(
    file: &PhotoFile,
    source: usize,
    index: usize,
    tally: &Tally,
    observer: &dyn Observer,
) -> Result<Vec<Result<CutPhoto, Skipped>>, ProjectError> {
    observer.check()?;
    tally.check()?;
    let name = file.name().to_owned();
    let unreadable =
        |cause| Err(Skipped { name: name.clone(), reason: SkipReason::Unreadable(cause) });
    let bytes = match file.bytes() {
        Ok(bytes) => bytes,
        Err(cause) => return Ok(vec![unreadable(cause)]),
    };
    let pages = match decode_pages(&bytes) {
        Ok(pages) => pages,
        Err(cause) => return Ok(vec![unreadable(cause)]),
    };
    let has_several = pages.len() > 1;
    tally.photos.fetch_add(pages.len() - 1, Ordering::Relaxed);
    let cut_page = |(page, pixels): (usize, Result<_, _>)| match pixels {
        Ok(pixels) => {
            let findings = find_pieces(&pixels, index, observer)?;
            tally.pieces.fetch_add(findings.pieces.len(), Ordering::Relaxed);
            tally.check()?;
            let ((width, height), page) = (pixels.dimensions(), has_several.then_some(page));
            let (name, file, flaws) = (name.clone(), String::new(), findings.flaws);
            let photo = Photo { name, page, width, height, removed: false, flaws, file, source };
            Ok(Ok(CutPhoto { photo, pieces: findings.pieces }))
        }
        Err(cause) => Ok(unreadable(cause)),
    };
    pages.enumerate().map(cut_page).collect()
}

impl Jigsaw {
    /// Finds the pieces in the files, a few photos at a time. One bad file does not stop the
    /// others.
    pub fn from_photos(
        files: &[PhotoFile],
        observer: &dyn Observer,
    ) -> Result<(Self, Vec<Skipped>), ProjectError> {
        let mut jigsaw = Self::default();
        let skipped = jigsaw.take_in(cut(files, 0, observer)?)?;
        Ok((jigsaw, skipped))
    }

    pub(super) fn take_in(
        &mut self,
        photos: Vec<Result<CutPhoto, Skipped>>,
    ) -> Result<Vec<Skipped>, ProjectError> {
        let mut skipped = Vec::new();
        for cut in photos {
            match cut.and_then(|cut| self.unless_known(cut)) {
                Ok(CutPhoto { photo, pieces }) => {
                    let index = self.photos().len();
                    self.state.photos.push(photo);
                    self.state.pieces.extend(pieces.into_iter().map(|piece| piece.in_photo(index)));
                    self.find_twins(index);
                }
                Err(skip) => skipped.push(skip),
            }
            check_limits(self.photos().len(), self.pieces().len())?;
        }
        Ok(skipped)
    }

    fn unless_known(&self, cut: CutPhoto) -> Result<CutPhoto, Skipped> {
        let is_same = |&(index, known): &(usize, &Photo)| {
            let scale = known.width as f32 / cut.photo.width as f32;
            !known.removed
                && show_the_same(&self.pieces()[self.pieces_in(index)], &cut.pieces, scale)
        };
        match self.photos().iter().enumerate().find(is_same) {
            Some((_, known)) => Err(Skipped {
                name: cut.photo.title(),
                reason: SkipReason::Duplicate(known.title()),
            }),
            None => Ok(cut),
        }
    }
}

/// Whether nearly all pieces of a new photo, scaled, lie exactly on those of a known one.
///
/// This knows a photo again after a messenger has shrunk it, which comparing files would not.
fn show_the_same(known: &[Piece], new: &[Piece], scale: f32) -> bool {
    // In piece sides. A lone piece in the middle of each photo may lie much like the last by
    // chance.
    let tolerance = if new.len() < 4 { 0.006 } else { 0.04 };
    let is_known = |piece: &&Piece| {
        known.iter().any(|other| coincide(other, piece, scale, tolerance * other.size()))
    };
    let needed = (known.len().max(new.len()) * 4).div_ceil(5).max(1);
    // Stops at the first miss too many, which for different photos comes soon.
    let spare = new.len().checked_sub(needed);
    spare.is_some_and(|spare| new.iter().filter(|piece| !is_known(piece)).nth(spare).is_none())
}

fn coincide(known: &Piece, new: &Piece, scale: f32, tolerance: f32) -> bool {
    let on_outline = |point: Point| {
        polygon::edges(known.outline())
            .any(|(from, to)| polygon::distance_to_segment(point, from, to) < tolerance)
    };
    known.centre().distance(new.centre() * scale) < 2.0 * tolerance
        && new.outline().iter().step_by(8).all(|&point| on_outline(point * scale))
}
