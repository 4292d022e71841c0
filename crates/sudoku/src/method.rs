//! The methods of solving, and their names.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// How to solve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Propagation and search, tuned for speed.
    #[default]
    Fast,
    /// Plain depth-first search.
    Backtracking,
    /// Relaxation labeling over cells, rows, columns and boxes at once.
    Relaxation,
    /// Relaxation labeling with cells as objects and digits as labels. It needs many givens.
    RelaxationCells,
    /// Relaxation labeling with boxes as objects, one digit after another. It is meant for
    /// generating full grids.
    RelaxationBoxes,
}

impl Method {
    /// Every method, the default first.
    pub const ALL: &[Self] = &[
        Self::Fast,
        Self::Backtracking,
        Self::Relaxation,
        Self::RelaxationCells,
        Self::RelaxationBoxes,
    ];

    /// The name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Backtracking => "backtracking",
            Self::Relaxation => "relaxation",
            Self::RelaxationCells => "relaxation-cells",
            Self::RelaxationBoxes => "relaxation-boxes",
        }
    }

    /// Whether the method tries every possibility, and so can count and prove uniqueness.
    pub fn is_exhaustive(self) -> bool {
        matches!(self, Self::Fast | Self::Backtracking)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL
            .iter()
            .copied()
            .find(|method| method.name() == name)
            .ok_or_else(|| Error::Method(name.into()))
    }
}
