//! Why the coach has no answer, and names that it does not know.

use std::fmt::Display;

use crate::Diagnosis;

/// Why the coach has no answer for a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The givens have no solution.
    #[error("{0}")]
    NoSolution(Diagnosis),
    /// The givens have several solutions, so the puzzle has no rating.
    #[error("{0}")]
    SeveralSolutions(Diagnosis),
    /// The time ran out.
    #[error("gave up before finding the answer")]
    GaveUp,
}

impl Error {
    /// What is wrong with the puzzle, with the cells to look at.
    pub fn diagnosis(&self) -> &Diagnosis {
        match self {
            Self::NoSolution(diagnosis) | Self::SeveralSolutions(diagnosis) => diagnosis,
            Self::GaveUp => &Diagnosis::GaveUp,
        }
    }

    /// The name in JSON, as in [`Outcome::status`](crate::Outcome::status): `none`, `multiple` or
    /// `gave_up`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::NoSolution(_) => "none",
            Self::SeveralSolutions(_) => "multiple",
            Self::GaveUp => "gave_up",
        }
    }
}

/// A text that names no technique, difficulty, symmetry or paper. The message lists the names that
/// exist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{given:?} is not a {kind}: choose from {known}")]
pub struct UnknownName {
    kind: &'static str,
    given: String,
    known: String,
}

impl UnknownName {
    /// The value that prints as `name`, but for case, spaces and punctuation.
    pub(crate) fn look_up<T: Copy + Display>(
        kind: &'static str,
        all: &[T],
        name: &str,
    ) -> Result<T, Self> {
        let bare = |text: &str| {
            text.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase()
        };
        all.iter().copied().find(|value| bare(&value.to_string()) == bare(name)).ok_or_else(|| {
            let known: Vec<String> = all
                .iter()
                .map(|value| value.to_string().to_lowercase().replace(' ', "-"))
                .collect();
            Self { kind, given: name.into(), known: known.join(", ") }
        })
    }
}
