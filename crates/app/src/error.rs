//! Why a job was refused or failed, in the one form that every front end shows.

use serde::Serialize;
use unpuzzle_jigsaw::project::ProjectError;
use unpuzzle_sudoku::{self as sudoku, Cell};
use unpuzzle_vision::{Cancelled, EncodeError, LoadError};
use utoipa::ToSchema;

/// The result of a job.
pub type Result<T> = std::result::Result<T, Error>;

/// A refusal or a failure.
#[derive(Debug, Serialize, ToSchema, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    #[serde(skip)]
    kind: ErrorKind,
    /// The reason, in words.
    #[serde(rename = "error")]
    message: String,
    /// The cells to look at, when a Sudoku has no single solution.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    cells: Vec<Cell>,
    /// The numbers of the built pieces that the change would move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    lift: Vec<usize>,
}

/// Whose fault it is, and whether asking again can help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The request is not of the documented form.
    Malformed,
    /// It names something that does not exist.
    NotFound,
    /// There is such an address, but not for this method.
    WrongMethod,
    /// It contradicts the project as it stands.
    Conflict,
    /// The observer stopped the work.
    Cancelled,
    /// The input is past a limit.
    TooLarge,
    /// The request is well formed, but nothing can be done with what it holds.
    Unusable,
    /// The storage failed, or we did.
    Internal,
}

impl ErrorKind {
    /// Its HTTP status, which the page goes by with either engine.
    pub fn status(self) -> u16 {
        match self {
            Self::Malformed => 400,
            Self::NotFound => 404,
            Self::WrongMethod => 405,
            Self::Conflict | Self::Cancelled => 409,
            Self::TooLarge => 413,
            Self::Unusable => 422,
            Self::Internal => 500,
        }
    }

    /// An error of this kind.
    pub fn because(self, reason: impl ToString) -> Error {
        Error { kind: self, message: reason.to_string(), cells: Vec::new(), lift: Vec::new() }
    }
}

impl Error {
    /// Its kind.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The same, with the digits that it names in a puzzle's own symbols.
    pub fn spelled(self, notation: sudoku::format::Notation) -> Self {
        Self { message: notation.respell(&self.message).into_owned(), ..self }
    }

    /// An input of more than `limit` bytes.
    pub fn too_large(limit: usize) -> Self {
        let mebibytes = limit >> 20;
        ErrorKind::TooLarge
            .because(format!("the upload is larger than the limit of {mebibytes} MiB"))
    }

    /// No project has the id that was asked for.
    pub fn no_such_project() -> Self {
        ErrorKind::NotFound.because("there is no such project: it may have been deleted")
    }
}

macro_rules! unusable_input {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                ErrorKind::Unusable.because(error)
            }
        }
    )*};
}

unusable_input!(
    EncodeError,
    LoadError,
    sudoku::Error,
    sudoku::coach::UnknownName,
    sudoku::format::ReadError,
    sudoku::format::Refusal,
    sudoku::variant::Error,
    sudoku::generate::Error,
    sudoku::print::Error
);

impl From<Cancelled> for Error {
    fn from(cancelled: Cancelled) -> Self {
        ErrorKind::Cancelled.because(cancelled)
    }
}

impl From<&sudoku::Diagnosis> for Error {
    fn from(diagnosis: &sudoku::Diagnosis) -> Self {
        Self { cells: diagnosis.cells(), ..ErrorKind::Unusable.because(diagnosis) }
    }
}

impl From<sudoku::coach::Error> for Error {
    fn from(error: sudoku::coach::Error) -> Self {
        error.diagnosis().into()
    }
}

impl From<unpuzzle_sudoku_scan::Error> for Error {
    fn from(error: unpuzzle_sudoku_scan::Error) -> Self {
        match error {
            unpuzzle_sudoku_scan::Error::Cancelled => Cancelled.into(),
            _ => ErrorKind::Unusable.because(error),
        }
    }
}

impl From<ProjectError> for Error {
    fn from(error: ProjectError) -> Self {
        use ProjectError as Project;
        match &error {
            Project::NotAProject(_) | Project::IsMending => Self::no_such_project(),
            Project::NoBox
            | Project::NoSuchPiece(_)
            | Project::NoSuchPhoto(_)
            | Project::NoSuchGroup(_) => ErrorKind::NotFound.because(error),
            Project::WouldMoveBuilt(pieces) => {
                let lift = pieces.iter().map(|piece| piece + 1).collect();
                Self { lift, ..ErrorKind::Conflict.because(error) }
            }
            Project::Refused(_) | Project::NotSolved | Project::NothingToUndo => {
                ErrorKind::Conflict.because(error)
            }
            Project::Cancelled => Cancelled.into(),
            Project::Io { .. } => ErrorKind::Internal.because(error),
            _ => ErrorKind::Unusable.because(error),
        }
    }
}

impl From<unpuzzle_fragments::Error> for Error {
    fn from(error: unpuzzle_fragments::Error) -> Self {
        use unpuzzle_fragments::Error as Mend;
        match error {
            Mend::NotAProject(_) => Self::no_such_project(),
            Mend::NoSuchFragment(_) | Mend::NoSuchPhoto(_) | Mend::NoSuchGroup(_) => {
                ErrorKind::NotFound.because(error)
            }
            Mend::NoSuchJoin(_) | Mend::NotSolved | Mend::NothingToUndo => {
                ErrorKind::Conflict.because(error)
            }
            Mend::Cancelled(cancelled) => cancelled.into(),
            Mend::Io { .. } => ErrorKind::Internal.because(error),
            _ => ErrorKind::Unusable.because(error),
        }
    }
}
