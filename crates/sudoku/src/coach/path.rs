//! The way from a position to the solution, always by the easiest step.

use super::bits::count;
use super::board::{Board, Mark, marks_at};
use super::deduction::{Deduction, Premise, Search};
use super::words::{digit_name, digit_names, or};
use super::{Error, Sheet, Technique, ladder};
use crate::check::Cleared;
use crate::{Cell, Digits, Grid, Outcome, Position, Solver};

/// A player's position, cleared of mistakes, and the solution that it leads to.
pub(super) struct Path {
    pub board: Board,
    /// The digits that were filled in at the start.
    filled: Grid,
    solution: Grid,
    /// The entries that had to go.
    pub mistakes: Vec<Cell>,
    pub search: Search,
}

impl Path {
    pub fn new(position: &Position, solver: &Solver, search: Search) -> Result<Self, Error> {
        let (givens, timed) = (position.givens(), solver.clone().starting_now());
        let outcome = timed().solve(givens);
        if outcome == Outcome::None {
            return Err(solver.diagnose(givens, &outcome).map_or(Error::GaveUp, Error::NoSolution));
        }
        let Cleared { filled, solution, unique, mistakes } =
            Cleared::new(position, &outcome, |grid| timed().solve(grid)).ok_or(Error::GaveUp)?;
        let mut path =
            Self { board: Board::new(&filled, unique), filled, solution, mistakes, search };
        position.candidates().into_iter().for_each(|marks| path.adopt(marks));
        Ok(path)
    }

    /// Takes over the player's pencil marks if they are complete and right. Partial notes rule
    /// nothing out.
    fn adopt(&mut self, marks: &[Digits]) {
        let cells: Vec<usize> = self.board.empty_cells().collect();
        if cells.iter().all(|&cell| marks[cell].contains(self.solution.digits()[cell])) {
            for cell in cells {
                marks_at(cell, self.board.digits(cell) & !marks[cell].bits())
                    .for_each(|mark| self.board.remove(mark));
            }
        }
    }

    /// The grid and candidates, before any step has been taken.
    pub fn start(&self) -> Sheet {
        Sheet::new(self.filled.clone(), &self.board)
    }

    /// The next step, or `None` on a full grid.
    pub fn next(&self) -> Result<Option<Deduction>, Error> {
        if self.board.is_full() {
            return Ok(None);
        }
        let deduction = ladder::easiest(&self.board, self.search, u8::MAX).or_else(|| self.trial());
        // A search that was cut short may have missed the easiest step. Singles are too quick to be
        // worth a look at the clock.
        let is_single = deduction
            .as_ref()
            .is_some_and(|step| step.tenths() < Technique::DirectPointing.base_tenths());
        if !is_single && self.search.is_late() { Err(Error::GaveUp) } else { Ok(deduction) }
    }

    /// Takes the solution's digit for a cell with the fewest candidates.
    fn trial(&self) -> Option<Deduction> {
        let board = &self.board;
        let cell = board.empty_cells().min_by_key(|&cell| count(board.digits(cell)))?;
        let digit = usize::from(self.solution.digits()[cell]) - 1;
        let (name, options, right) =
            (board.cell_name(cell), or(digit_names(board.digits(cell))), digit_name(digit));
        let result = if board.unique {
            format!("trying each shows that only {right} leads to a solution")
        } else {
            format!("the puzzle has several solutions, and {right} leads to one of them")
        };
        let why = format!(
            "No technique applies here, so this step is a trial. {name} is {options}; {result}."
        );
        Some(Deduction {
            why,
            ..Deduction::placing(Technique::Trial, Mark { cell, digit })
                .given([Premise::cell(board, cell)])
        })
    }
}
