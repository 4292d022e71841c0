//! One attempt at a Killer: covers a full grid with cages, and splits them wherever the puzzle is
//! ambiguous or too hard.

use std::ops::RangeInclusive;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::goal::Goal;
use super::patches::{patches, touch};
use crate::coach::board::Board;
use crate::coach::deduction::Search;
use crate::coach::layout::Layout;
use crate::coach::{Difficulty, Grade};
use crate::variant::{Cage, Outcome, Rules, Sudoku};
use crate::{Cell, Grid, Solver};

/// A puzzle that takes the engine more steps than this is far beyond the coach.
const MOST_STEPS: u64 = 2000;

/// One cage is split for this many cells that are still empty, and at least one. Large grids would
/// otherwise be walked hundreds of times.
const CELLS_A_SPLIT: usize = 60;

pub(super) struct Cager<'a> {
    pub solution: &'a Grid,
    pub goal: &'a Goal,
    pub search: Search,
}

impl Cager<'_> {
    /// Cages that meet the goal with no digit given, if this attempt finds some.
    pub fn attempt(&self, rng: &mut impl Rng) -> Option<(Rules, Grade)> {
        let (shape, mut cages) = (self.solution.shape(), self.cover(rng));
        let blank = Grid::empty(shape);
        let singles = |cages: &[Vec<Cell>]| cages.iter().filter(|cage| cage.len() == 1).count();
        while !self.search.is_late() && singles(&cages) <= self.most_singles() {
            let rules = self.rules(&cages);
            let sudoku = Sudoku::new(blank.clone().into(), rules.clone()).ok()?;
            let stuck = match sudoku.solve(&Solver::new().steps(MOST_STEPS)) {
                Outcome::Unique(_) => {
                    let layout = Layout::new(shape.into(), &rules);
                    let mut board = Board::on(&layout, blank.digits(), true);
                    let walk = self.goal.walk(&mut board, self.search);
                    if board.is_full() {
                        return self.goal.accepts(&walk).then_some((rules, walk.grade));
                    }
                    board.empty_cells().map(|cell| shape.cell_at(cell)).collect()
                }
                Outcome::Multiple(one, other) => one.differences(&other),
                _ => shape.cells().collect(),
            };
            for _ in 0..(stuck.len() / CELLS_A_SPLIT).max(1) {
                self.split(&mut cages, &stuck, rng);
            }
        }
        None
    }

    /// A cage of one cell is a given in all but name. Easy puzzles need a few, and large grids
    /// would take too many attempts to do without.
    fn most_singles(&self) -> usize {
        match self.solution.size() {
            size @ 11.. => size * size,
            _ if self.goal.ceiling.difficulty() == Difficulty::Easy => 4,
            _ => 1,
        }
    }

    /// The numbers of cells that cages start with. Larger ones have more combinations.
    fn sizes(&self) -> RangeInclusive<usize> {
        match self.goal.ceiling.difficulty() {
            Difficulty::Easy => 2..=3,
            Difficulty::Medium => 2..=4,
            Difficulty::Hard => 2..=5,
            _ => 3..=5,
        }
    }

    /// Starts each cage in the most hemmed-in cell, which leaves few cells over.
    fn cover(&self, rng: &mut impl Rng) -> Vec<Vec<Cell>> {
        let (mut free, mut cages): (Vec<Cell>, _) =
            (self.solution.shape().cells().collect(), vec![]);
        free.shuffle(rng);
        let room = |free: &[Cell], cell: Cell| free.iter().filter(|&&it| touch(it, cell)).count();
        while let Some(first) = (0..free.len()).min_by_key(|&index| room(&free, free[index])) {
            let size = rng.random_range(self.sizes()).min(self.solution.size() - 1);
            let cage = self.grow(free.remove(first), &mut free, size, rng);
            let takes_it = |other: &&mut Vec<Cell>| {
                let is_small = other.len() < *self.sizes().end();
                cage.len() == 1 && is_small && self.may_join(other, cage[0])
            };
            match cages.iter_mut().find(takes_it) {
                Some(other) => other.extend(cage),
                None => cages.push(cage),
            }
        }
        cages
    }

    fn may_join(&self, cage: &[Cell], cell: Cell) -> bool {
        cage.iter().any(|&member| touch(member, cell))
            && cage.iter().all(|&member| self.solution.get(member) != self.solution.get(cell))
    }

    /// A cage of up to `size` cells, which it takes out of `free`.
    fn grow(
        &self,
        first: Cell,
        free: &mut Vec<Cell>,
        size: usize,
        rng: &mut impl Rng,
    ) -> Vec<Cell> {
        let mut cage = vec![first];
        while cage.len() < size {
            let next: Vec<usize> =
                (0..free.len()).filter(|&it| self.may_join(&cage, free[it])).collect();
            let Some(&next) = next.choose(rng) else { break };
            cage.push(free.remove(next));
        }
        cage
    }

    /// Halves one of the largest cages that have a stuck cell. Halving a small one would leave a
    /// cage of one cell.
    fn split(&self, cages: &mut Vec<Vec<Cell>>, stuck: &[Cell], rng: &mut impl Rng) {
        cages.shuffle(rng);
        let is_stuck = |&index: &usize| cages[index].iter().any(|cell| stuck.contains(cell));
        let Some(largest) = (0..cages.len()).filter(is_stuck).max_by_key(|&it| cages[it].len())
        else {
            return;
        };
        let whole = cages.swap_remove(largest);
        let halved = |first: usize| {
            let mut rest = whole.clone();
            let half = self.grow(rest.remove(first), &mut rest, whole.len() / 2, rng);
            [vec![half], patches(rest)].concat()
        };
        cages.extend((0..whole.len()).map(halved).min_by_key(Vec::len).unwrap_or_default());
    }

    fn rules(&self, cages: &[Vec<Cell>]) -> Rules {
        let mut cages = cages.to_vec();
        cages.iter_mut().for_each(|cells| cells.sort_unstable());
        cages.sort_unstable();
        let sum =
            |cells: &[Cell]| cells.iter().map(|&it| u32::from(self.solution.get(it))).sum::<u32>();
        let cages = cages.into_iter().map(|cells| Cage::new(sum(&cells), cells)).collect();
        Rules { cages, ..Rules::default() }
    }
}
