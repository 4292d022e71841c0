//! Why rules, or a puzzle with rules, could not be made.

/// Why a frame, a filling or a [`Sudoku`](super::Sudoku) could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A cell, digit or shape that no Sudoku could have.
    #[error(transparent)]
    Grid(#[from] crate::Error),
    /// The side is out of range.
    #[error("there is no {0}x{0} Sudoku: the side must be from 4 to 25")]
    Size(usize),
    /// The cells marked `-` are not those between a Samurai's five grids.
    #[error("'-' must stand in exactly the cells that lie outside a Samurai's five grids")]
    Outline,
    /// A rule is written wrongly, or does not fit the grid.
    #[error("{field}: {problem}")]
    Rule {
        /// The rule's field in JSON.
        field: &'static str,
        /// What is wrong with it.
        problem: String,
    },
}

impl Error {
    pub(super) fn rule(field: &'static str, problem: impl Into<String>) -> Self {
        Self::Rule { field, problem: problem.into() }
    }
}
