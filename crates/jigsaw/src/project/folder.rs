//! A project's life: creating, opening, listing and deleting its folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use unpuzzle_vision::Silent;

use super::error::at;
use super::store::{self, Lock, PROJECT_FILE};
use super::{Jigsaw, PhotoFile, ProjectError, outputs};

/// A [`Jigsaw`] kept in a folder: `project.json`, copies of the photos, and the pictures and guide.
///
/// Every change takes a lock, starts from what is on disk and is saved atomically. So any number of
/// threads and processes may share a folder without losing a decision, and a crash leaves the last
/// saved state whole.
#[derive(Clone, Debug)]
pub struct Project {
    pub(super) folder: PathBuf,
    pub(super) jigsaw: Jigsaw,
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
        Ok(Self { jigsaw: store::load(folder)?, folder: folder.to_owned() })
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
        let _pictures = store::lock(folder, Lock::Pictures, &Silent)?;
        let _project = store::lock(folder, Lock::Project, &Silent)?;
        let old = replaceable(folder, replace)?;
        if old.is_none() {
            // Marks the folder as ours, in case copying is interrupted.
            store::save(folder, &Jigsaw::default())?;
        }
        let old = old.unwrap_or_default();
        store::copy_photos(folder, &mut jigsaw.state.photos, files)?;
        jigsaw.state.revision = old.revision().saturating_add(1);
        store::save(folder, &jigsaw)?;
        store::delete_copies(folder, old.photos(), &jigsaw, files);
        outputs::delete(folder);
        Ok(Self { folder: folder.to_owned(), jigsaw })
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
        let folders =
            store::names_in(parent.as_ref()).into_iter().map(|name| parent.as_ref().join(name));
        let mut listings: Vec<Listing> = folders.filter_map(listing).collect();
        listings.sort_by(|a, b| b.modified.cmp(&a.modified).then_with(|| a.folder.cmp(&b.folder)));
        listings
    }

    /// Deletes the project's files, and then its folder unless something else was put there.
    pub fn delete(self) -> Result<(), ProjectError> {
        Self::delete_at(self.folder)
    }

    /// [`Self::delete`] for a project that need not open: it may be damaged, or of a newer version.
    pub fn delete_at(folder: impl AsRef<Path>) -> Result<(), ProjectError> {
        let folder = folder.as_ref();
        if !folder.join(PROJECT_FILE).is_file() {
            return Err(ProjectError::NotAProject(folder.to_owned()));
        }
        let locks = (
            store::lock(folder, Lock::Pictures, &Silent)?,
            store::lock(folder, Lock::Project, &Silent)?,
        );
        let path = folder.join(PROJECT_FILE);
        fs::remove_file(&path).map_err(at(&path))?;
        outputs::delete(folder);
        store::delete_all_copies(folder);
        drop(locks);
        for folder in [store::photos_folder(folder), folder.to_owned()] {
            for name in store::names_in(&folder).iter().filter(|name| store::is_litter(name)) {
                let _ = fs::remove_file(folder.join(name));
            }
            // Fails, as it should, while the folder holds anything else.
            let _ = fs::remove_dir(folder);
        }
        Ok(())
    }

    /// The project's folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The puzzle as it was when this handle last read or changed it.
    pub fn jigsaw(&self) -> &Jigsaw {
        &self.jigsaw
    }
}

fn replaceable(folder: &Path, replace: bool) -> Result<Option<Jigsaw>, ProjectError> {
    match store::occupant(folder)? {
        Some(_) if !replace => Err(ProjectError::AlreadyExists(folder.to_owned())),
        occupant => Ok(occupant),
    }
}
