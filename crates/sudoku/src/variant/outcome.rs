//! What solving a puzzle with any rules found.

use super::filling::Filling;
use crate::solve::outcome;

outcome! {
    /// [`crate::Outcome`] for any frame.
    Filling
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
