//! From image files to traced photos, which is the slow part of adding them and needs no project.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde::{Deserialize, Serialize};
use unpuzzle_pieces::few_at_a_time;
pub use unpuzzle_pieces::{SkipReason, Skipped};
use unpuzzle_vision::{Observer, RgbImage, decode_pages};

use super::photo_file::PhotoFile;
use crate::cut::{Findings, count_pieces, find_pieces};
use crate::state::{
    Intake, Jigsaw, MAX_PIECES, Photo, ProjectError, TracedPhoto, check_limits, take_in,
};

/// The pieces found in one image file. It belongs to no project, and can be serialised, so that
/// files can be traced in other threads or processes and then given to
/// [`add_traced`](crate::project::StoredJigsaw::add_traced).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TracedFile {
    /// For each page its photo, or why it gave no picture.
    pages: Vec<Result<TracedPhoto, String>>,
}

/// A photo, or the reason that a file or page gave none.
pub(super) type Page = Result<TracedPhoto, Skipped>;

impl TracedFile {
    /// Decodes a file and finds the pieces on each of its pages. It fails with
    /// [`ProjectError::Photo`] if no page can be read.
    pub fn from_file(file: &PhotoFile, observer: &dyn Observer) -> Result<Self, ProjectError> {
        let mut pages = trace_file(file, 0, 0, &Tally::from_photos(1), observer)?;
        if pages.iter().all(Result::is_err)
            && let Some(Err(Skipped { name, reason: SkipReason::Unreadable(cause), .. })) =
                pages.pop()
        {
            return Err(ProjectError::Photo { name, cause });
        }
        let pages = pages.into_iter().map(|page| page.map_err(|skip| skip.reason.to_string()));
        Ok(Self { pages: pages.collect() })
    }

    /// Finds the pieces in a one-page file that the caller has decoded, upright and at full size.
    pub fn from_pixels(
        name: &str,
        pixels: &RgbImage,
        observer: &dyn Observer,
    ) -> Result<Self, ProjectError> {
        let traced = trace_photo(name, pixels, 0, &Tally::from_photos(1), observer)?;
        Ok(Self { pages: vec![Ok(traced)] })
    }

    /// How many pieces were found.
    pub fn piece_count(&self) -> usize {
        self.pages.iter().flatten().map(|page| page.pieces.len()).sum()
    }

    /// Its pages, as those of the file `name`, which is number `source` of the files handed in.
    pub(super) fn into_pages(self, name: &str, source: usize) -> impl Iterator<Item = Page> {
        self.pages.into_iter().map(move |page| {
            let name = name.to_owned();
            match page {
                Ok(TracedPhoto { photo, pieces }) => {
                    let photo = Photo { name, source, removed: false, retake: false, ..photo };
                    Ok(TracedPhoto { photo, pieces })
                }
                Err(cause) => Err(Skipped::new(name, SkipReason::UnreadablePage(cause))),
            }
        })
    }
}

/// Finds the pieces in every file. Stage pictures count the photos from `first_photo`.
pub(super) fn trace_files(
    files: &[PhotoFile],
    first_photo: usize,
    observer: &dyn Observer,
) -> Result<Vec<Page>, ProjectError> {
    let (tally, done) = (Tally::from_photos(first_photo + files.len()), AtomicUsize::new(0));
    observer.progress("photos", 0, files.len());
    let trace = |source: usize| {
        let pages = trace_file(&files[source], source, first_photo + source, &tally, observer);
        observer.progress("photos", done.fetch_add(1, Ordering::Relaxed) + 1, files.len());
        pages
    };
    // Once the files so far point to too many pieces, the rest are counted before they are traced.
    let looks_too_many = || {
        let (pieces, done) = (tally.pieces.load(Ordering::Relaxed), done.load(Ordering::Relaxed));
        done > 0 && pieces * files.len() > MAX_PIECES * done
    };
    let mut by_file =
        few_at_a_time(files.len(), |source| (!looks_too_many()).then(|| trace(source)));
    let waiting: Vec<usize> =
        (0..files.len()).filter(|&source| by_file[source].is_none()).collect();
    let counts = few_at_a_time(waiting.len(), |index| count_in(&files[waiting[index]], observer));
    check_limits(0, tally.pieces.load(Ordering::Relaxed) + counts.iter().sum::<usize>())?;
    for (&source, pages) in waiting.iter().zip(few_at_a_time(waiting.len(), |i| trace(waiting[i])))
    {
        by_file[source] = Some(pages);
    }
    let by_file: Result<Vec<_>, _> = by_file.into_iter().flatten().collect();
    Ok(by_file?.into_iter().flatten().collect())
}

/// A file that cannot be read counts for nothing here: tracing it will say why.
fn count_in(file: &PhotoFile, observer: &dyn Observer) -> usize {
    let Ok(bytes) = file.bytes() else { return 0 };
    let pages = decode_pages(&bytes).into_iter().flatten().take_while(|_| !observer.is_cancelled());
    pages.flatten().map(|pixels| count_pieces(&pixels)).sum()
}

/// Takes pages into a jigsaw. `restores` sees each photo that repeats a known one, with that one's
/// index, and says whether it has made use of it after all.
pub(super) fn take_in_pages(
    jigsaw: &mut Jigsaw,
    pages: Vec<Page>,
    mut restores: impl FnMut(&mut Jigsaw, usize, &Photo) -> Result<bool, ProjectError>,
) -> Result<Vec<Skipped>, ProjectError> {
    let mut skipped = Vec::new();
    for page in pages {
        match page {
            Ok(traced) => {
                if let Intake::SameAs(known, photo) = take_in(jigsaw, traced)?
                    && !restores(jigsaw, known, &photo)?
                {
                    let reason = SkipReason::Duplicate(jigsaw.photos()[known].title());
                    skipped.push(Skipped::new(photo.title(), reason));
                }
            }
            Err(skip) => skipped.push(skip),
        }
    }
    Ok(skipped)
}

/// What is known so far, so that the work stops as soon as a limit is passed.
struct Tally {
    photos: AtomicUsize,
    pieces: AtomicUsize,
}

impl Tally {
    fn from_photos(photos: usize) -> Self {
        Self { photos: AtomicUsize::new(photos), pieces: AtomicUsize::new(0) }
    }

    fn check(&self) -> Result<(), ProjectError> {
        check_limits(self.photos.load(Ordering::Relaxed), self.pieces.load(Ordering::Relaxed))
    }
}

fn trace_file(
    file: &PhotoFile,
    source: usize,
    index: usize,
    tally: &Tally,
    observer: &dyn Observer,
) -> Result<Vec<Page>, ProjectError> {
    observer.check()?;
    tally.check()?;
    let unreadable = |cause| Err(Skipped::new(file.name(), SkipReason::Unreadable(cause)));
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
    let trace_page = |(page, pixels): (usize, Result<_, _>)| match pixels {
        Ok(pixels) => {
            let mut traced = trace_photo(file.name(), &pixels, index, tally, observer)?;
            (traced.photo.page, traced.photo.source) = (has_several.then_some(page), source);
            Ok(Ok(traced))
        }
        Err(cause) => Ok(unreadable(cause)),
    };
    pages.enumerate().map(trace_page).collect()
}

fn trace_photo(
    name: &str,
    pixels: &RgbImage,
    index: usize,
    tally: &Tally,
    observer: &dyn Observer,
) -> Result<TracedPhoto, ProjectError> {
    let Findings { pieces, flaws, passed_over } = find_pieces(pixels, index, observer)?;
    tally.pieces.fetch_add(pieces.len(), Ordering::Relaxed);
    tally.check()?;
    let photo = Photo { flaws, passed_over, ..Photo::new(name, pixels.dimensions()) };
    Ok(TracedPhoto { photo, pieces })
}
