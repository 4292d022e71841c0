//! A project's files in a folder, with locks that keep threads and processes apart.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use unpuzzle_vision::{MAX_FILE_BYTES, Observer, write_atomically};

use crate::store::{Guard, Store};

/// Locks and unfinished writes start with this.
pub const HIDDEN: &str = ".unpuzzle-";
/// Between tries for a lock: too short for a person to notice.
const LOCK_PAUSE: Duration = Duration::from_millis(10);

/// A project's files in a folder, which must exist.
#[derive(Clone, Debug)]
pub struct FolderStore {
    folder: PathBuf,
}

impl FolderStore {
    /// Touches nothing yet.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }
}

impl Store for FolderStore {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.read_start(name, MAX_FILE_BYTES as usize)
    }

    fn read_start(&self, name: &str, length: usize) -> io::Result<Vec<u8>> {
        let path = self.path_of(name);
        // Opening a pipe of this name would wait for ever.
        let metadata = fs::metadata(&path)?;
        if !metadata.is_file() {
            return Err(io::ErrorKind::NotFound.into());
        }
        let mut contents = Vec::with_capacity(metadata.len().min(length as u64) as usize);
        File::open(path)?.take(length as u64).read_to_end(&mut contents)?;
        Ok(contents)
    }

    fn write(&self, name: &str, contents: &[u8]) -> io::Result<()> {
        if let Some((inner, _)) = name.rsplit_once('/') {
            fs::create_dir_all(self.path_of(inner))?;
        }
        write_atomically(self.path_of(name), contents)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.path_of(name))
    }

    fn lock(&self, name: &str, observer: &dyn Observer) -> io::Result<Guard> {
        let path = self.folder.join(format!("{HIDDEN}{name}.lock"));
        let file = File::options().create(true).append(true).read(true).open(path)?;
        wait_for(|| file.try_lock(), observer)?;
        Ok(Box::new(file))
    }

    fn path_of(&self, name: &str) -> PathBuf {
        if name.is_empty() { self.folder.clone() } else { self.folder.join(name) }
    }
}

/// Only another holder is a reason to wait. Any other failure means that the file system has no
/// locks, as on some network drives, and there one writer at a time still works.
fn wait_for(
    try_lock: impl Fn() -> Result<(), TryLockError>,
    observer: &dyn Observer,
) -> io::Result<()> {
    while matches!(try_lock(), Err(TryLockError::WouldBlock)) {
        observer.check().map_err(io::Error::other)?;
        std::thread::sleep(LOCK_PAUSE);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use unpuzzle_vision::Silent;

    use super::*;

    #[test]
    fn a_file_system_without_locks_can_be_written() {
        const ENOLCK: i32 = 37;
        let no_locks = || Err(TryLockError::Error(io::Error::from_raw_os_error(ENOLCK)));
        assert!(wait_for(no_locks, &Silent).is_ok());
    }
}
