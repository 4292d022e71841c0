//! What can go wrong with a project.

use std::io;
use std::path::{Path, PathBuf};

use unpuzzle_vision::{Cancelled, EncodeError, LoadError};

use super::limits::{FORMAT_VERSION, MAX_PHOTOS, MAX_PIECES};
use super::names::GroupName;
use crate::decision::Contradiction;

/// Why a project could not be read, changed or drawn. A change that fails leaves the project as it
/// was.
///
/// Messages count pieces and photos from 1, as people do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProjectError {
    /// A file or folder could not be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The system's words.
        cause: io::Error,
    },
    /// The folder holds no `project.json`.
    #[error("{} is not a jigsaw project: it has no project.json", .0.display())]
    NotAProject(PathBuf),
    /// The project is one of `unpuzzle mend`.
    #[error("this project is not a jigsaw in rows and columns: use `unpuzzle mend` on it")]
    IsMending,
    /// The folder holds files that are not a project's.
    #[error(
        "{} holds other files and is never overwritten: choose a new or empty folder",
        .0.display()
    )]
    FolderInUse(PathBuf),
    /// The folder already holds a project.
    #[error("{} already holds a jigsaw project", .0.display())]
    AlreadyExists(PathBuf),
    /// A photo is one of the files that the project writes.
    #[error(
        "{} would be overwritten by this project's pictures: move it out of the folder first",
        .0.display()
    )]
    InputIsOutput(PathBuf),
    /// The project was saved by a later release, in this format version.
    #[error(
        "project.json has format version {0}, and this release reads up to {FORMAT_VERSION}: open \
         it with a newer unpuzzle"
    )]
    NewerVersion(u64),
    /// `project.json` does not describe a puzzle.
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
    /// A photo is no longer the one that the pieces were found in.
    #[error("photo {0} has changed since its pieces were found")]
    PhotoChanged(String),
    /// More than [`MAX_PHOTOS`].
    #[error("a jigsaw can have at most {MAX_PHOTOS} photos")]
    TooManyPhotos,
    /// More than [`MAX_PIECES`].
    #[error("a jigsaw can have at most {MAX_PIECES} pieces")]
    TooManyPieces,
    /// The index is past the last piece, or the piece was removed.
    #[error("there is no piece {}", .0.saturating_add(1))]
    NoSuchPiece(usize),
    /// The index is past the last photo, or the photo was removed.
    #[error("there is no photo {}", .0.saturating_add(1))]
    NoSuchPhoto(usize),
    /// The index is past the last group.
    #[error("there is no group {}", GroupName(*.0))]
    NoSuchGroup(usize),
    /// The jigsaw has no picture of its box.
    #[error("there is no picture of the box")]
    NoBox,
    /// The pieces have not been assembled yet.
    #[error("the puzzle has not been solved yet")]
    NotSolved,
    /// No decision is left.
    #[error("there is no decision to undo")]
    NothingToUndo,
    /// The decision contradicts the puzzle or an earlier decision.
    #[error(transparent)]
    Refused(#[from] Contradiction),
    /// The change would move these built pieces, and [`Lift::Refuse`](crate::project::Lift) was
    /// given. They are indices.
    #[error("that would move built pieces: {}", numbered(.0))]
    WouldMoveBuilt(Vec<usize>),
    /// The project's own copy of the photo with this name is gone.
    #[error("the project's copy of photo {0} is missing from its photos folder: add it again")]
    CopyMissing(String),
    /// A picture could not be encoded.
    #[error(transparent)]
    Encode(#[from] EncodeError),
    /// The observer stopped the work.
    #[error("cancelled")]
    Cancelled,
}

impl From<Cancelled> for ProjectError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

fn numbered(pieces: &[usize]) -> String {
    pieces.iter().map(|piece| (piece + 1).to_string()).collect::<Vec<_>>().join(", ")
}

/// Names the path in an error of the file system, for use with `map_err`.
pub fn at(path: &Path) -> impl FnOnce(io::Error) -> ProjectError + '_ {
    |cause| ProjectError::Io { path: path.to_owned(), cause }
}
