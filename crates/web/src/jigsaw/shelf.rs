//! The folder of projects, and the little that is kept in memory about them. The disk alone holds
//! their state.

use std::collections::VecDeque;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use serde::Serialize;
use unpuzzle_jigsaw::pictures::Album;
use unpuzzle_jigsaw::project::{Project, ProjectError};
use unpuzzle_vision::{Observer, Silent};

use crate::error::{ApiError, ApiResult};

/// An album takes a pass over all photos to make, and some tens of megabytes to keep.
const ALBUMS_KEPT: usize = 3;

type AlbumSlot = Arc<Mutex<Option<Arc<Album>>>>;

pub struct Shelf {
    folder: PathBuf,
    /// The last used first.
    albums: Mutex<VecDeque<(PathBuf, AlbumSlot)>>,
    /// The oldest first.
    jobs: Mutex<Vec<(String, Weak<Job>)>>,
}

impl Shelf {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, albums: Mutex::default(), jobs: Mutex::default() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A project's id is its folder's name, and nothing that could lead elsewhere.
    pub fn folder_of(&self, id: &str) -> ApiResult<PathBuf> {
        let is_name = matches!(Path::new(id).components().next(), Some(Component::Normal(name)) if name == id);
        let folder = self.folder.join(id);
        if is_name && folder.is_dir() {
            Ok(folder)
        } else {
            Err(ApiError::from(ProjectError::NotAProject(folder)))
        }
    }

    pub fn open(&self, id: &str) -> ApiResult<Project> {
        Ok(Project::open(self.folder_of(id)?)?)
    }

    /// Requests that come together wait for one pass over the photos.
    pub fn album(&self, project: &Project) -> ApiResult<Arc<Album>> {
        let slot = self.album_slot(project.folder());
        let mut slot = lock(&slot);
        if let Some(album) = slot.as_ref().filter(|album| album.covers(project.jigsaw())) {
            return Ok(album.clone());
        }
        Ok(slot.insert(project.album(&Silent)?.into()).clone())
    }

    fn album_slot(&self, folder: &Path) -> AlbumSlot {
        let mut albums = lock(&self.albums);
        let known = albums
            .iter()
            .position(|(known, _)| known == folder)
            .and_then(|index| albums.remove(index));
        let slot = known.map(|(_, slot)| slot).unwrap_or_default();
        albums.push_front((folder.to_owned(), slot.clone()));
        albums.truncate(ALBUMS_KEPT);
        slot
    }

    /// The job counts as running until it is dropped.
    pub fn start_job(&self, id: &str) -> Arc<Job> {
        let job = Arc::default();
        let mut jobs = lock(&self.jobs);
        jobs.retain(|(_, job)| job.strong_count() > 0);
        jobs.push((id.to_owned(), Arc::downgrade(&job)));
        job
    }

    /// The project's oldest unfinished change. Later ones wait for it.
    pub fn job(&self, id: &str) -> Option<Arc<Job>> {
        lock(&self.jobs)
            .iter()
            .filter(|(project, _)| project == id)
            .find_map(|(_, job)| job.upgrade())
    }
}

/// A change to a project that is under way.
#[derive(Default)]
pub struct Job {
    progress: Mutex<Progress>,
    cancelled: AtomicBool,
}

#[derive(Clone, Default, Serialize)]
pub struct Progress {
    stage: String,
    done: usize,
    /// 0 when it is not known.
    total: usize,
}

impl Job {
    pub fn latest(&self) -> Progress {
        lock(&self.progress).clone()
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl Observer for Job {
    fn progress(&self, stage: &str, done: usize, total: usize) {
        *lock(&self.progress) = Progress { stage: stage.to_owned(), done, total };
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

/// No value here is left half-changed by a panic, so one failed job need not fail the next.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
