//! Which cells a classic grid has, and which houses they form.

use crate::{Cell, Digits, Error, House};

/// The geometry of a grid: the rows and columns of one box, whose product is the grid's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_cols: u8,
}

impl Shape {
    /// The 9x9 grid.
    pub const CLASSIC: Self = Self { box_rows: 3, box_cols: 3 };

    /// The side of the largest grid.
    pub const MAX_SIZE: usize = 25;

    /// The grid whose boxes have this many rows and columns.
    pub fn new(box_rows: usize, box_cols: usize) -> Result<Self, Error> {
        if box_rows < 2 || box_cols < 2 || box_rows.saturating_mul(box_cols) > Self::MAX_SIZE {
            return Err(Error::BoxShape(box_rows, box_cols));
        }
        Ok(Self { box_rows: box_rows as u8, box_cols: box_cols as u8 })
    }

    /// The usual grid of this side: boxes as square as they can be, and wider than tall (2x3 for 6,
    /// 3x4 for 12).
    pub fn of_size(size: usize) -> Result<Self, Error> {
        let box_rows = (2..=5).rev().find(|&rows| rows * rows <= size && size.is_multiple_of(rows));
        box_rows.and_then(|rows| Self::new(rows, size / rows).ok()).ok_or(Error::Size(size))
    }

    /// The usual grid with this many cells.
    pub fn of_cell_count(cells: usize) -> Result<Self, Error> {
        let size = cells.isqrt();
        Self::of_size(size).ok().filter(|_| size * size == cells).ok_or(Error::CellCount(cells))
    }

    /// The same grid with its boxes turned a quarter.
    pub fn transposed(self) -> Self {
        Self { box_rows: self.box_cols, box_cols: self.box_rows }
    }

    /// Rows in a box.
    pub fn box_rows(self) -> usize {
        self.box_rows.into()
    }

    /// Columns in a box.
    pub fn box_cols(self) -> usize {
        self.box_cols.into()
    }

    /// The grid's side, which is also its largest digit.
    pub fn size(self) -> usize {
        self.box_rows() * self.box_cols()
    }

    /// Cells in the grid.
    pub fn cell_count(self) -> usize {
        self.size() * self.size()
    }

    /// Every digit of the grid.
    pub fn digits(self) -> Digits {
        Digits::up_to(self.size())
    }

    /// Whether the cell lies inside the grid.
    pub fn contains(self, cell: Cell) -> bool {
        cell.row() < self.size() && cell.col() < self.size()
    }

    /// The cell's number in reading order, from 0.
    pub fn index_of(self, cell: Cell) -> usize {
        cell.row() * self.size() + cell.col()
    }

    /// The cell with this number in reading order.
    pub fn cell_at(self, index: usize) -> Cell {
        Cell::new(index / self.size(), index % self.size())
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.cell_count()).map(move |index| self.cell_at(index))
    }

    /// The number of the cell's box, in reading order from 0.
    pub fn box_of(self, cell: Cell) -> usize {
        cell.row() / self.box_rows() * self.box_rows() + cell.col() / self.box_cols()
    }

    /// The cell's row, column and box.
    pub fn houses_of(self, cell: Cell) -> [House; 3] {
        [House::Row(cell.row()), House::Column(cell.col()), House::Box(self.box_of(cell))]
    }

    /// Every row, then every column, then every box.
    pub fn houses(self) -> impl Iterator<Item = House> + Clone {
        [House::Row, House::Column, House::Box]
            .into_iter()
            .flat_map(move |kind| (0..self.size()).map(kind))
    }

    /// The house's cells, in reading order.
    pub fn cells_in(self, house: House) -> impl Iterator<Item = Cell> + Clone {
        let (rows, cols) = (self.box_rows(), self.box_cols());
        (0..self.size()).map(move |i| match house {
            House::Row(row) => Cell::new(row, i),
            House::Column(col) => Cell::new(i, col),
            House::Box(number) => {
                Cell::new(number / rows * rows + i / cols, number % rows * cols + i % cols)
            }
        })
    }

    /// The other cells that share a house with this one, each once.
    pub fn peers(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let [row, col, own_box] = self.houses_of(cell).map(|house| self.cells_in(house));
        let off_lines =
            own_box.filter(move |other| other.row() != cell.row() && other.col() != cell.col());
        row.chain(col).filter(move |other| *other != cell).chain(off_lines)
    }
}
