//! A project in a folder of its own: creating, changing, drawing, listing and deleting it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use unpuzzle_pieces::FolderStore;
use unpuzzle_pieces::folder::{PICTURES_LOCK, delete_all_copies, is_litter, names_in};
use unpuzzle_vision::{Observer, RgbImage, Silent};

use super::format::PROJECT_FILE;
use super::occupant::{delete_copies, occupant};
use super::outputs;
use super::photo_file::PhotoFile;
use super::stored::{PHOTOS, PROJECT_LOCK, StoredJigsaw, copy_photos, lock, save};
use super::tracing::Skipped;
use crate::decision::Decision;
use crate::pictures::Album;
use crate::report::Choice;
use crate::state::{Jigsaw, Lift, ProjectError, Spot, View, at};

/// A [`Jigsaw`] kept in a folder: `project.json`, copies of the photos, and the pictures and guide.
///
/// Every change takes a lock, starts from what is on disk and is saved atomically. So any number of
/// threads and processes may share a folder without losing a decision, and a crash leaves the last
/// saved state whole. Changes do not redraw the pictures, and they may [lift](Lift::Allow) built
/// pieces: go through [`Self::stored_mut`] to refuse that.
#[derive(Clone, Debug)]
pub struct Project {
    stored: StoredJigsaw<FolderStore>,
}

/// One project in a list of them.
#[derive(Debug)]
#[non_exhaustive]
pub struct Listing {
    /// Its folder.
    pub folder: PathBuf,
    /// When it was last saved.
    pub modified: SystemTime,
}

impl Project {
    /// Starts a project with no photos, in a folder that is new or empty.
    pub fn create(folder: impl AsRef<Path>) -> Result<Self, ProjectError> {
        Self::save_as(folder, Jigsaw::default(), &[], false)
    }

    /// Opens the project in a folder.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, ProjectError> {
        let folder = folder.as_ref();
        if !folder.join(PROJECT_FILE).is_file() {
            fs::read_dir(folder).map_err(at(folder))?;
        }
        Ok(Self { stored: StoredJigsaw::open(Arc::new(FolderStore::new(folder)))? })
    }

    /// Saves a jigsaw that [`Jigsaw::from_photos`] made from `files`, and copies those into the
    /// folder.
    ///
    /// A project that is already there is replaced only if `replace` says so. A folder of other
    /// files never is.
    pub fn save_as(
        folder: impl AsRef<Path>,
        mut jigsaw: Jigsaw,
        files: &[PhotoFile],
        replace: bool,
    ) -> Result<Self, ProjectError> {
        let folder = folder.as_ref();
        // Checked before the lock, which would leave a file in a stranger's folder, and again under
        // it.
        Self::check_destination(folder, files, replace)?;
        fs::create_dir_all(folder).map_err(at(folder))?;
        let store = Arc::new(FolderStore::new(folder));
        let _pictures = lock(&*store, PICTURES_LOCK, &Silent)?;
        let _project = lock(&*store, PROJECT_LOCK, &Silent)?;
        let old = replaceable(folder, replace)?;
        if old.is_none() {
            // Marks the folder as ours, in case copying is interrupted.
            save(&*store, &Jigsaw::default())?;
        }
        let old = old.unwrap_or_default();
        copy_photos(&*store, &mut jigsaw.state.photos, files)?;
        if let Some(lid) = &mut jigsaw.state.lid {
            copy_photos(&*store, std::slice::from_mut(&mut lid.photo), files)?;
        }
        jigsaw.state.revision = old.revision().saturating_add(1);
        save(&*store, &jigsaw)?;
        delete_copies(folder, &old, &jigsaw, files);
        outputs::delete(folder);
        Ok(Self { stored: StoredJigsaw { store, jigsaw } })
    }

    /// Whether [`Self::save_as`] would accept the folder: ask before the long work of solving.
    pub fn check_destination(
        folder: impl AsRef<Path>,
        files: &[PhotoFile],
        replace: bool,
    ) -> Result<(), ProjectError> {
        replaceable(folder.as_ref(), replace)?;
        outputs::check_inputs(folder.as_ref(), files)
    }

    /// The projects in the folders directly under `parent`, the last saved first. None is opened.
    pub fn list(parent: impl AsRef<Path>) -> Vec<Listing> {
        let listing = |folder: PathBuf| {
            let modified = fs::metadata(folder.join(PROJECT_FILE))
                .ok()?
                .modified()
                .unwrap_or(SystemTime::UNIX_EPOCH);
            Some(Listing { folder, modified })
        };
        let folders = names_in(parent.as_ref()).into_iter().map(|name| parent.as_ref().join(name));
        let mut listings: Vec<Listing> = folders.filter_map(listing).collect();
        listings.sort_by(|a, b| b.modified.cmp(&a.modified).then_with(|| a.folder.cmp(&b.folder)));
        listings
    }

    /// Deletes the project's files, and then its folder unless something else was put there.
    pub fn delete(self) -> Result<(), ProjectError> {
        Self::delete_at(self.folder())
    }

    /// [`Self::delete`] for a project that need not open: it may be damaged, or of a newer version.
    pub fn delete_at(folder: impl AsRef<Path>) -> Result<(), ProjectError> {
        let folder = folder.as_ref();
        if !folder.join(PROJECT_FILE).is_file() {
            return Err(ProjectError::NotAProject(folder.to_owned()));
        }
        let store = &FolderStore::new(folder);
        let locks = (lock(store, PICTURES_LOCK, &Silent)?, lock(store, PROJECT_LOCK, &Silent)?);
        let path = folder.join(PROJECT_FILE);
        fs::remove_file(&path).map_err(at(&path))?;
        outputs::delete(folder);
        delete_all_copies(folder);
        drop(locks);
        for folder in [folder.join(PHOTOS), folder.to_owned()] {
            for name in names_in(&folder).iter().filter(|name| is_litter(name)) {
                let _ = fs::remove_file(folder.join(name));
            }
            // Fails, as it should, while the folder holds anything else.
            let _ = fs::remove_dir(folder);
        }
        Ok(())
    }

    /// The project's folder.
    pub fn folder(&self) -> &Path {
        self.stored.store.folder()
    }

    /// The puzzle as it was when this handle last read or changed it.
    pub fn jigsaw(&self) -> &Jigsaw {
        self.stored.jigsaw()
    }

    /// The jigsaw in its store.
    pub fn stored(&self) -> &StoredJigsaw<FolderStore> {
        &self.stored
    }

    /// The jigsaw in its store, for any [edit](StoredJigsaw::edit).
    pub fn stored_mut(&mut self) -> &mut StoredJigsaw<FolderStore> {
        &mut self.stored
    }

    /// Decodes the project's copy of a photo.
    pub fn photo(&self, photo: usize) -> Result<RgbImage, ProjectError> {
        self.stored.photo(photo)
    }

    /// Reads the photos once, for all that the pictures and the guide need of them.
    pub fn album(&self, observer: &dyn Observer) -> Result<Album, ProjectError> {
        self.stored.album(observer)
    }

    /// Writes `assembled.png`, `assembled-numbered.png`, `guide.html`, `animation.gif` and a
    /// `numbered-N.jpg` for each photo. They show the latest saved state, which [`Self::jigsaw`]
    /// then is too.
    pub fn write_outputs(&mut self, observer: &dyn Observer) -> Result<(), ProjectError> {
        outputs::write_all(&mut self.stored, observer)
    }

    /// Writes `candidates.png`, which shows each choice in position, and returns its path.
    pub fn write_candidates(
        &self,
        choices: &[Choice],
        observer: &dyn Observer,
    ) -> Result<PathBuf, ProjectError> {
        outputs::write_candidates(&self.stored, choices, observer)
    }

    /// See [`StoredJigsaw::add_photos`].
    pub fn add_photos(
        &mut self,
        files: &[PhotoFile],
        observer: &dyn Observer,
    ) -> Result<Vec<Skipped>, ProjectError> {
        outputs::check_inputs(self.folder(), files)?;
        self.stored.add_photos(files, observer)
    }

    /// See [`StoredJigsaw::remove_photo`].
    pub fn remove_photo(
        &mut self,
        photo: usize,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        let _pictures = lock(&*self.stored.store, PICTURES_LOCK, observer)?;
        self.stored.remove_photo(photo, Lift::Allow, observer)?;
        outputs::delete_numbered(self.folder(), photo);
        Ok(())
    }

    /// See [`Jigsaw::remove_piece`].
    pub fn remove_piece(
        &mut self,
        piece: usize,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        self.stored.edit(observer, |jigsaw| jigsaw.remove_piece(piece, Lift::Allow, observer))
    }

    /// See [`Jigsaw::solve`].
    pub fn solve(&mut self, observer: &dyn Observer) -> Result<(), ProjectError> {
        self.stored.edit(observer, |jigsaw| jigsaw.solve(observer))
    }

    /// See [`Jigsaw::place`].
    pub fn place(
        &mut self,
        piece: usize,
        spot: Spot,
        turn: Option<u8>,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        self.stored.edit(observer, |jigsaw| jigsaw.place(piece, spot, turn, Lift::Allow, observer))
    }

    /// See [`Jigsaw::reject`].
    pub fn reject(
        &mut self,
        piece: usize,
        other: usize,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        self.stored.edit(observer, |jigsaw| jigsaw.reject(piece, other, Lift::Allow, observer))
    }

    /// See [`Jigsaw::undo`].
    pub fn undo(&mut self, observer: &dyn Observer) -> Result<Decision, ProjectError> {
        self.stored.edit(observer, |jigsaw| jigsaw.undo(Lift::Allow, observer))
    }

    /// See [`Jigsaw::set_view`].
    pub fn set_view(&mut self, view: View, observer: &dyn Observer) -> Result<(), ProjectError> {
        self.stored.edit(observer, |jigsaw| {
            jigsaw.set_view(view);
            Ok(())
        })
    }

    /// See [`Jigsaw::set_built`].
    pub fn set_built(
        &mut self,
        pieces: &[usize],
        built: bool,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        self.stored.edit(observer, |jigsaw| jigsaw.set_built(pieces, built))
    }
}

fn replaceable(folder: &Path, replace: bool) -> Result<Option<Jigsaw>, ProjectError> {
    match occupant(folder)? {
        Some(_) if !replace => Err(ProjectError::AlreadyExists(folder.to_owned())),
        occupant => Ok(occupant),
    }
}
