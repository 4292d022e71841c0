//! A jigsaw in a [`Store`]: every change is locked, made on the saved state, and saved.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::sync::Arc;

pub(super) use unpuzzle_pieces::folder::{PHOTOS, PROJECT_LOCK};
use unpuzzle_pieces::folder::{copy_of, name_for_copy};
use unpuzzle_pieces::{Guard, Store};
use unpuzzle_vision::{Observer, RgbImage, Silent};

use super::format::{HEAD_BYTES, PROJECT_FILE, from_json, overview_in, to_json};
use super::lid::{consult_lid, read_faces, read_lid};
use super::photo_file::{PhotoFile, decode, decode_shrunk, source_bytes};
use super::tracing::{Page, Skipped, TracedFile, take_in_pages, trace_files};
use crate::pictures::Album;
use crate::report::{Found, Overview, found, overview};
use crate::state::{Jigsaw, Lift, Photo, ProjectError, at};

/// A [`Jigsaw`] with its photos, kept in a [`Store`].
///
/// ```
/// use std::sync::Arc;
/// use unpuzzle_jigsaw::project::{MemoryStore, PhotoFile, StoredJigsaw, TracedFile};
/// use unpuzzle_jigsaw::scene::SceneBuilder;
/// use unpuzzle_vision::{Silent, encode_png};
///
/// let photo = encode_png(&SceneBuilder::new(2, 3).build().photo(0))?;
/// let file = PhotoFile::in_memory("table.png", photo);
/// let traced = TracedFile::from_file(&file, &Silent)?;
///
/// let store = Arc::new(MemoryStore::default());
/// let mut stored = StoredJigsaw::create(store.clone())?;
/// stored.add_traced(vec![(traced, file)], &Silent)?;
/// stored.edit(&Silent, |jigsaw| jigsaw.solve(&Silent))?;
/// assert!(StoredJigsaw::overview(&*store)?.complete);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct StoredJigsaw<S: ?Sized = dyn Store> {
    pub(super) store: Arc<S>,
    pub(super) jigsaw: Jigsaw,
}

impl<S: ?Sized> Clone for StoredJigsaw<S> {
    fn clone(&self) -> Self {
        Self { store: self.store.clone(), jigsaw: self.jigsaw.clone() }
    }
}

impl<S: Store + ?Sized> StoredJigsaw<S> {
    /// Starts a project with no photos, in a store that has none.
    pub fn create(store: Arc<S>) -> Result<Self, ProjectError> {
        let _lock = lock(&*store, PROJECT_LOCK, &Silent)?;
        if store.read_start(PROJECT_FILE, 0).is_ok() {
            return Err(ProjectError::AlreadyExists(store.path_of("")));
        }
        let mut jigsaw = Jigsaw::default();
        jigsaw.state.revision = 1;
        save(&*store, &jigsaw)?;
        Ok(Self { store, jigsaw })
    }

    /// Opens the project in a store.
    pub fn open(store: Arc<S>) -> Result<Self, ProjectError> {
        Ok(Self { jigsaw: load(&*store)?, store })
    }

    /// What a list shows of the project in a store. It reads only the head of `project.json`,
    /// unless that was last saved without an overview.
    pub fn overview(store: &S) -> Result<Overview, ProjectError> {
        let head = store.read_start(PROJECT_FILE, HEAD_BYTES).ok();
        head.and_then(|head| overview_in(&head)).map_or_else(|| Ok(overview(&load(store)?)), Ok)
    }

    /// The puzzle as it was when this handle last read or changed it.
    pub fn jigsaw(&self) -> &Jigsaw {
        &self.jigsaw
    }

    /// The files that make up the project: `project.json`, and then the copies of its photos.
    pub fn file_names(&self) -> Vec<String> {
        std::iter::once(PROJECT_FILE.to_owned()).chain(copies_needed(&self.jigsaw)).collect()
    }

    /// The files that its photos came from, each once, for another project to take.
    #[doc(hidden)]
    pub fn photo_files(&self) -> Result<Vec<PhotoFile>, ProjectError> {
        let mut seen = BTreeSet::new();
        let present = self.jigsaw.photos().iter().filter(|photo| !photo.removed);
        let file =
            |photo: &Photo| Ok(PhotoFile::in_memory(&photo.name, copy_bytes(&*self.store, photo)?));
        present.filter(|photo| seen.insert(&photo.file)).map(file).collect()
    }

    /// Decodes the project's copy of a photo.
    pub fn photo(&self, photo: usize) -> Result<RgbImage, ProjectError> {
        read_copy(&*self.store, self.present(photo)?)
    }

    /// The same with its longer side at most `side` pixels.
    #[doc(hidden)]
    pub fn photo_shrunk(&self, photo: usize, side: u32) -> Result<RgbImage, ProjectError> {
        let photo = self.present(photo)?;
        decode_shrunk(photo, &copy_bytes(&*self.store, photo)?, side)
    }

    fn present(&self, photo: usize) -> Result<&Photo, ProjectError> {
        let present = self.jigsaw.photos().get(photo).filter(|photo| !photo.removed);
        present.ok_or(ProjectError::NoSuchPhoto(photo))
    }

    /// Decodes the project's copy of the picture of the box.
    pub fn box_photo(&self) -> Result<RgbImage, ProjectError> {
        read_copy(&*self.store, self.jigsaw.box_photo().ok_or(ProjectError::NoBox)?)
    }

    /// Reads the photos once, for all that the pictures and the guide need of them.
    pub fn album(&self, observer: &dyn Observer) -> Result<Album, ProjectError> {
        Album::collect(&self.jigsaw, |photo| self.photo(photo), observer)
    }

    /// Makes a change to the saved state under the project's lock, and saves it. If the change
    /// fails or the observer cancels, nothing is saved.
    pub fn edit<T>(
        &mut self,
        observer: &dyn Observer,
        change: impl FnOnce(&mut Jigsaw) -> Result<T, ProjectError>,
    ) -> Result<T, ProjectError> {
        let _lock = lock(&*self.store, PROJECT_LOCK, observer)?;
        let saved = load(&*self.store)?;
        let mut jigsaw = saved.clone();
        let outcome = change(&mut jigsaw)?;
        observer.check()?;
        if jigsaw != saved {
            jigsaw.state.revision = saved.revision().saturating_add(1);
            save(&*self.store, &jigsaw)?;
            for name in copies_needed(&saved).difference(&copies_needed(&jigsaw)) {
                // A copy that stays behind costs only space.
                let _ = self.store.remove(name);
            }
        }
        self.jigsaw = jigsaw;
        Ok(outcome)
    }

    /// Finds the pieces in more photos and copies those in. A puzzle that was solved is solved
    /// again. A photo whose copy has gone missing is restored.
    pub fn add_photos(
        &mut self,
        files: &[PhotoFile],
        observer: &dyn Observer,
    ) -> Result<Vec<Skipped>, ProjectError> {
        let pages = trace_files(files, self.jigsaw.photos().len(), observer)?;
        self.add_pages(pages, files, observer)
    }

    /// [`Self::add_photos`] for files that have been traced already.
    pub fn add_traced(
        &mut self,
        traced: Vec<(TracedFile, PhotoFile)>,
        observer: &dyn Observer,
    ) -> Result<Vec<Skipped>, ProjectError> {
        let (traced, files): (Vec<_>, Vec<_>) = traced.into_iter().unzip();
        let pages = (traced.into_iter().enumerate())
            .flat_map(|(source, traced)| traced.into_pages(files[source].name(), source));
        self.add_pages(pages.collect(), &files, observer)
    }

    /// Takes a picture of the box in place of any other, and looks for the pieces on it. A puzzle
    /// that was solved is solved again.
    pub fn set_box(
        &mut self,
        file: &PhotoFile,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        let (store, (photo, pixels)) = (self.store.clone(), read_lid(file, 0)?);
        self.edit(observer, |jigsaw| {
            read_faces(jigsaw, |photo| read_copy(&*store, photo), observer)?;
            jigsaw.set_lid(photo);
            jigsaw.look_on_lid(&pixels, observer)?;
            let Some(lid) = &mut jigsaw.state.lid else { return Ok(()) };
            copy_photos(&*store, std::slice::from_mut(&mut lid.photo), std::slice::from_ref(file))?;
            if lid.located.is_some() && jigsaw.assembly().is_some() {
                jigsaw.solve(observer)?;
            }
            Ok(())
        })
    }

    /// Says which of the project's pieces some new photos show, and where each goes. It adds no
    /// piece. A photo of several known pieces is kept, and the steps then point into it.
    pub fn find(
        &mut self,
        files: &[PhotoFile],
        observer: &dyn Observer,
    ) -> Result<(Found, Vec<Skipped>), ProjectError> {
        let (store, pages) = (self.store.clone(), trace_files(files, 0, observer)?);
        self.edit(observer, |jigsaw| {
            read_faces(jigsaw, |photo| read_copy(&*store, photo), observer)?;
            let (mut retakes, mut skipped) = (Vec::new(), Vec::new());
            for page in pages {
                match page {
                    Ok(traced) => retakes.push(jigsaw.name_pieces(traced)),
                    Err(skip) => skipped.push(skip),
                }
            }
            let count = jigsaw.photos().len();
            for retake in retakes.iter().filter(|retake| retake.is_of_table()) {
                jigsaw.take_retake(retake)?;
            }
            for photo in jigsaw.state.photos[count..].iter_mut().filter(|photo| !photo.removed) {
                copy_photos(&*store, std::slice::from_mut(photo), files)?;
            }
            Ok((found(jigsaw, &retakes), skipped))
        })
    }

    /// Takes out a photo and its pieces for good, and deletes the copy. All other numbers stay as
    /// they are.
    pub fn remove_photo(
        &mut self,
        photo: usize,
        lift: Lift,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        self.edit(observer, |jigsaw| jigsaw.remove_photo(photo, lift, observer))
    }

    fn add_pages(
        &mut self,
        pages: Vec<Page>,
        files: &[PhotoFile],
        observer: &dyn Observer,
    ) -> Result<Vec<Skipped>, ProjectError> {
        let store = self.store.clone();
        self.edit(observer, |jigsaw| {
            let count = jigsaw.photos().len();
            let skipped = take_in_pages(jigsaw, pages, |jigsaw, known, again| {
                let was_saved = known < count;
                Ok(was_saved && restore(&*store, &mut jigsaw.state.photos[known], again, files)?)
            })?;
            if jigsaw.photos().len() > count {
                let pixels = |photo: &Photo| match photo.file.is_empty() {
                    true => decode(photo, &source_bytes(photo, files)?),
                    false => read_copy(&*store, photo),
                };
                consult_lid(jigsaw, count, pixels, observer)?;
                if jigsaw.assembly().is_some() {
                    jigsaw.solve(observer)?;
                }
                copy_photos(&*store, &mut jigsaw.state.photos[count..], files)?;
                if let Some(lid) = jigsaw.state.lid.as_mut().filter(|it| it.photo.file.is_empty()) {
                    copy_photos(&*store, std::slice::from_mut(&mut lid.photo), files)?;
                }
            }
            Ok(skipped)
        })
    }
}

pub(super) fn lock(
    store: &(impl Store + ?Sized),
    name: &str,
    observer: &dyn Observer,
) -> Result<Guard, ProjectError> {
    let guard = store.lock(name, observer);
    observer.check()?;
    guard.map_err(at(&store.path_of("")))
}

pub(super) fn read_project_file(store: &(impl Store + ?Sized)) -> Result<Vec<u8>, ProjectError> {
    store.read(PROJECT_FILE).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => ProjectError::NotAProject(store.path_of("")),
        _ => at(&store.path_of(PROJECT_FILE))(cause),
    })
}

pub(super) fn load(store: &(impl Store + ?Sized)) -> Result<Jigsaw, ProjectError> {
    from_json(&read_project_file(store)?)
}

pub(super) fn save(store: &(impl Store + ?Sized), jigsaw: &Jigsaw) -> Result<(), ProjectError> {
    write(store, PROJECT_FILE, &to_json(jigsaw))
}

pub(super) fn write(
    store: &(impl Store + ?Sized),
    name: &str,
    contents: &[u8],
) -> Result<(), ProjectError> {
    store.write(name, contents).map_err(at(&store.path_of(name)))
}

fn read_copy(store: &(impl Store + ?Sized), photo: &Photo) -> Result<RgbImage, ProjectError> {
    decode(photo, &copy_bytes(store, photo)?)
}

fn copy_bytes(store: &(impl Store + ?Sized), photo: &Photo) -> Result<Vec<u8>, ProjectError> {
    let name = copy_of(&photo.file);
    store.read(&name).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => ProjectError::CopyMissing(photo.title()),
        _ => at(&store.path_of(&name))(cause),
    })
}

pub(super) fn copies_needed(jigsaw: &Jigsaw) -> BTreeSet<String> {
    let photos = jigsaw.photos().iter().filter(|photo| !photo.removed);
    photos.chain(jigsaw.box_photo()).map(|photo| copy_of(&photo.file)).collect()
}

/// Copies each photo's file into the store, and records the copy's name.
///
/// Names come from the contents, so a copy never replaces one that the saved project still needs.
pub(super) fn copy_photos(
    store: &(impl Store + ?Sized),
    photos: &mut [Photo],
    files: &[PhotoFile],
) -> Result<(), ProjectError> {
    for pages in photos.chunk_by_mut(|a, b| a.source == b.source) {
        let bytes = source_bytes(&pages[0], files)?;
        let name = name_for_copy(&pages[0].name, &bytes);
        pages.iter_mut().for_each(|photo| photo.file.clone_from(&name));
        write(store, &copy_of(&name), &bytes)?;
    }
    Ok(())
}

/// Makes `again` the copy of a `known` photo whose own is gone, if its pixels can stand in. Returns
/// whether it did.
fn restore(
    store: &(impl Store + ?Sized),
    known: &mut Photo,
    again: &Photo,
    files: &[PhotoFile],
) -> Result<bool, ProjectError> {
    let shape = |photo: &Photo| (photo.width, photo.height, photo.page);
    if shape(known) != shape(again) || store.read_start(&copy_of(&known.file), 0).is_ok() {
        return Ok(false);
    }
    let mut copy = [again.clone()];
    copy_photos(store, &mut copy, files)?;
    known.file.clone_from(&copy[0].file);
    Ok(true)
}
