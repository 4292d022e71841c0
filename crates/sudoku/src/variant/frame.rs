//! Which cells a puzzle has: a square of any side, or the five grids of a Samurai.

use super::error::Error;
use crate::{Cell, Digits, Shape};

/// A [`Shape`] that may also lack boxes (5x5, 7x7) or be a Samurai.
///
/// Cells are numbered row by row over the whole square that holds the puzzle, so a Samurai's
/// numbers include the gaps between its grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    size: u8,
    side: u8,
    boxes: Option<Shape>,
}

impl Frame {
    /// Five 9x9 grids in a square of 21 by 21.
    pub const SAMURAI: Self = Self { size: 9, side: 21, boxes: Some(Shape::CLASSIC) };

    /// One grid of this side, with the usual boxes if it can have any.
    pub fn of_size(size: usize) -> Result<Self, Error> {
        if !(4..=Shape::MAX_SIZE).contains(&size) {
            return Err(Error::Size(size));
        }
        Ok(Self { size: size as u8, side: size as u8, boxes: Shape::of_size(size).ok() })
    }

    /// Five grids of this size that share corner boxes. The size must be 4, 9 or 16.
    pub fn samurai(size: usize) -> Result<Self, Error> {
        if ![4, 9, 16].contains(&size) {
            return Err(Error::rule("layout", "a Samurai's grids must be 4x4, 9x9 or 16x16"));
        }
        Ok(Self { side: (3 * size - 2 * size.isqrt()) as u8, ..Self::of_size(size)? })
    }

    /// The largest digit, which is the side of one grid.
    pub fn size(self) -> usize {
        self.size.into()
    }

    /// Rows, and columns, of the whole puzzle: its size, but 21 for the usual Samurai.
    pub fn side(self) -> usize {
        self.side.into()
    }

    /// The boxes of one grid, unless its size is a prime. A puzzle's regions replace them.
    pub fn boxes(self) -> Option<Shape> {
        self.boxes
    }

    /// The same frame as a classic shape, if it is one.
    pub fn shape(self) -> Option<Shape> {
        self.boxes.filter(|_| !self.is_samurai())
    }

    /// Whether it is five grids.
    pub fn is_samurai(self) -> bool {
        self.side != self.size
    }

    /// Every digit.
    pub fn digits(self) -> Digits {
        Digits::up_to(self.size())
    }

    /// The length of a list with an item for each cell, a Samurai's gaps included.
    pub fn cell_count(self) -> usize {
        self.side() * self.side()
    }

    /// The top left cell of each grid, in reading order.
    pub fn grids(self) -> impl Iterator<Item = Cell> + Clone {
        let far = self.side() - self.size();
        let corners = [(0, 0), (0, far), (far / 2, far / 2), (far, 0), (far, far)];
        let grids = if self.is_samurai() { corners.len() } else { 1 };
        corners.into_iter().take(grids).map(|(row, col)| Cell::new(row, col))
    }

    /// Whether the cell lies in a grid.
    pub fn contains(self, cell: Cell) -> bool {
        let within = |at: usize, start: usize| (start..start + self.size()).contains(&at);
        self.grids().any(|grid| within(cell.row(), grid.row()) && within(cell.col(), grid.col()))
    }

    /// The cell's number in reading order, from 0.
    pub fn index_of(self, cell: Cell) -> usize {
        cell.row() * self.side() + cell.col()
    }

    /// The cell with this number in reading order.
    pub fn cell_at(self, index: usize) -> Cell {
        Cell::new(index / self.side(), index % self.side())
    }

    /// Every cell that lies in a grid, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let row = move |row| (0..self.side()).map(move |col| Cell::new(row, col));
        (0..self.side()).flat_map(row).filter(move |&cell| self.contains(cell))
    }

    /// The cell that lies so many rows down and columns to the right, if there is one.
    pub(crate) fn step(self, from: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let (row, col) =
            (from.row().checked_add_signed(down)?, from.col().checked_add_signed(right)?);
        Some(Cell::new(row, col)).filter(|&cell| self.contains(cell))
    }

    /// Every pair of cells that one of these steps leads between.
    pub(crate) fn pairs(self, steps: &[(isize, isize)]) -> impl Iterator<Item = [Cell; 2]> {
        self.cells().flat_map(move |from| {
            steps.iter().filter_map(move |&step| Some([from, self.step(from, step)?]))
        })
    }
}

impl From<Shape> for Frame {
    fn from(shape: Shape) -> Self {
        Self { size: shape.size() as u8, side: shape.size() as u8, boxes: Some(shape) }
    }
}
