//! 9x9 puzzles in bulk. An easy one is solved in less time than it takes to wrap it in a record.

use crate::{Grid, Shape};

/// The digits of a 9x9 grid in reading order, 0 for a blank.
pub(crate) type BareGrid = [u8; 81];

/// The puzzles on some lines of a list, one to a line, with nothing but their givens.
#[derive(Debug, Default)]
pub struct BareGrids {
    pub(crate) first_line: u64,
    pub(crate) digits: Vec<BareGrid>,
}

impl BareGrids {
    /// One of them, counted from 0, and its line.
    pub fn get(&self, index: usize) -> (Grid, u64) {
        let grid = Grid::from_valid_digits(Shape::CLASSIC, self.digits[index]);
        (grid, self.first_line + index as u64)
    }
}
