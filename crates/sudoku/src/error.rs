//! What can be wrong with a shape, a cell or a grid.

use crate::{Cell, symbol_of_digit};

/// Why a shape, cell, grid or method could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No rectangular boxes tile a grid with this side, or the side is out of range.
    #[error("there is no {0}x{0} Sudoku: the side must be from 4 to 25, and not a prime")]
    Size(usize),
    /// Boxes of these rows and columns are too thin or too large.
    #[error(
        "boxes of {0}x{1} cells are not supported: each side must be 2 or more, with at most \
         25 cells in all"
    )]
    BoxShape(usize, usize),
    /// Boxes of this many cells do not belong in a grid with this side.
    #[error("boxes of {0} cells do not fit a {1}x{1} grid")]
    BoxSize(usize, usize),
    /// This many cells fill no supported grid.
    #[error("{0} cells do not make a Sudoku (a 9x9 grid has 81)")]
    CellCount(usize),
    /// The character is neither a digit nor a blank.
    #[error("{0:?} is not a digit or a blank")]
    Symbol(char),
    /// The digit is larger than the grid's side.
    #[error("{cell} holds {}, which a {size}x{size} grid does not have", symbol_of_digit(*.digit))]
    DigitTooLarge {
        /// Where the digit stands.
        cell: Cell,
        /// The digit.
        digit: u8,
        /// The grid's side.
        size: usize,
    },
    /// The cell lies beyond the last row or column.
    #[error("{cell} is outside a {size}x{size} grid")]
    CellOutside {
        /// The cell.
        cell: Cell,
        /// The grid's side.
        size: usize,
    },
    /// The text does not name a cell.
    #[error("{0:?} is not a cell: write r3c4 for row 3, column 4")]
    CellName(String),
    /// The text does not name a cell and a digit.
    #[error("{0:?} is not a cell with a digit: write r3c4=7, or r3c4=. to empty the cell")]
    Placement(String),
    /// The givens, entries or candidates of one position differ in shape.
    #[error("the givens, entries and candidates must have the same shape")]
    ShapeMismatch,
    /// The text names no solving method.
    #[error("{0:?} is not a solving method")]
    Method(String),
}
