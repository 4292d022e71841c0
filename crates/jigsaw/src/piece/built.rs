//! A piece's place among those that it was already joined to when it was photographed.

use serde::{Deserialize, Serialize};

/// Row and column.
pub type Cell = (i32, i32);

/// The next cell up, to the right, down or to the left, for directions from 0.
pub fn beside((row, col): Cell, direction: usize) -> Cell {
    [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)][direction % 4]
}

/// Side 0 of such a piece faces the row before its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Built {
    /// Counts the built areas of the piece's photo, the largest first.
    pub area: usize,
    pub cell: Cell,
    /// The sides whose shape is not known: those against a neighbour, and open ones that could not
    /// be traced. The outline runs straight along them.
    pub hidden: [bool; 4],
}

impl Built {
    /// Whether cells can be counted on from this one without overflow.
    pub fn is_plausible(&self) -> bool {
        [self.cell.0, self.cell.1].iter().all(|&at| i16::try_from(at).is_ok())
    }
}
