//! The puzzles that wait to be handed out. The last is held back while its solution may follow, as
//! it does in QQWing's output.

use std::collections::VecDeque;

use super::draft::is_full;
use super::fault::ReadError;
use super::record::SudokuRecord;
use crate::bare::BareGrid;
use crate::variant::Filling;

pub(super) type Item = Result<SudokuRecord, ReadError>;

#[derive(Default)]
pub(super) struct Queue {
    items: VecDeque<Item>,
    /// The givens of the last puzzle, if it was handed out before the next line had come.
    left_early: Option<Filling>,
    /// The last puzzle but one was followed by its solution, so this one's is worth waiting for.
    alternates: bool,
}

impl Queue {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Whether the first item can go. A program that sends one puzzle and waits must get its
    /// answer, so nothing is held back from a source that has run dry.
    #[inline]
    pub fn has_ready(&self, is_source_dry: bool) -> bool {
        match self.items.len() {
            0 => false,
            1 => self.open_puzzle().is_none() || (is_source_dry && !self.alternates),
            _ => true,
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Item> {
        if self.items.len() == 1 {
            self.left_early = self.open_puzzle().cloned();
        }
        self.items.pop_front()
    }

    /// Takes the only item, if it is a 9x9 puzzle of this line with nothing to be said about it.
    pub fn take_bare(&mut self, line: u64) -> Option<BareGrid> {
        let record = self.items.front().filter(|_| self.items.len() == 1)?.as_ref().ok()?;
        let digits = record.sudoku.classic_givens()?.digits().try_into().ok()?;
        let is_plain = record.line == line && record.warnings().is_empty();
        self.items.pop_front_if(|_| is_plain).map(|_| digits)
    }

    /// Notes that the last puzzle was followed by another, and not by its solution.
    pub fn forget_last(&mut self) {
        (self.left_early, self.alternates) = (None, false);
    }

    #[inline]
    pub fn push(&mut self, item: Item) {
        let left_early = self.left_early.take();
        let before = self.open_puzzle().or(left_early.as_ref());
        if let (Ok(record), Some(puzzle)) = (&item, before) {
            self.alternates = record.solution.is_none() && solves(record.sudoku.givens(), puzzle);
            if self.alternates {
                if let Some(Ok(last)) = self.items.back_mut() {
                    last.solution = Some(record.sudoku.givens().clone());
                }
                return;
            }
        }
        self.items.push_back(item);
    }

    /// The givens of the last item, if it is a classic puzzle without a solution.
    #[inline]
    fn open_puzzle(&self) -> Option<&Filling> {
        let last = self.items.back()?.as_ref().ok()?;
        let is_open = last.solution.is_none() && last.sudoku.classic_givens().is_some();
        is_open.then(|| last.sudoku.givens())
    }
}

/// Whether `grid` is a solution of `puzzle`, which has givens and blanks.
#[inline]
pub(super) fn solves(grid: &Filling, puzzle: &Filling) -> bool {
    let agrees = |(&digit, &given): (&u8, &u8)| digit != 0 && (given == 0 || given == digit);
    grid.digits().iter().zip(puzzle.digits()).all(agrees)
        && grid.frame() == puzzle.frame()
        && puzzle.filled_count() > 0
        && !is_full(puzzle)
        && grid.as_grid().is_some_and(crate::Grid::is_solved)
}
