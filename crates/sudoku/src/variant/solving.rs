//! Solving, counting and checking a [`Sudoku`]. One without rules goes to the classic solvers.

use web_time::Instant;

use super::clue::Demand;
use super::engine::Engine;
use super::filling::Filling;
use super::model::Model;
use super::oracle;
use super::outcome::Outcome;
use super::sudoku::Sudoku;
use super::tally::Tally;
use crate::check::{Cleared, Found};
use crate::diagnosis::{SUSPECTS_TIME, suspects};
use crate::{Area, Check, Count, Diagnosis, Grid, Method, Solver};

impl Sudoku {
    /// Solves from the givens, and proves that the solution is the only one.
    ///
    /// The relaxations know only the classic rules, so with other rules the fast method solves in
    /// their place. [`Method::Backtracking`] is then the plain oracle.
    pub fn solve(&self, solver: &Solver) -> Outcome {
        match self.classic_givens() {
            Some(givens) => solver.solve(givens).into(),
            None => solve(&self.model(false), self.givens(), solver),
        }
    }

    /// Counts the solutions of the givens, up to `limit`.
    pub fn count(&self, solver: &Solver, limit: u64) -> Count {
        match self.classic_givens() {
            Some(givens) => solver.count(givens, limit),
            None => search(&self.model(false), self.givens(), solver, limit).count(),
        }
    }

    /// Solves many puzzles on this thread. The classic ones gain as in [`Solver::solve_all`].
    pub fn solve_all(puzzles: &[&Self], solver: &Solver) -> Vec<Outcome> {
        let classic = solver.solve_all(&classic_among(puzzles));
        merged(puzzles, classic.into_iter().map(Outcome::from), |puzzle| puzzle.solve(solver))
    }

    /// Counts the solutions of many puzzles on this thread, with the same gain.
    pub fn count_all(puzzles: &[&Self], solver: &Solver, limit: u64) -> Vec<Count> {
        let classic = solver.count_all(&classic_among(puzzles), limit);
        merged(puzzles, classic.into_iter(), |puzzle| puzzle.count(solver, limit))
    }

    /// Explains what [`Sudoku::solve`] found. `None` if it found the answer.
    pub fn diagnose(&self, solver: &Solver, outcome: &Outcome) -> Option<Diagnosis> {
        match (outcome, self.classic_givens()) {
            (Outcome::Unique(_) | Outcome::Solved { .. }, _) => None,
            (Outcome::Multiple(..), _) => Some(Diagnosis::Ambiguous(outcome.differing_cells())),
            (Outcome::GaveUp, _) => Some(Diagnosis::GaveUp),
            (Outcome::None, Some(givens)) => solver.diagnose(givens, &crate::Outcome::None),
            (Outcome::None, None) => Some(self.why_unsolvable()),
        }
    }

    fn why_unsolvable(&self) -> Diagnosis {
        let model = self.model(true);
        let breaches = model.breaches(self.givens().digits());
        if !breaches.is_empty() {
            return Diagnosis::Breaches(breaches);
        }
        let diagnosis = suspects(self.givens(), |givens, timeout| {
            search(&model, givens, &Solver::new().timeout(timeout), 1).count()
        });
        if matches!(diagnosis, Diagnosis::WrongGiven(_)) {
            return diagnosis;
        }
        let clues = wrong_clues(&model, self.givens());
        if clues.is_empty() { diagnosis } else { Diagnosis::WrongClue(clues) }
    }

    /// Finds the player's mistakes, as [`Solver::check`] does.
    pub fn check(&self, solver: &Solver) -> Check {
        if let Some(position) = self.classic() {
            return solver.check(&position);
        }
        let (outcome, cleared) = self.cleared(solver);
        let mistakes = cleared.map(|cleared| cleared.mistakes).unwrap_or_else(|| {
            let (entries, clashes) = (self.entries(), self.clashes());
            let is_clashing = |cell: &_| clashes.iter().any(|clash| clash.cells.contains(cell));
            entries.filled().map(|entry| entry.cell).filter(is_clashing).collect()
        });
        Check { mistakes, diagnosis: self.diagnose(solver, &outcome) }
    }

    /// What the givens lead to, and the position without its mistakes. If there is none, the
    /// outcome says why.
    pub(crate) fn cleared(&self, solver: &Solver) -> (Outcome, Option<Cleared<Filling>>) {
        let (model, solver) = (self.model(false), solver.clone().starting_now());
        let outcome = solve(&model, self.givens(), &solver());
        let found = |outcome| match outcome {
            Outcome::Unique(solution) => Found::Only(solution),
            Outcome::Multiple(solution, _) => Found::OneOfMany(solution),
            Outcome::None => Found::Nothing,
            _ => Found::Unknown,
        };
        let again = |filled: &Filling| found(solve(&model, filled, &solver()));
        match Cleared::of(self.givens(), &self.entries(), found(outcome.clone()), again) {
            None if outcome != Outcome::None => (Outcome::GaveUp, None),
            cleared => (outcome, cleared),
        }
    }
}

fn solve(model: &Model, givens: &Filling, solver: &Solver) -> Outcome {
    search(model, givens, solver, 2).outcome(model.frame)
}

fn search(model: &Model, givens: &Filling, solver: &Solver, limit: u64) -> Tally {
    let mut tally = Tally::new(solver, limit);
    match solver.method {
        Method::Backtracking => oracle::search(model, givens.digits(), &mut tally),
        _ => Engine::new(model).search(givens.digits(), &mut tally),
    }
    tally
}

/// The sums, dots and lines without any one of which there is a solution, as far as time allows.
fn wrong_clues(model: &Model, givens: &Filling) -> Vec<Area> {
    let deadline = Instant::now() + SUSPECTS_TIME;
    let mut fewer = Model::new(model.frame, false);
    let mut wrong = Vec::new();
    for (number, clue) in model.clues.iter().enumerate() {
        let Some(time) = deadline.checked_duration_since(Instant::now()) else { break };
        if matches!(clue.demand, Demand::House(_) | Demand::Distinct | Demand::Apart) {
            continue;
        }
        fewer.clues = [&model.clues[..number], &model.clues[number + 1..]].concat();
        if search(&fewer, givens, &Solver::new().timeout(time), 1).count().solutions > 0 {
            wrong.push(model.area(number));
        }
    }
    wrong
}

fn classic_among<'a>(puzzles: &[&'a Sudoku]) -> Vec<&'a Grid> {
    puzzles.iter().filter_map(|puzzle| puzzle.classic_givens()).collect()
}

/// A result for each puzzle: the next of `classic` for a classic one, and `other`'s for the rest.
fn merged<T>(
    puzzles: &[&Sudoku],
    mut classic: impl Iterator<Item = T>,
    other: impl Fn(&Sudoku) -> T,
) -> Vec<T> {
    let result = |puzzle: &&Sudoku| {
        puzzle.classic_givens().and_then(|_| classic.next()).unwrap_or_else(|| other(puzzle))
    };
    puzzles.iter().map(result).collect()
}
