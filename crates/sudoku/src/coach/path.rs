//! The way from a position to the solution, always by the easiest step.

use super::bits::count;
use super::board::{Board, Mark, marks_at};
use super::deduction::{Deduction, Premise, Search};
use super::words::{digit_name, digit_names, or};
use super::{Error, Grade, Sheet, Technique, ladder};
use crate::check::Cleared;
use crate::variant::Filling;
use crate::{Cell, Digits, Outcome, Position, Solver};

/// A player's position, cleared of mistakes, and the solution that it leads to.
pub(super) struct Path<'a> {
    pub board: Board<'a>,
    /// The digits that were filled in at the start.
    filled: Filling,
    solution: Filling,
    /// The entries that had to go.
    pub mistakes: Vec<Cell>,
    pub search: Search,
}

impl<'a> Path<'a> {
    /// The path of a classic position.
    pub fn new(position: &Position, solver: &Solver, search: Search) -> Result<Self, Error> {
        let (givens, timed) = (position.givens(), solver.clone().starting_now());
        let outcome = timed().solve(givens);
        if outcome == Outcome::None {
            return Err(solver.diagnose(givens, &outcome).map_or(Error::GaveUp, Error::NoSolution));
        }
        let cleared =
            Cleared::new(position, &outcome, |grid| timed().solve(grid)).ok_or(Error::GaveUp)?;
        let board = Board::new(&cleared.filled, cleared.unique);
        Ok(Self::of(board, cleared, position.candidates(), search))
    }

    /// The path from a board that shows the cleared position.
    pub fn of(
        board: Board<'a>,
        Cleared { filled, solution, mistakes, .. }: Cleared<impl Into<Filling>>,
        marks: Option<&[Digits]>,
        search: Search,
    ) -> Self {
        let (filled, solution) = (filled.into(), solution.into());
        let mut path = Self { board, filled, solution, mistakes, search };
        marks.into_iter().for_each(|marks| path.adopt(marks));
        path
    }

    /// Takes over the player's pencil marks if they are right. In a classic puzzle they must be
    /// complete too: partial notes there mostly say where a digit may go, not what a cell may hold.
    fn adopt(&mut self, marks: &[Digits]) {
        let counts = |&cell: &usize| self.board.layout.is_classic || !marks[cell].is_empty();
        let cells: Vec<usize> = self.board.empty_cells().filter(counts).collect();
        if cells.iter().all(|&cell| marks[cell].contains(self.solution.digits()[cell])) {
            for cell in cells {
                marks_at(cell, self.board.digits(cell) & !marks[cell].bits())
                    .for_each(|mark| self.board.remove(mark));
            }
        }
    }

    /// Walks to the end, and gives the hardest step.
    pub fn grade(mut self) -> Result<Grade, Error> {
        let mut grade = Grade::default();
        while let Some(deduction) = self.next()? {
            grade.include(&deduction);
            deduction.apply(&mut self.board);
        }
        Ok(grade)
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
