//! What solving and counting give.

use super::search::Search;
use crate::Grid;

/// Declares `Outcome` for one type of digits. A type parameter would do, but programs that name
/// `Outcome::None` alone would then have to give it.
macro_rules! outcome {
    ($(#[$about:meta])* $digits:ty) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Outcome {
            /// The only solution.
            Unique($digits),
            /// Two of the solutions.
            Multiple($digits, $digits),
            /// There is no solution.
            None,
            /// A relaxation ended in a valid grid, which proves nothing about uniqueness.
            Solved {
                /// The grid.
                solution: $digits,
                /// Sweeps made, over all restarts.
                sweeps: u64,
            },
            /// The time, the steps or a relaxation's sweeps ran out.
            GaveUp,
        }

        impl Outcome {
            /// The answer: the only solution, or a relaxation's valid grid.
            pub fn solution(&self) -> Option<&$digits> {
                match self {
                    Self::Unique(solution) | Self::Solved { solution, .. } => Some(solution),
                    _ => None,
                }
            }

            /// The cells in which two solutions differ; empty unless there are several.
            pub fn differing_cells(&self) -> Vec<$crate::Cell> {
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
    };
}
pub(crate) use outcome;

outcome! {
    /// What solving found.
    Grid
}

impl Outcome {
    pub(super) fn of(search: Search) -> Self {
        if search.gave_up() {
            return Self::GaveUp;
        }
        match search.solutions {
            [Some(first), Some(second)] => Self::Multiple(first, second),
            [Some(only), None] => Self::Unique(only),
            [None, _] => Self::None,
        }
    }
}

/// What counting found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// Solutions found, at most the limit.
    pub solutions: u64,
    /// Whether time ran out, which makes `solutions` only a lower bound.
    pub gave_up: bool,
}

impl Count {
    pub(super) fn of(search: &Search) -> Self {
        Self { solutions: search.count, gave_up: search.gave_up() }
    }
}
