//! Why the generator has no puzzle for a request.

use super::variant::Variant;
use crate::Method;
use crate::coach::{Difficulty, Technique};

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Any puzzle that needs the technique is above the level.
    #[error(
        "no {difficulty} puzzle needs {technique}, which is rated {} or more",
        technique.lowest_rating()
    )]
    TechniqueTooHard {
        /// The technique asked for.
        technique: Technique,
        /// The level asked for.
        difficulty: Difficulty,
    },
    /// At this size the coach never takes such a step.
    #[error("{size}x{size} puzzles that need {technique} cannot be made to order")]
    TechniqueUnavailable {
        /// The technique asked for.
        technique: Technique,
        /// The grid's side.
        size: usize,
    },
    /// The relaxation reached no valid grid in the time allowed.
    #[error("the method {0} did not reach a full grid; try another method or a smaller size")]
    NoFullGrid(Method),
    /// The time ran out.
    #[error("no such puzzle turned up in the time allowed (attempts: {attempts})")]
    OutOfTime {
        /// Attempts made.
        attempts: u64,
    },
    /// So many attempts failed that more would hardly help.
    #[error(
        "no such puzzle turned up in {attempts} attempts: at this size it is rare, or does not \
         exist"
    )]
    NotFound {
        /// Attempts made.
        attempts: u64,
    },
    /// The variant is not made at this size.
    #[error(
        "there is no {size}x{size} {variant} to be had: variants go up to 16x16, and windoku \
         needs square boxes"
    )]
    VariantUnavailable {
        /// The variant asked for.
        variant: Variant,
        /// The grid's side.
        size: usize,
    },
}
