//! What solving a puzzle comes to: the answer, or why there is none.

use unpuzzle_sudoku::variant::{Filling, Outcome, Sudoku};
use unpuzzle_sudoku::{Cell, Diagnosis, Solver};

/// The outcome of a search, explained.
pub struct Verdict {
    /// What the search found.
    pub outcome: Outcome,
    /// What is wrong with the puzzle, if it has no single solution.
    pub diagnosis: Option<Diagnosis>,
}

/// How an answer compares with the solution that a file lists beside its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verification {
    /// They are equal.
    Same,
    /// They differ in these cells.
    Differs(Vec<Cell>),
    /// One of the two is missing.
    NothingToCompare,
}

impl Verdict {
    /// Solves the givens.
    pub fn of(solver: &Solver, sudoku: &Sudoku) -> Self {
        Self::explaining(solver, sudoku, sudoku.solve(solver))
    }

    /// For an outcome that `solver` has already found, as in a batch.
    pub fn explaining(solver: &Solver, sudoku: &Sudoku, outcome: Outcome) -> Self {
        Self { diagnosis: sudoku.diagnose(solver, &outcome), outcome }
    }

    /// The answer, if there is one.
    pub fn solution(&self) -> Option<&Filling> {
        self.outcome.solution()
    }

    /// The sweeps that a relaxation took to find it.
    pub fn sweeps(&self) -> Option<u64> {
        if let Outcome::Solved { sweeps, .. } = self.outcome { Some(sweeps) } else { None }
    }

    /// The player's mistakes that the answer corrects.
    pub fn corrected(&self, solver: &Solver, sudoku: &Sudoku) -> Vec<Cell> {
        if self.solution().is_some() { sudoku.check(solver).mistakes } else { Vec::new() }
    }

    /// Compares the answer with a listed solution.
    pub fn verify(&self, listed: Option<&Filling>) -> Verification {
        match self.solution().zip(listed) {
            Some((found, listed)) if found.digits() == listed.digits() => Verification::Same,
            Some((found, listed)) => Verification::Differs(found.differences(listed)),
            None => Verification::NothingToCompare,
        }
    }
}
