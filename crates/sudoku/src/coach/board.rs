//! The pencil marks that the techniques work on.

use super::bits::{CellSet, Mask, cell_set, cells_of, count, has, members};
use super::layout::{Home, Layout};
use crate::Grid;

/// A digit that a cell may hold. Both are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mark {
    pub cell: usize,
    pub digit: usize,
}

/// The marks of one digit in some cells.
pub(crate) fn marks_in(cells: CellSet, digit: usize) -> impl Iterator<Item = Mark> {
    cells_of(cells).map(move |cell| Mark { cell, digit })
}

/// The marks of some digits in one cell.
pub(crate) fn marks_at(cell: usize, digits: Mask) -> impl Iterator<Item = Mark> {
    members(digits).map(move |digit| Mark { cell, digit })
}

/// The marks, indexed both by cell and by house and digit. A filled cell has none.
#[derive(Clone)]
pub(crate) struct Board {
    pub layout: &'static Layout,
    /// Whether the puzzle is known to have one solution, which the uniqueness techniques rely on.
    pub unique: bool,
    digits: Vec<Mask>,
    places: Vec<Mask>,
    /// For each house, the positions that are still empty.
    empty: Vec<Mask>,
}

impl Board {
    /// Marks every digit that the filled cells allow.
    pub fn new(grid: &Grid, unique: bool) -> Self {
        let (layout, values) = (Layout::of(grid.shape()), grid.digits());
        let (size, houses) = (layout.size, layout.all_houses().len());
        let mut used = vec![0; houses];
        for (homes, &value) in layout.homes.iter().zip(values) {
            homes.iter().for_each(|home| used[home.house] |= (1 << value) >> 1);
        }
        let mut board = Self {
            layout,
            unique,
            digits: vec![0; size * size],
            places: vec![0; houses * size],
            empty: vec![0; houses],
        };
        for (cell, homes) in layout.homes.iter().enumerate().filter(|&(cell, _)| values[cell] == 0)
        {
            let digits =
                homes.iter().fold((1 << size) - 1, |digits: Mask, home| digits & !used[home.house]);
            board.digits[cell] = digits;
            for home in homes {
                board.empty[home.house] |= 1 << home.position;
                members(digits).for_each(|digit| {
                    board.places[home.house * size + digit] |= 1 << home.position
                });
            }
        }
        board
    }

    pub fn size(&self) -> usize {
        self.layout.size
    }

    pub fn is_full(&self) -> bool {
        self.empty[self.layout.boxes()].iter().all(|&positions| positions == 0)
    }

    /// The digits that `cell` may hold.
    pub fn digits(&self, cell: usize) -> Mask {
        self.digits[cell]
    }

    /// The positions in `house` where `digit` may go.
    pub fn places(&self, house: usize, digit: usize) -> Mask {
        self.places[house * self.size() + digit]
    }

    /// [`Self::places`] for every digit.
    pub fn places_by_digit(&self, house: usize) -> &[Mask] {
        &self.places[house * self.size()..][..self.size()]
    }

    pub fn empty_positions(&self, house: usize) -> Mask {
        self.empty[house]
    }

    pub fn has(&self, mark: Mark) -> bool {
        has(self.digits[mark.cell], mark.digit)
    }

    /// Whether the mark is gone though its cell is empty and none of its houses holds the digit.
    pub fn was_struck(&self, mark: Mark) -> bool {
        let is_unplaced = |home: &Home| self.places(home.house, mark.digit) != 0;
        self.digits[mark.cell] != 0
            && !self.has(mark)
            && self.layout.homes[mark.cell].iter().all(is_unplaced)
    }

    /// The marks of the same digit in the other cells of the mark's houses. Some come twice.
    pub fn rivals(&self, mark: Mark) -> impl Iterator<Item = Mark> {
        let homes = self.layout.homes[mark.cell].iter();
        homes.flat_map(move |home| self.marks_along(home.house, !(1 << home.position), mark.digit))
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.digits.len()).filter(|&cell| self.digits[cell] != 0)
    }

    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        self.empty_cells().flat_map(|cell| marks_at(cell, self.digits[cell]))
    }

    /// The marks of `digit` at some positions of `house`.
    pub fn marks_along(
        &self,
        house: usize,
        positions: Mask,
        digit: usize,
    ) -> impl Iterator<Item = Mark> + Clone {
        self.layout
            .cells_at(house, positions & self.places(house, digit))
            .map(move |cell| Mark { cell, digit })
    }

    /// The cells that may hold `digit`. The grid must fit a [`CellSet`].
    pub fn cells_with(&self, digit: usize) -> CellSet {
        let rows = self.layout.rows().rev();
        rows.fold(0, |cells, row| cells << self.size() | CellSet::from(self.places(row, digit)))
    }

    /// The cells with exactly two marks. The grid must fit a [`CellSet`].
    pub fn two_mark_cells(&self) -> CellSet {
        cell_set((0..self.digits.len()).filter(|&cell| count(self.digits[cell]) == 2))
    }

    pub fn remove(&mut self, Mark { cell, digit }: Mark) {
        self.digits[cell] &= !(1 << digit);
        for home in &self.layout.homes[cell] {
            self.places[home.house * self.layout.size + digit] &= !(1 << home.position);
        }
    }

    pub fn place(&mut self, Mark { cell, digit }: Mark) {
        let layout = self.layout;
        marks_at(cell, self.digits[cell]).for_each(|mark| self.remove(mark));
        for home in &layout.homes[cell] {
            self.empty[home.house] &= !(1 << home.position);
            layout
                .cells_at(home.house, self.places(home.house, digit))
                .for_each(|cell| self.remove(Mark { cell, digit }));
        }
    }
}
