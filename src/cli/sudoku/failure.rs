//! Inputs that give no puzzle.

use std::fmt::Display;

use unpuzzle_app::sudoku::picture::NoPuzzle;

use crate::cli::Exit;

/// Why an input, or a part of one, gives no puzzle.
pub struct Failure {
    pub exit: Exit,
    pub message: String,
}

impl Failure {
    pub fn unreadable(cause: impl Display) -> Self {
        Self { exit: Exit::Failed, message: format!("{cause:#}") }
    }

    /// The input was read, but holds no grid.
    pub fn negative(cause: impl Display) -> Self {
        Self { exit: Exit::Negative, message: format!("{cause:#}") }
    }
}

impl From<NoPuzzle> for Failure {
    fn from(cause: NoPuzzle) -> Self {
        match cause {
            NoPuzzle::Unreadable(error) => Self::unreadable(error),
            NoPuzzle::NotFound(error) => Self::negative(error),
        }
    }
}
