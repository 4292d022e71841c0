//! Where one project's files are kept, and a place for them in memory.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use unpuzzle_vision::Observer;

/// Holds a [lock](Store::lock) until it is dropped.
pub type Guard = Box<dyn Send>;

/// The files of one project, by relative names such as `project.json` and `photos/ab12.jpg`.
pub trait Store: Send + Sync {
    /// A file's contents, or an error of the kind [`NotFound`](io::ErrorKind::NotFound).
    fn read(&self, name: &str) -> io::Result<Vec<u8>>;

    /// Writes a file so that, whatever interrupts it, it holds either the old contents or the new.
    fn write(&self, name: &str, contents: &[u8]) -> io::Result<()>;

    /// Deletes a file.
    fn remove(&self, name: &str) -> io::Result<()>;

    /// The first `length` bytes of a file, or all of a shorter one.
    fn read_start(&self, name: &str, length: usize) -> io::Result<Vec<u8>> {
        let mut contents = self.read(name)?;
        contents.truncate(length);
        Ok(contents)
    }

    /// Waits until nobody else holds the lock of this name, or fails once the observer cancels.
    /// The default locks nothing, which serves a store with one writer.
    fn lock(&self, _name: &str, _observer: &dyn Observer) -> io::Result<Guard> {
        Ok(Box::new(()))
    }

    /// What messages call a file. The empty name stands for the project itself.
    fn path_of(&self, name: &str) -> PathBuf {
        PathBuf::from(if name.is_empty() { "the store" } else { name })
    }
}

/// A project's files in memory. It has no locks, so make one change at a time.
#[derive(Debug, Default)]
pub struct MemoryStore {
    files: Mutex<BTreeMap<String, Vec<u8>>>,
}

impl MemoryStore {
    /// The names of its files, sorted.
    pub fn names(&self) -> Vec<String> {
        self.files().keys().cloned().collect()
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store for MemoryStore {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.files().get(name).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, name: &str, contents: &[u8]) -> io::Result<()> {
        self.files().insert(name.to_owned(), contents.to_vec());
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.files().remove(name).map(drop).ok_or(io::ErrorKind::NotFound.into())
    }
}
