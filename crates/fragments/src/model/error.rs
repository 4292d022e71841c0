//! Why mending could not go on. Fragments that do not fit are a result, not an error.

use std::io;
use std::path::{Path, PathBuf};

use unpuzzle_vision::{Cancelled, LoadError};

use super::kind::Kind;

/// The most photos in one project. Each may be a single tile.
pub const MAX_PHOTOS: usize = Kind::Tiles.limit();

/// Why a project could not be read, changed or drawn. A change that fails leaves it as it was.
///
/// Variants hold indices, and their messages count from 1, as people do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or folder could not be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The system's words.
        cause: io::Error,
    },
    /// The folder holds no `project.json`, or that of a jigsaw.
    #[error("{} is not a project of `unpuzzle mend`", .0.display())]
    NotAProject(PathBuf),
    /// The folder holds files that are not such a project's.
    #[error(
        "{} holds other files and is never overwritten: choose a new or empty folder",
        .0.display()
    )]
    FolderInUse(PathBuf),
    /// The folder already holds a project.
    #[error("{} already holds a project", .0.display())]
    AlreadyExists(PathBuf),
    /// A photo is one of the files that the project writes.
    #[error(
        "{} would be overwritten by this project's pictures: move it out of the folder first",
        .0.display()
    )]
    InputIsOutput(PathBuf),
    /// The project was saved by a later release, in this format version.
    #[error("project.json has format version {0}: open it with a newer unpuzzle")]
    NewerVersion(u64),
    /// `project.json` does not describe a project.
    #[error("project.json is damaged: {0}")]
    Damaged(String),
    /// A photo that the project needs cannot be read.
    #[error("photo {name}: {cause}")]
    #[non_exhaustive]
    Photo {
        /// The photo's name.
        name: String,
        /// Why it cannot be read.
        cause: LoadError,
    },
    /// The photo of this name is gone, or is no longer the one that was added.
    #[error("photo {0} is missing or has changed: add it again")]
    PhotoChanged(String),
    /// More than [`MAX_PHOTOS`].
    #[error("a project can have at most {MAX_PHOTOS} photos")]
    TooManyPhotos,
    /// More fragments than the kind's [limit](Kind::limit).
    #[error("at most {} {}s can be mended at once", .0.limit(), .0.noun())]
    TooMany(Kind),
    /// The index is past the last fragment.
    #[error("there is no fragment {}", .0.saturating_add(1))]
    NoSuchFragment(usize),
    /// The index is past the last photo.
    #[error("there is no photo {}", .0.saturating_add(1))]
    NoSuchPhoto(usize),
    /// The index is past the last group.
    #[error("there is no part {}", .0.saturating_add(1))]
    NoSuchGroup(usize),
    /// No way is known in which these two might join.
    #[error("{} and {} are not among each other's candidates", .0[0] + 1, .0[1] + 1)]
    NoSuchJoin([usize; 2]),
    /// A decision names the same fragment twice.
    #[error("name two different fragments")]
    SameFragment,
    /// The fragments have not been put together yet.
    #[error("nothing has been mended yet")]
    NotSolved,
    /// No decision is left.
    #[error("there is no decision to undo")]
    NothingToUndo,
    /// A picture could not be encoded.
    #[error("the picture cannot be saved: {0}")]
    Encode(String),
    /// The observer stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Error {
    /// Names the path in an error of the file system, for use with `map_err`.
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self + '_ {
        |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn encoding(cause: impl ToString) -> Self {
        Self::Encode(cause.to_string())
    }
}
