//! Projects as folders of one data folder, the same as those that the command line writes.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use unpuzzle_app::jigsaw::{Entry, Storage};
use unpuzzle_app::{Error, ErrorKind, Result};
use unpuzzle_jigsaw::project::{FolderStore, Listing, Project, Store};

pub struct Folders(pub PathBuf);

impl Folders {
    /// A project's id is its folder's name, and nothing that could lead elsewhere.
    fn folder_of(&self, id: &str) -> Result<PathBuf> {
        let first = Path::new(id).components().next();
        let is_name = matches!(first, Some(Component::Normal(name)) if name == id);
        let named = Some(self.0.join(id)).filter(|folder| is_name && folder.is_dir());
        // A name that is not UTF-8 is known only by how it is listed.
        let listed = || {
            let mut folders = Project::list(&self.0).into_iter().map(|listing| listing.folder);
            folders.find(|folder| id_of(folder) == id)
        };
        named.or_else(listed).ok_or_else(Error::no_such_project)
    }
}

/// The folder's name, with any bytes that are not UTF-8 spelt out, so that no two ids are equal.
fn id_of(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    let spelt = |chunk: std::str::Utf8Chunk| {
        let bytes = chunk.invalid().iter().map(|byte| format!("~{byte:02X}"));
        chunk.valid().to_owned() + &bytes.collect::<String>()
    };
    name.utf8_chunks().map(spelt).collect()
}

impl Storage for Folders {
    fn list(&self) -> Vec<Entry> {
        let entry = |listing: &Listing| Entry {
            id: id_of(&listing.folder),
            modified: listing.modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs(),
        };
        Project::list(&self.0).iter().map(entry).collect()
    }

    fn create(&self, id: &str) -> Result<Arc<dyn Store>> {
        let folder = self.0.join(id);
        let made = fs::create_dir_all(&self.0).and_then(|()| fs::create_dir(&folder));
        let fault = |cause| format!("cannot make the folder {}: {cause}", folder.display());
        made.map_err(|cause| ErrorKind::Internal.because(fault(cause)))?;
        Ok(Arc::new(FolderStore::new(folder)))
    }

    fn open(&self, id: &str) -> Result<Arc<dyn Store>> {
        Ok(Arc::new(FolderStore::new(self.folder_of(id)?)))
    }

    fn delete(&self, id: &str) -> Result<()> {
        Ok(Project::delete_at(self.folder_of(id)?)?)
    }
}
