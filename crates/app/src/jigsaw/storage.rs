//! Where a user's projects are kept: folders for the server, a database for the browser, or memory.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use unpuzzle_jigsaw::project::{MemoryStore, Store};

use crate::error::{Error, ErrorKind, Result};

/// A collection of projects. Ids come from users, so an implementation must not trust them.
pub trait Storage: Send + Sync {
    /// Every project, the last saved first.
    fn list(&self) -> Vec<Entry>;

    /// Makes room for a new project's files.
    fn create(&self, id: &str) -> Result<Arc<dyn Store>>;

    /// A project's files, or [`Error::no_such_project`].
    fn open(&self, id: &str) -> Result<Arc<dyn Store>>;

    /// Deletes a project, which need not be readable.
    fn delete(&self, id: &str) -> Result<()>;
}

/// One project in a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// What it is opened by.
    pub id: String,
    /// When it was last saved, in seconds since 1970; 0 if that is not known.
    pub modified: u64,
}

/// Projects that last as long as this value does.
#[derive(Default)]
pub struct MemoryStorage {
    stores: Mutex<BTreeMap<String, Arc<MemoryStore>>>,
}

impl MemoryStorage {
    fn stores(&self) -> MutexGuard<'_, BTreeMap<String, Arc<MemoryStore>>> {
        self.stores.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for MemoryStorage {
    fn list(&self) -> Vec<Entry> {
        self.stores().keys().map(|id| Entry { id: id.clone(), modified: 0 }).collect()
    }

    fn create(&self, id: &str) -> Result<Arc<dyn Store>> {
        let mut stores = self.stores();
        if stores.contains_key(id) {
            return Err(ErrorKind::Conflict.because(format!("there is a project {id} already")));
        }
        Ok(stores.entry(id.to_owned()).or_default().clone())
    }

    fn open(&self, id: &str) -> Result<Arc<dyn Store>> {
        Ok(self.stores().get(id).ok_or_else(Error::no_such_project)?.clone())
    }

    fn delete(&self, id: &str) -> Result<()> {
        self.stores().remove(id).map(drop).ok_or_else(Error::no_such_project)
    }
}
