//! The pencil marks that the techniques work on.

use super::barren::Barren;
use super::bits::{CellSet, Mask, cells_of, has, members};
use super::layout::Layout;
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
pub(crate) struct Board<'a> {
    pub layout: &'a Layout,
    /// Whether the puzzle is known to have one solution, which the uniqueness techniques rely on.
    pub unique: bool,
    /// The digit of each cell, from 1, or 0.
    values: Vec<u8>,
    digits: Vec<Mask>,
    places: Vec<Mask>,
    /// For each digit, its cells. Empty unless the grid fits a [`CellSet`].
    spots: Vec<CellSet>,
    /// For each house, the positions that are still empty.
    empty: Vec<Mask>,
    pub barren_digits: Barren,
    pub barren_houses: Barren,
}

impl<'a> Board<'a> {
    /// Marks every digit that the filled cells of a classic grid allow.
    pub fn new(grid: &Grid, unique: bool) -> Self {
        Self::on(Layout::of(grid.shape()), grid.digits(), unique)
    }

    /// Marks in each empty cell every digit that none of its peers holds.
    pub fn on(layout: &'a Layout, values: &[u8], unique: bool) -> Self {
        let (size, houses) = (layout.size, layout.all_houses().len());
        let held = |cell: usize| -> Mask { (1 << values[cell]) >> 1 };
        let mut used = vec![0; houses];
        for (cell, homes) in layout.homes.iter().enumerate() {
            homes.iter().for_each(|home| used[home.house] |= held(cell));
        }
        let mut board = Self {
            layout,
            unique,
            values: values.to_vec(),
            digits: vec![0; values.len()],
            places: vec![0; houses * size],
            spots: Vec::new(),
            empty: vec![0; houses],
            barren_digits: Barren::new(size),
            barren_houses: Barren::new(houses),
        };
        for (cell, homes) in layout.homes.iter().enumerate() {
            if values[cell] != 0 || homes.is_empty() {
                continue;
            }
            let loose = layout.loose_peers[cell].iter().map(|&peer| held(peer));
            let seen = homes.iter().map(|home| used[home.house]).chain(loose);
            let digits = seen.fold(board.all_digits(), |digits, seen| digits & !seen);
            board.digits[cell] = digits;
            for home in homes {
                board.empty[home.house] |= 1 << home.position;
                members(digits).for_each(|digit| {
                    board.places[home.house * size + digit] |= 1 << home.position
                });
            }
        }
        if layout.fits_cell_set() {
            let spots = |digit: usize| {
                let rows = layout.rows().rev();
                rows.fold(0, |cells, row| cells << size | CellSet::from(board.places(row, digit)))
            };
            board.spots = (0..size).map(spots).collect();
        }
        board
    }

    pub fn size(&self) -> usize {
        self.layout.size
    }

    pub fn all_digits(&self) -> Mask {
        (1 << self.size()) - 1
    }

    pub fn is_full(&self) -> bool {
        self.empty[self.layout.boxes()].iter().all(|&positions| positions == 0)
    }

    /// The digit that fills `cell`, counted from 0.
    pub fn value(&self, cell: usize) -> Option<usize> {
        usize::from(self.values[cell]).checked_sub(1)
    }

    /// The digit that fills `cell`, or else its marks.
    pub fn possible(&self, cell: usize) -> Mask {
        self.value(cell).map_or(self.digits[cell], |digit| 1 << digit)
    }

    pub fn empty_among(&self, cells: &[usize]) -> impl Iterator<Item = usize> {
        cells.iter().copied().filter(|&cell| self.values[cell] == 0)
    }

    /// The marks of `digit` in the cells that see every one of `cells`.
    pub fn seeing_all(&self, cells: &[usize], digit: usize) -> impl Iterator<Item = Mark> {
        let peers = cells.first().into_iter().flat_map(|&first| &self.layout.peer_lists[first]);
        peers.map(move |&cell| Mark { cell, digit }).filter(|&mark| {
            self.has(mark) && cells.iter().all(|&cell| self.layout.sees(cell, mark.cell))
        })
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

    /// Whether the mark is gone though its cell is empty and none of its peers holds the digit.
    pub fn was_struck(&self, mark: Mark) -> bool {
        let mut peers = self.layout.peer_lists[mark.cell].iter();
        self.digits[mark.cell] != 0
            && !self.has(mark)
            && peers.all(|&peer| self.value(peer) != Some(mark.digit))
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
        self.spots[digit]
    }

    /// [`Self::cells_with`] for every digit.
    pub fn cells_by_digit(&self) -> &[CellSet] {
        &self.spots
    }

    /// The cells with exactly two marks. The grid must fit a [`CellSet`].
    pub fn two_mark_cells(&self) -> CellSet {
        let tally = |[one, two, more]: [CellSet; 3], &cells: &CellSet| {
            [one | cells, two | (one & cells), more | (two & cells)]
        };
        let [_, two, more] = self.spots.iter().fold([0; 3], tally);
        two & !more
    }

    pub fn remove(&mut self, Mark { cell, digit }: Mark) {
        self.digits[cell] &= !(1 << digit);
        if let Some(spots) = self.spots.get_mut(digit) {
            *spots &= !(1 << cell);
        }
        self.barren_digits.forget(digit);
        for home in &self.layout.homes[cell] {
            self.barren_houses.forget(home.house);
            self.places[home.house * self.layout.size + digit] &= !(1 << home.position);
        }
    }

    pub fn place(&mut self, Mark { cell, digit }: Mark) {
        let layout = self.layout;
        self.values[cell] = digit as u8 + 1;
        layout.loose_peers[cell].iter().for_each(|&cell| self.remove(Mark { cell, digit }));
        marks_at(cell, self.digits[cell]).for_each(|mark| self.remove(mark));
        for home in &layout.homes[cell] {
            self.empty[home.house] &= !(1 << home.position);
            layout
                .cells_at(home.house, self.places(home.house, digit))
                .for_each(|cell| self.remove(Mark { cell, digit }));
        }
    }
}
