//! What solving a puzzle with any rules found.

use super::filling::Filling;
use crate::Cell;

/// [`crate::Outcome`] for any frame.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The only solution.
    Unique(Filling),
    /// Two of the solutions.
    Multiple(Filling, Filling),
    /// There is no solution.
    None,
    /// A relaxation of a classic puzzle ended in a valid grid, which need not be the only one.
    Solved {
        /// The grid.
        solution: Filling,
        /// Sweeps made, over all restarts.
        sweeps: u64,
    },
    /// The time, the steps or a relaxation's sweeps ran out.
    GaveUp,
}

impl Outcome {
    /// The answer: the only solution, or a relaxation's valid grid.
    pub fn solution(&self) -> Option<&Filling> {
        match self {
            Self::Unique(solution) | Self::Solved { solution, .. } => Some(solution),
            _ => None,
        }
    }

    /// The cells in which two solutions differ; empty unless there are several.
    pub fn differing_cells(&self) -> Vec<Cell> {
        match self {
            Self::Multiple(first, second) => first.differences(second),
            _ => Vec::new(),
        }
    }

    /// The name in JSON: `unique`, `multiple`, `none`, `solved` or `gave_up`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Unique(_) => "unique",
            Self::Multiple(..) => "multiple",
            Self::None => "none",
            Self::Solved { .. } => "solved",
            Self::GaveUp => "gave_up",
        }
    }
}

impl From<crate::Outcome> for Outcome {
    fn from(outcome: crate::Outcome) -> Self {
        match outcome {
            crate::Outcome::Unique(solution) => Self::Unique(solution.into()),
            crate::Outcome::Multiple(one, other) => Self::Multiple(one.into(), other.into()),
            crate::Outcome::None => Self::None,
            crate::Outcome::Solved { solution, sweeps } => {
                Self::Solved { solution: solution.into(), sweeps }
            }
            crate::Outcome::GaveUp => Self::GaveUp,
        }
    }
}
