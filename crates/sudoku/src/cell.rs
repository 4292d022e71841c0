//! Cells, digits in cells, and houses, with their names.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::symbol_of_digit;

/// A place in a grid. Its name counts from 1 (`r3c4`); its row and column count from 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    row: u8,
    col: u8,
}

impl Cell {
    /// The cell in this row and column, counted from 0.
    pub fn new(row: usize, col: usize) -> Self {
        // Saturating keeps an absurd coordinate outside every grid.
        Self { row: row.min(255) as u8, col: col.min(255) as u8 }
    }

    /// The row, counted from 0.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column, counted from 0.
    pub fn col(self) -> usize {
        self.col.into()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.col() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A digit in a cell, written `r3c4=7`. Digit 0, written `r3c4=.`, stands for an empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Placement {
    /// The cell.
    pub cell: Cell,
    /// The digit, or 0.
    pub digit: u8,
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.cell, symbol_of_digit(self.digit))
    }
}

impl Serialize for Placement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A group of cells that holds each digit once. Numbers count from 0, boxes in reading order; the
/// name counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum House {
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
    /// A box.
    Box(usize),
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {}", row + 1),
            Self::Column(col) => write!(f, "column {}", col + 1),
            Self::Box(number) => write!(f, "box {}", number + 1),
        }
    }
}

/// The cells, each once, in reading order.
pub(crate) fn in_order(cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
