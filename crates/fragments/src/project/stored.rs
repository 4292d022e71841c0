//! A project in a store: every change is locked, made on the saved state, and saved.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use unpuzzle_pieces::folder::{PROJECT_FILE, PROJECT_LOCK, copy_of};
use unpuzzle_pieces::{Guard, MemoryStore, PhotoFile, SkipReason, Skipped, Store, few_at_a_time};
use unpuzzle_vision::{Observer, Point, RgbImage, Silent};

use super::album::{Album, Shelf};
use super::format::{self, load, save};
use crate::model::{Decision, Error, Join, Kind, MAX_PHOTOS};
use crate::report::{Candidate, Overview, Report};
use crate::state::{Arrangement, Mending, check};
use crate::survey::holds_together;

/// Photos of fragments, the result, and what a person has decided.
///
/// Fragments, photos and groups are indexed from 0 in calls, and the first two are numbered from 1
/// in a [`Report`]. Every change starts from the saved state, and is saved whole or not at all.
pub struct Project {
    pub(super) shelf: Shelf,
    pub(super) mending: Mending,
    /// Whether the photos are copied into the store, or read from where they are.
    pub(super) keeps_copies: bool,
}

impl Default for Project {
    fn default() -> Self {
        Self::new()
    }
}

impl Project {
    /// An empty project in memory, which reads its photos from where they are.
    pub fn new() -> Self {
        let empty = Self::create(Arc::new(MemoryStore::default()));
        Self { keeps_copies: false, ..empty.expect("memory can be written") }
    }

    /// Starts an empty project in a store that has none.
    pub fn create(store: Arc<dyn Store>) -> Result<Self, Error> {
        let _lock = lock(&*store, PROJECT_LOCK, &Silent)?;
        if store.read_start(PROJECT_FILE, 0).is_ok() {
            return Err(Error::AlreadyExists(store.path_of("")));
        }
        let mending = Mending { revision: 1, ..Mending::default() };
        save(&*store, &mending)?;
        Ok(Self { shelf: Shelf::new(store), mending, keeps_copies: true })
    }

    /// Opens the project in a store.
    pub fn open(store: Arc<dyn Store>) -> Result<Self, Error> {
        Ok(Self { mending: load(&*store)?, shelf: Shelf::new(store), keeps_copies: true })
    }

    /// What a list shows of the project in a store. It reads only the head of `project.json`.
    pub fn overview(store: &dyn Store) -> Result<Overview, Error> {
        format::overview(store)
    }

    /// Saves it with its photos in place of the project in another store, and keeps it there.
    pub fn move_to(&mut self, store: Arc<dyn Store>) -> Result<(), Error> {
        let _lock = lock(&*store, PROJECT_LOCK, &Silent)?;
        let old = load(&*store).unwrap_or_default();
        let revision = old.revision.saturating_add(1);
        let mending = Mending { revision, ..self.mending.clone() };
        self.copy_photos(&*store, &mending, |_| true)?;
        save(&*store, &mending)?;
        // A photo that was handed in may be one of the old copies.
        if self.shelf.handed_in.values().all(|file| !is_in(file, &*store)) {
            drop_copies(&*store, &old, &mending);
        }
        (self.shelf.store, self.mending, self.keeps_copies) = (store, mending, true);
        self.shelf.handed_in.clear();
        Ok(())
    }

    /// What was found and where it goes.
    pub fn report(&self) -> Report {
        Report::of(&self.mending, &Arrangement::of(&self.mending))
    }

    /// Grows with every saved change.
    pub fn revision(&self) -> u64 {
        self.mending.revision
    }

    /// Whether any of the files that were added gave a photo.
    pub fn has_photos(&self) -> bool {
        !self.mending.photos.is_empty()
    }

    /// Whether the fragments have been put together at all.
    pub fn is_solved(&self) -> bool {
        self.mending.layout.is_some()
    }

    /// How many fragments are joined, if that is at least half of them, and otherwise 0. So it
    /// tells photos of fragments from photos of anything else.
    pub fn joined(&self) -> usize {
        let layout = self.mending.layout.as_ref().filter(|layout| holds_together(layout));
        layout.map_or(0, |layout| layout.placements.iter().flatten().count())
    }

    /// The files that make up the project: `project.json`, and then the copies of its photos.
    pub fn file_names(&self) -> Vec<String> {
        let copies = files_of(&self.mending).into_iter().map(copy_of);
        std::iter::once(PROJECT_FILE.to_owned()).chain(copies).collect()
    }

    /// A photo's pixels, upright.
    pub fn photo(&self, photo: usize) -> Result<Arc<RgbImage>, Error> {
        self.shelf.pixels(self.mending.photos.get(photo).ok_or(Error::NoSuchPhoto(photo))?)
    }

    /// The fragments that might join this one, the likeliest first.
    pub fn candidates(&self, fragment: usize) -> Result<Vec<Candidate>, Error> {
        let joins = self.mending.candidates(fragment)?.into_iter();
        Ok(joins.map(|(join, is_made)| Candidate::new(fragment, join, is_made)).collect())
    }

    /// Adds each page of the files as a photo, and says what was left out. A project that was
    /// solved is solved again. A photo whose copy has gone missing is restored.
    pub fn add_photos(
        &mut self,
        files: &[PhotoFile],
        observer: &dyn Observer,
    ) -> Result<Vec<Skipped>, Error> {
        let (photos, done) = (AtomicUsize::new(self.mending.photos.len()), AtomicUsize::new(0));
        if photos.load(Ordering::Relaxed) + files.len() > MAX_PHOTOS {
            return Err(Error::TooManyPhotos);
        }
        let examine = |index: usize| {
            observer.check()?;
            let pages = self.shelf.examine(&files[index], observer);
            observer.progress("photos", done.fetch_add(1, Ordering::Relaxed) + 1, files.len());
            match photos.fetch_add(pages.len(), Ordering::Relaxed) + pages.len() > MAX_PHOTOS {
                true => Err(Error::TooManyPhotos),
                false => Ok(pages),
            }
        };
        let by_file = observer.stage("photos", || few_at_a_time(files.len(), examine));
        let (mut new, mut skipped) = (Vec::new(), Vec::new());
        for (file, pages) in files.iter().zip(by_file) {
            for page in pages? {
                match page {
                    Ok(photo) => {
                        self.shelf.handed_in.entry(photo.file.clone()).or_insert(file.clone());
                        new.push(photo);
                    }
                    Err(skip) => skipped.push(skip),
                }
            }
        }
        self.edit(observer, |mending, shelf| {
            let count = mending.photos.len();
            for photo in new {
                if mending.photos.contains(&photo) {
                    skipped.push(Skipped::new(photo.title(), SkipReason::Duplicate(photo.title())));
                } else {
                    mending.photos.push(photo);
                }
            }
            match mending.photos.len() > count && mending.layout.is_some() {
                true => solve(mending, shelf, observer),
                false => Ok(()),
            }
        })?;
        Ok(skipped)
    }

    /// Takes out a photo and its fragments for good. Those after it get lower numbers.
    pub fn remove_photo(&mut self, photo: usize, observer: &dyn Observer) -> Result<(), Error> {
        self.edit(observer, |mending, shelf| {
            let was_solved = mending.layout.is_some();
            mending.remove_photo(photo)?;
            if was_solved { solve(mending, shelf, observer) } else { Ok(()) }
        })
    }

    /// Finds the fragments and puts them together. Their kind is worked out unless it is given, now
    /// or earlier. Giving another kind forgets all decisions.
    pub fn solve(&mut self, kind: Option<Kind>, observer: &dyn Observer) -> Result<(), Error> {
        self.edit(observer, |mending, shelf| {
            kind.inspect(|&kind| mending.set_kind(kind));
            solve(mending, shelf, observer)
        })
    }

    /// Puts together pieces of any shape whose outlines, by the photo's title, are known. Unless
    /// they make a whole, the photos are also looked at afresh, and the result with more joins
    /// stands.
    #[doc(hidden)]
    pub fn solve_from(
        &mut self,
        outlines: Vec<(String, Vec<Vec<Point>>)>,
        observer: &dyn Observer,
    ) -> Result<(), Error> {
        self.edit(observer, |mending, shelf| {
            let mut traced = mending.clone();
            traced.set_outlines(outlines);
            let outcome = check(&traced).and_then(|()| solve(&mut traced, shelf, observer));
            let joins = |it: &Mending| it.layout.as_ref().map_or(0, |layout| layout.joins.len());
            mending.forget_result();
            if outcome.is_err() || !traced.layout.as_ref().is_some_and(|layout| layout.is_whole) {
                let afresh = solve(mending, shelf, observer);
                if joins(mending) >= joins(&traced) {
                    return afresh;
                }
            }
            *mending = traced;
            Ok(())
        })
    }

    /// Says that two fragments are no neighbours, and solves again.
    pub fn reject(&mut self, pair: [usize; 2], observer: &dyn Observer) -> Result<(), Error> {
        self.edit(observer, |mending, shelf| {
            mending.layout_with(&pair)?;
            mending.decisions.push(Decision::Apart { fragments: pair });
            solve(mending, shelf, observer)
        })
    }

    /// Says that a fragment joins one of its [candidates](Self::candidates), and solves again.
    pub fn join(&mut self, pair: [usize; 2], observer: &dyn Observer) -> Result<(), Error> {
        self.edit(observer, |mending, shelf| {
            let &Join { fragments, first_from_second, .. } = mending.candidate(pair)?;
            mending.decisions.push(Decision::Together { fragments, first_from_second });
            solve(mending, shelf, observer)
        })
    }

    /// Takes back the last [`Self::reject`] or [`Self::join`].
    pub fn undo(&mut self, observer: &dyn Observer) -> Result<(), Error> {
        self.edit(observer, |mending, shelf| {
            mending.decisions.pop().ok_or(Error::NothingToUndo)?;
            solve(mending, shelf, observer)
        })
    }

    /// Turns a group clockwise from how it is now, by quarter turns.
    pub fn rotate(
        &mut self,
        group: usize,
        turns: u8,
        observer: &dyn Observer,
    ) -> Result<(), Error> {
        self.edit(observer, |mending, _| {
            let arrangement = Arrangement::of(mending);
            let sheet = arrangement.sheet(group)?;
            let turns = (sheet.quarter_turns + turns % 4) % 4;
            let turned: Vec<_> = sheet.members.iter().map(|&member| (member, turns)).collect();
            mending.turns.extend(turned);
            Ok(())
        })
    }

    pub(super) fn album(&self) -> Album<'_> {
        Album { shelf: &self.shelf, photos: &self.mending.photos }
    }

    fn edit(
        &mut self,
        observer: &dyn Observer,
        change: impl FnOnce(&mut Mending, &Shelf) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let store = self.shelf.store.clone();
        let _lock = lock(&*store, PROJECT_LOCK, observer)?;
        // Nobody else can reach a project in memory, so it need not go through its store.
        let saved = if self.keeps_copies { load(&*store)? } else { self.mending.clone() };
        let mut mending = saved.clone();
        change(&mut mending, &self.shelf)?;
        observer.check()?;
        if mending != saved {
            mending.revision = saved.revision.saturating_add(1);
        }
        if self.keeps_copies {
            self.copy_photos(&*store, &mending, |file| self.shelf.handed_in.contains_key(file))?;
            if mending != saved {
                save(&*store, &mending)?;
                drop_copies(&*store, &saved, &mending);
            }
            self.shelf.handed_in.clear();
        }
        self.mending = mending;
        Ok(())
    }

    fn copy_photos(
        &self,
        store: &dyn Store,
        mending: &Mending,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<(), Error> {
        let by_file: BTreeMap<_, _> = mending.photos.iter().map(|it| (&it.file, it)).collect();
        by_file.into_values().filter(|photo| is_wanted(&photo.file)).try_for_each(|photo| {
            let name = copy_of(&photo.file);
            store.write(&name, &self.shelf.bytes(photo)?).map_err(Error::at(&store.path_of(&name)))
        })
    }
}

fn solve(mending: &mut Mending, shelf: &Shelf, observer: &dyn Observer) -> Result<(), Error> {
    let photos = &mending.photos.clone();
    mending.solve(&Album { shelf, photos }, observer)
}

pub(super) fn lock(store: &dyn Store, name: &str, observer: &dyn Observer) -> Result<Guard, Error> {
    let guard = store.lock(name, observer);
    observer.check()?;
    guard.map_err(Error::at(&store.path_of("")))
}

fn files_of(mending: &Mending) -> BTreeSet<&str> {
    mending.photos.iter().map(|photo| photo.file.as_str()).collect()
}

fn is_in(file: &PhotoFile, store: &dyn Store) -> bool {
    let paths = file
        .path()
        .and_then(|path| path.canonicalize().ok().zip(store.path_of("").canonicalize().ok()));
    paths.is_some_and(|(path, folder)| path.starts_with(folder))
}

fn drop_copies(store: &dyn Store, old: &Mending, new: &Mending) {
    for file in files_of(old).difference(&files_of(new)) {
        // A copy that stays behind costs only space.
        let _ = store.remove(&copy_of(file));
    }
}
