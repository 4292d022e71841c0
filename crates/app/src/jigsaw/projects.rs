//! A user's projects: listing, making, opening and deleting them. The storage alone holds their
//! state, so any number of front ends can share it.

use std::sync::Arc;

use unpuzzle_fragments::{self as fragments, holds_mending};
use unpuzzle_jigsaw::pictures::Album;
use unpuzzle_jigsaw::project::{Store, StoredJigsaw};
use unpuzzle_vision::Observer;

use super::albums::Albums;
use super::records::{Listed, ListedMending, Listing};
use super::storage::{Entry, Storage};
use crate::error::{Error, Result};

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

    /// Every jigsaw, the last saved first. One that cannot be read is listed with the reason.
    pub fn list(&self) -> Vec<Listed> {
        let listed = |(entry, store): (Entry, Arc<dyn Store>)| {
            let overview = StoredJigsaw::overview(&*store).map_err(Error::from);
            Listed { entry: Listing::new(entry, &overview), overview: overview.ok() }
        };
        self.stores().filter(|(_, store)| !holds_mending(&**store)).map(listed).collect()
    }

    /// The same for mendings.
    pub fn list_mendings(&self) -> Vec<ListedMending> {
        let listed = |(entry, store): (Entry, Arc<dyn Store>)| {
            let overview = fragments::Project::overview(&*store).map_err(Error::from);
            ListedMending { entry: Listing::new(entry, &overview), overview: overview.ok() }
        };
        self.stores().filter(|(_, store)| holds_mending(&**store)).map(listed).collect()
    }

    /// One that cannot be opened has been deleted since it was listed.
    fn stores(&self) -> impl Iterator<Item = (Entry, Arc<dyn Store>)> {
        let with_store = |entry: Entry| self.storage.open(&entry.id).ok().map(|it| (entry, it));
        self.storage.list().into_iter().filter_map(with_store)
    }

    /// An id that is as random as `seed`.
    pub fn new_id(seed: u64) -> String {
        format!("jigsaw-{:012x}", seed & ID_BITS)
    }

    /// The same for a mending.
    pub fn new_mending_id(seed: u64) -> String {
        format!("mend-{:012x}", seed & ID_BITS)
    }

    /// The mending as it is saved.
    pub fn open_mending(&self, id: &str) -> Result<fragments::Project> {
        Ok(fragments::Project::open(self.storage.open(id)?)?)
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
