//! Plain depth-first search: slow, evidently right, and the oracle for the other methods.

use super::search::Search;
use crate::{Cell, Digits, Grid};

pub(super) fn search(puzzle: &Grid, search: &mut Search) {
    if puzzle.clashes().is_empty() {
        Board::new(puzzle).fill(search);
    }
}

/// A grid, with the digits that each row, column and box already holds.
struct Board {
    grid: Grid,
    blanks: Vec<Blank>,
    used: Vec<Digits>,
}

#[derive(Clone, Copy)]
struct Blank {
    cell: Cell,
    /// Where its row, column and box are in `Board::used`.
    houses: [usize; 3],
}

impl Board {
    fn new(puzzle: &Grid) -> Self {
        let (shape, size) = (puzzle.shape(), puzzle.size());
        let blank = |cell: Cell| Blank {
            cell,
            houses: [cell.row(), size + cell.col(), 2 * size + shape.box_of(cell)],
        };
        Self {
            grid: puzzle.clone(),
            blanks: shape.cells().filter(|&cell| puzzle.get(cell) == 0).map(blank).collect(),
            used: shape.houses().map(|house| puzzle.digits_in(house)).collect(),
        }
    }

    fn allowed(&self, blank: Blank) -> Digits {
        blank.houses.iter().fold(self.grid.shape().digits(), |left, &house| left - self.used[house])
    }

    /// Tries each digit in the blank that allows the fewest.
    fn fill(&mut self, search: &mut Search) {
        let Some(tightest) =
            (0..self.blanks.len()).min_by_key(|&i| self.allowed(self.blanks[i]).len())
        else {
            return search.record(self.grid.shape(), || self.grid.digits().to_vec());
        };
        let blank = self.blanks.swap_remove(tightest);
        for digit in self.allowed(blank).iter() {
            if search.should_stop() {
                break;
            }
            self.grid.set(blank.cell, digit);
            blank.houses.iter().for_each(|&house| self.used[house] |= Digits::only(digit));
            self.fill(search);
            blank.houses.iter().for_each(|&house| self.used[house] -= Digits::only(digit));
        }
        self.blanks.push(blank);
    }
}
