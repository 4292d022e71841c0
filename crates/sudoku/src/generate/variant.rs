//! The kinds of Sudoku beyond the classic one that can be made to order.

use std::fmt;
use std::str::FromStr;

use crate::Shape;
use crate::coach::{Technique, UnknownName};

/// A kind of Sudoku. It prints as, and parses from, its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Cages with sums cover the grid, and no digit is given.
    Killer,
    /// Irregular regions replace the boxes.
    Jigsaw,
    /// Both diagonals hold each digit once.
    X,
    /// Four more boxes, in a 9x9 grid, hold each digit once.
    Windoku,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Self] = &[Self::Killer, Self::Jigsaw, Self::X, Self::Windoku];

    /// The name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Killer => "killer",
            Self::Jigsaw => "jigsaw",
            Self::X => "x",
            Self::Windoku => "windoku",
        }
    }

    /// Whether it can be made in this shape: up to 16x16, and Windoku with square boxes.
    pub fn fits(self, shape: Shape) -> bool {
        shape.size() <= 16 && (self != Self::Windoku || shape.box_rows() == shape.box_cols())
    }

    /// Whether the technique applies to this variant, if that is not the same as for classic
    /// puzzles.
    pub(super) fn allows(self, technique: Technique) -> Option<bool> {
        use Technique::*;
        match technique {
            UniqueRectangle | UniqueLoop | Bug | Clue => Some(false),
            CommonPeer => Some(true),
            Leftovers => Some(matches!(self, Self::Jigsaw | Self::Windoku)),
            _ if Technique::FOR_RULES.contains(&technique) => Some(self == Self::Killer),
            _ => None,
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Variant {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::look_up("variant", Self::ALL, name)
    }
}
