//! Groups of cells with words to them, for puzzles with any rules.

use std::fmt;

use serde::Serialize;

use crate::Cell;

/// A named group of cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Area {
    /// What texts call it: `box 5`.
    pub name: String,
    /// The cells, in reading order.
    pub cells: Vec<Cell>,
}

/// Digits that break a rule outright: a [`Clash`](crate::Clash) for any rule. It prints as its
/// text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Breach {
    /// The cells that hold them, in reading order.
    pub cells: Vec<Cell>,
    /// What is wrong: `r1c1 and r4c4 both hold 1 in the falling diagonal`.
    pub text: String,
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
