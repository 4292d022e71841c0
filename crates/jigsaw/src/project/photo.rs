//! Photos: as they are handed in, and as a project remembers them.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use unpuzzle_vision::{LoadError, RgbImage, decode_pages, read_file};

use super::ProjectError;
use crate::Flaw;

/// More would cost memory and gain little, since the work on each photo is itself parallel.
const PHOTOS_IN_MEMORY: usize = 3;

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

/// What is known of one photo without its pixels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Photo {
    /// The name of the file as it was given.
    pub name: String,
    /// Which page of the file it is, from 0, if the file has several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<usize>,
    /// In pixels, upright.
    pub width: u32,
    /// In pixels, upright.
    pub height: u32,
    /// The person took the photo out. It and its pieces keep their numbers, and are left out of
    /// every result.
    pub removed: bool,
    /// Each names pieces by their place among this photo's.
    pub(crate) flaws: Vec<Flaw>,
    /// The copy's name in the project's folder of photos.
    pub(super) file: String,
    /// Which of the files last handed in it came from.
    #[serde(skip)]
    pub(super) source: usize,
}

impl Photo {
    /// The name, with the page if the file has several.
    pub fn title(&self) -> String {
        match self.page {
            Some(page) => format!("{}, page {}", self.name, page.saturating_add(1)),
            None => self.name.clone(),
        }
    }

    pub(super) fn unreadable(&self, cause: LoadError) -> ProjectError {
        ProjectError::Photo { name: self.title(), cause }
    }

    /// The photo's pixels, from the file that it was found in.
    pub(super) fn decode(&self, file: &PhotoFile) -> Result<RgbImage, ProjectError> {
        let bytes = file.bytes().map_err(|cause| self.unreadable(cause))?;
        let page = decode_pages(&bytes)
            .and_then(|mut pages| pages.nth(self.page.unwrap_or(0)).transpose());
        let pixels = page.map_err(|cause| self.unreadable(cause))?;
        pixels
            .filter(|pixels| pixels.dimensions() == (self.width, self.height))
            .ok_or_else(|| ProjectError::PhotoChanged(self.title()))
    }
}

/// The results of `work` for each index below `count`, in order, with only a few calls under way at
/// any time.
///
/// A plain parallel iterator has no such bound: a thread that waits inside one photo's work starts
/// on another photo.
pub(crate) fn few_at_a_time<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count);
    let workers = (0..PHOTOS_IN_MEMORY.min(rayon::current_num_threads())).into_par_iter();
    let mut results: Vec<(usize, T)> = workers
        .flat_map_iter(|_| std::iter::from_fn(&take).map(|index| (index, work(index))))
        .collect();
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_parallel_work_stays_within_the_bound_and_in_order() {
        let (busy, most) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = |index: usize| {
            most.fetch_max(busy.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
            (0..8).into_par_iter().for_each(|_| std::thread::yield_now());
            busy.fetch_sub(1, Ordering::SeqCst);
            index
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(8).build().unwrap();
        assert_eq!(pool.install(|| few_at_a_time(40, work)), (0..40).collect::<Vec<_>>());
        assert!(most.into_inner() <= PHOTOS_IN_MEMORY);
    }
}
