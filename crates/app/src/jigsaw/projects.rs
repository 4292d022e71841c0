//! A user's projects: listing, making, opening and deleting them. The storage alone holds their
//! state, so any number of front ends can share it.

use std::sync::Arc;

use unpuzzle_jigsaw::pictures::Album;
use unpuzzle_jigsaw::project::StoredJigsaw;
use unpuzzle_vision::Observer;

use super::albums::Albums;
use super::records::Listed;
use super::storage::{Entry, Storage};
use crate::error::Result;

/// The bits of a seed that go into an id: 12 hexadecimal digits, too many to repeat by chance.
const ID_BITS: u64 = (1 << 48) - 1;

/// The projects in a [`Storage`].
pub struct Projects {
    storage: Box<dyn Storage>,
    albums: Albums,
}

impl Projects {
    /// Touches nothing yet.
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self { storage: Box::new(storage), albums: Albums::default() }
    }

    /// Where they are kept.
    pub fn storage(&self) -> &dyn Storage {
        &*self.storage
    }

    /// Every project, the last saved first. One that cannot be read is listed with the reason.
    pub fn list(&self) -> Vec<Listed> {
        let overview = |id: &str| Ok(StoredJigsaw::overview(&*self.storage.open(id)?)?);
        let listed = |entry: Entry| Listed::new(overview(&entry.id), entry);
        self.storage.list().into_iter().map(listed).collect()
    }

    /// An id that is as random as `seed`.
    pub fn new_id(seed: u64) -> String {
        format!("jigsaw-{:012x}", seed & ID_BITS)
    }

    /// Starts a project with no photos.
    pub fn create(&self, id: &str) -> Result<StoredJigsaw> {
        Ok(StoredJigsaw::create(self.storage.create(id)?)?)
    }

    /// The project as it is saved.
    pub fn open(&self, id: &str) -> Result<StoredJigsaw> {
        Ok(StoredJigsaw::open(self.storage.open(id)?)?)
    }

    /// What the pictures need of the project's photos.
    pub fn album(
        &self,
        id: &str,
        stored: &StoredJigsaw,
        observer: &dyn Observer,
    ) -> Result<Arc<Album>> {
        self.albums.of(id, stored, observer)
    }
}
