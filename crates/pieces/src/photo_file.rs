//! Image files as they are handed in, and why some are left out.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use unpuzzle_vision::{LoadError, read_file};

/// An image file that is handed in. A PDF or TIFF file counts as one photo for each page.
#[derive(Clone, Debug)]
pub struct PhotoFile {
    name: String,
    contents: Contents,
}

#[derive(Clone, Debug)]
enum Contents {
    At(PathBuf),
    InMemory(Vec<u8>),
}

impl PhotoFile {
    /// A file on disk, named by its path. It is read when it is needed, which may be more than
    /// once.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { name: path.to_string_lossy().into_owned(), contents: Contents::At(path) }
    }

    /// A file's bytes. The name is only ever shown, never used as a path.
    pub fn in_memory(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), contents: Contents::InMemory(bytes) }
    }

    /// What results and messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    #[doc(hidden)]
    pub fn path(&self) -> Option<&Path> {
        match &self.contents {
            Contents::At(path) => Some(path),
            Contents::InMemory(_) => None,
        }
    }

    #[doc(hidden)]
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, LoadError> {
        match &self.contents {
            Contents::At(path) => read_file(path).map(Cow::Owned),
            Contents::InMemory(bytes) => Ok(Cow::Borrowed(bytes)),
        }
    }
}

/// A file that was left out, while the others were used.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {reason}")]
#[non_exhaustive]
pub struct Skipped {
    /// The file's name as it was given.
    pub name: String,
    /// Why it was left out.
    pub reason: SkipReason,
}

impl Skipped {
    #[doc(hidden)]
    pub fn new(name: impl Into<String>, reason: SkipReason) -> Self {
        Self { name: name.into(), reason }
    }
}

/// Why a file was left out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SkipReason {
    /// It gave no picture.
    #[error(transparent)]
    Unreadable(LoadError),
    /// It is the photo of this name again, perhaps resized or saved anew.
    #[error("the same photo as {0}, so it is used only once")]
    Duplicate(String),
    /// One page of a file that was traced elsewhere gave no picture, for this reason.
    #[error("{0}")]
    UnreadablePage(String),
}
