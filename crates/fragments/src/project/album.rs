//! The pixels of a project's photos, decoded when they are needed.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::sync::{Arc, Mutex, PoisonError};

use unpuzzle_pieces::folder::{copy_of, name_for_copy};
use unpuzzle_pieces::{PhotoFile, SkipReason, Skipped, Store};
use unpuzzle_vision::{Observer, RgbImage, decode_pages};

use crate::model::{Error, Pictures};
use crate::state::Photo;

/// Pixels kept decoded: the scans of a page, or three phone photos, in 120 MB.
const KEPT_PIXELS: usize = 40_000_000;

/// A copy's name and a page.
type Key = (String, Option<usize>);

/// Where the photos' files are.
pub struct Shelf {
    pub store: Arc<dyn Store>,
    /// By the name of its copy, each file that has not been copied into the store.
    pub handed_in: BTreeMap<String, PhotoFile>,
    decoded: Mutex<Decoded>,
}

/// Stages go through the photos in turn, so that dropping the oldest would never hit. The first to
/// come stay instead, and so does the latest.
#[derive(Default)]
struct Decoded {
    kept: BTreeMap<Key, Arc<RgbImage>>,
    pixels: usize,
    latest: Option<(Key, Arc<RgbImage>)>,
}

impl Shelf {
    pub fn new(store: Arc<dyn Store>) -> Self {
        Self { store, handed_in: BTreeMap::new(), decoded: Mutex::default() }
    }

    /// The photo on each page of a file, or why there is none.
    pub fn examine(
        &self,
        file: &PhotoFile,
        observer: &dyn Observer,
    ) -> Vec<Result<Photo, Skipped>> {
        let unreadable = |cause| Err(Skipped::new(file.name(), SkipReason::Unreadable(cause)));
        let bytes = match file.bytes() {
            Ok(bytes) => bytes,
            Err(cause) => return vec![unreadable(cause)],
        };
        let pages = match decode_pages(&bytes) {
            Ok(pages) => pages,
            Err(cause) => return vec![unreadable(cause)],
        };
        let (copy, has_several) = (name_for_copy(file.name(), &bytes), pages.len() > 1);
        let photo = |page: usize, pixels: RgbImage| {
            let (name, page) = (file.name().to_owned(), has_several.then_some(page));
            let photo = Photo { name, page, size: pixels.dimensions(), file: copy.clone() };
            self.keep(&photo, pixels);
            Ok(photo)
        };
        let pages = pages.take_while(|_| !observer.is_cancelled()).enumerate();
        pages.map(|(page, pixels)| pixels.map_or_else(unreadable, |it| photo(page, it))).collect()
    }

    /// The contents of a photo's file.
    pub fn bytes(&self, photo: &Photo) -> Result<Cow<'_, [u8]>, Error> {
        if let Some(file) = self.handed_in.get(&photo.file) {
            return file.bytes().map_err(|cause| Error::Photo { name: photo.title(), cause });
        }
        let name = copy_of(&photo.file);
        self.store.read(&name).map(Cow::Owned).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => Error::PhotoChanged(photo.title()),
            _ => Error::at(&self.store.path_of(&name))(cause),
        })
    }

    pub fn pixels(&self, photo: &Photo) -> Result<Arc<RgbImage>, Error> {
        let key = (photo.file.clone(), photo.page);
        let known = {
            let decoded = self.decoded.lock().unwrap_or_else(PoisonError::into_inner);
            let latest = decoded.latest.as_ref().filter(|(latest, _)| *latest == key);
            decoded.kept.get(&key).or(latest.map(|(_, pixels)| pixels)).cloned()
        };
        let pixels = match known {
            Some(pixels) => Some(pixels),
            None => decode_pages(&self.bytes(photo)?)
                .and_then(|mut pages| pages.nth(photo.page.unwrap_or(0)).transpose())
                .map_err(|cause| Error::Photo { name: photo.title(), cause })?
                .map(|pixels| self.keep(photo, pixels)),
        };
        let pixels = pixels.filter(|pixels| pixels.dimensions() == photo.size);
        pixels.ok_or_else(|| Error::PhotoChanged(photo.title()))
    }

    fn keep(&self, photo: &Photo, pixels: RgbImage) -> Arc<RgbImage> {
        let (key, count) = ((photo.file.clone(), photo.page), pixels.pixels().len());
        let pixels = Arc::new(pixels);
        let mut decoded = self.decoded.lock().unwrap_or_else(PoisonError::into_inner);
        if decoded.pixels + count > KEPT_PIXELS {
            decoded.latest = Some((key, pixels.clone()));
        } else if decoded.kept.insert(key, pixels.clone()).is_none() {
            decoded.pixels += count;
        }
        pixels
    }
}

/// Some photos, as the engines ask for them.
pub struct Album<'a> {
    pub shelf: &'a Shelf,
    pub photos: &'a [Photo],
}

impl Pictures for Album<'_> {
    fn count(&self) -> usize {
        self.photos.len()
    }

    fn size(&self, index: usize) -> (u32, u32) {
        self.photos[index].size
    }

    fn load(&self, index: usize) -> Result<Arc<RgbImage>, Error> {
        self.shelf.pixels(&self.photos[index])
    }
}
