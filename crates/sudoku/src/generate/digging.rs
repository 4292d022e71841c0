//! One attempt at a puzzle: takes givens out of a full grid.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Symmetry;
use super::goal::Goal;
use crate::coach::board::{Board, Mark};
use crate::coach::deduction::Search;
use crate::coach::layout::Layout;
use crate::coach::{Grade, Technique, ladder};
use crate::{Cell, Grid};

/// How often a puzzle that is too hard is eased in different ways. That is cheaper than digging a
/// new one.
const EASINGS: usize = 6;

/// The share of a full grid that can nearly always go without a second solution appearing.
const SAFE_PERCENT: usize = 40;

pub(super) struct Digger<'a> {
    pub solution: &'a Grid,
    pub symmetry: Symmetry,
    pub goal: &'a Goal,
    pub layout: &'a Layout,
    /// Whether some givens have just one solution.
    pub is_unique: &'a dyn Fn(&Grid) -> bool,
    pub search: Search,
}

impl Digger<'_> {
    /// A puzzle that meets the goal, if this attempt finds one.
    pub fn attempt(&self, rng: &mut impl Rng) -> Option<(Grid, Grade)> {
        if self.layout.fits_cell_set() {
            self.by_counting(rng)
        } else {
            self.by_reasoning(&self.order(rng))
        }
    }

    /// One cell of each orbit, shuffled.
    fn order(&self, rng: &mut impl Rng) -> Vec<Cell> {
        let shape = self.solution.shape();
        let leads_orbit =
            |&cell: &Cell| self.symmetry.orbit(cell, shape).all(|other| cell <= other);
        let mut order: Vec<Cell> = shape.cells().filter(leads_orbit).collect();
        order.shuffle(rng);
        order
    }

    /// Removes all that one solution allows.
    pub fn minimal(&self, rng: &mut impl Rng) -> Grid {
        let (order, mut puzzle) = (self.order(rng), self.solution.clone());
        // One count vouches for all of the first removals.
        let (head, tail) = order.split_at(order.len() * SAFE_PERCENT / 100);
        let rest = if self.remove_if(&mut puzzle, head, self.is_unique) { tail } else { &order };
        for &cell in rest {
            self.remove_if(&mut puzzle, &[cell], self.is_unique);
        }
        puzzle
    }

    /// Digs as far as it can, then gives digits back if the solving path is too hard.
    fn by_counting(&self, rng: &mut impl Rng) -> Option<(Grid, Grade)> {
        let puzzle = self.minimal(rng);
        let mut board = Board::on(self.layout, puzzle.digits(), true);
        let walk = self.goal.walk(&mut board, self.search);
        if board.is_full() {
            return self.goal.accepts(&walk).then_some((puzzle, walk.grade));
        }
        (0..EASINGS).find_map(|_| self.ease(puzzle.clone(), board.clone(), rng))
    }

    /// Adds a given wherever the path is stuck, as it is on `board`.
    fn ease(
        &self,
        mut puzzle: Grid,
        mut board: Board,
        rng: &mut impl Rng,
    ) -> Option<(Grid, Grade)> {
        let shape = puzzle.shape();
        while let Some(&stuck) = board.empty_cells().collect::<Vec<_>>().choose(rng) {
            for cell in self.symmetry.orbit(shape.cell_at(stuck), shape) {
                let digit = self.solution.get(cell);
                puzzle.set(cell, digit);
                board.place(Mark { cell: shape.index_of(cell), digit: usize::from(digit) - 1 });
            }
            self.goal.walk(&mut board, self.search);
        }
        self.goal.grade(&puzzle, self.layout, self.search).map(|grade| (puzzle, grade))
    }

    /// On large grids counting can take minutes. A digit that the techniques can work out again is
    /// safe to remove.
    fn by_reasoning(&self, order: &[Cell]) -> Option<(Grid, Grade)> {
        let mut puzzle = self.solution.clone();
        let ceiling = self.goal.ceiling.tenths();
        let singles = ceiling.min(Technique::DirectPointing.lowest_rating().tenths() - 1);
        for &cell in order {
            self.remove_if(&mut puzzle, &[cell], |puzzle| self.can_work_out(puzzle, cell, singles));
        }
        let mut grade = self.goal.grade(&puzzle, self.layout, self.search);
        for &cell in order.iter().filter(|_| self.goal.is_demanding()) {
            if grade.is_some() || self.search.is_late() {
                break;
            }
            if puzzle.get(cell) != 0
                && self.remove_if(&mut puzzle, &[cell], |puzzle| {
                    self.can_work_out(puzzle, cell, ceiling)
                })
            {
                grade = self.goal.grade(&puzzle, self.layout, self.search);
            }
        }
        grade.map(|grade| (puzzle, grade))
    }

    /// Blanks the orbits of `cells` if the puzzle is then still `sound`.
    fn remove_if(
        &self,
        puzzle: &mut Grid,
        cells: &[Cell],
        sound: impl FnOnce(&Grid) -> bool,
    ) -> bool {
        let orbit = cells.iter().flat_map(|&cell| self.symmetry.orbit(cell, self.solution.shape()));
        orbit.clone().for_each(|cell| puzzle.set(cell, 0));
        let removed = sound(puzzle);
        if !removed {
            orbit.for_each(|cell| puzzle.set(cell, self.solution.get(cell)));
        }
        removed
    }

    /// Whether steps rated up to `ceiling` tenths fill the orbit of `cell`, without assuming one
    /// solution.
    fn can_work_out(&self, puzzle: &Grid, cell: Cell, ceiling: u8) -> bool {
        let shape = puzzle.shape();
        let mut board = Board::on(self.layout, puzzle.digits(), false);
        while self.symmetry.orbit(cell, shape).any(|cell| board.digits(shape.index_of(cell)) != 0) {
            let Some(deduction) = ladder::easiest(&board, self.search, ceiling) else {
                return false;
            };
            deduction.apply(&mut board);
        }
        true
    }
}
