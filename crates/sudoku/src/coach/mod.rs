//! Hints, explanations and ratings from a solver that reasons as people do.
//!
//! ```
//! use unpuzzle_sudoku::coach::{Coach, Detail, Difficulty};
//! use unpuzzle_sudoku::{Grid, Position};
//!
//! let puzzle: Grid = "1... ..2. .3.. ...4".parse()?;
//! let coach = Coach::new();
//! assert_eq!(coach.rate(&puzzle)?.difficulty, Difficulty::Easy);
//!
//! let position = Position::new(puzzle);
//! let hint = coach.hint(&position)?;
//! assert_eq!(hint.text(Detail::Where), "Look at box 1.");
//! assert_eq!(hint.steps[0].place, ["r1c2=2".parse()?]);
//!
//! let explanation = coach.explain(&position)?;
//! let mut sheet = explanation.start.clone();
//! explanation.steps.iter().for_each(|step| sheet.apply(step));
//! assert!(sheet.grid().is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod barren;
mod bits;
pub(crate) mod board;
mod chains;
mod clues;
pub(crate) mod deduction;
mod error;
mod explanation;
mod hint;
mod known;
pub(crate) mod ladder;
pub(crate) mod layout;
mod path;
mod patterns;
mod placings;
mod rating;
mod step;
mod technique;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_with_rules;
mod with_rules;
pub(crate) mod words;

use std::time::Duration;

use deduction::Search;
pub use error::{Error, UnknownName};
pub use explanation::Explanation;
pub use hint::{Detail, Hint};
use path::Path;
pub use rating::{Difficulty, Grade, Rating};
pub use step::{Link, Sheet, Step};
pub use technique::Technique;
use web_time::Instant;

pub use crate::Area;
use crate::{Grid, Position, Solver};

/// The coach and its limits. It holds no state, so one coach can serve many threads.
///
/// A position's pencil marks are used if every empty cell has some and they include its true digit.
/// Otherwise the coach starts from all the candidates that the filled cells allow.
#[derive(Clone, Debug, Default)]
pub struct Coach {
    timeout: Option<Duration>,
}

impl Coach {
    /// A coach with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Bounds the time spent on one puzzle.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout) }
    }

    /// The player's mistakes or, if there are none, the steps that lead to the next digit. Hints
    /// also use [`Technique::FOR_HINTS`].
    pub fn hint(&self, position: &Position) -> Result<Hint, Error> {
        Hint::new(self.path(position, true)?)
    }

    /// Every step from the position to the solution. Where no technique applies, the step is a
    /// [`Technique::Trial`].
    pub fn explain(&self, position: &Position) -> Result<Explanation, Error> {
        Explanation::new(self.path(position, true)?)
    }

    /// Rates a puzzle that has one solution, by the same path that [`Coach::explain`] takes from
    /// its givens.
    pub fn rate(&self, puzzle: &Grid) -> Result<Grade, Error> {
        let path = self.path(&Position::new(puzzle.clone()), false)?;
        if !path.board.unique {
            let solver = self.solver();
            return Err(solver
                .diagnose(puzzle, &solver.solve(puzzle))
                .map_or(Error::GaveUp, Error::SeveralSolutions));
        }
        path.grade()
    }

    /// The uses of one technique in the position, easiest first, even if an easier technique
    /// applies too.
    ///
    /// Of the chains between two candidates only the shortest is given.
    pub fn find(&self, position: &Position, technique: Technique) -> Result<Vec<Step>, Error> {
        let path = self.path(position, true)?;
        let mut deductions =
            ladder::all_of(technique, &path.board, Search { is_hint: true, ..path.search });
        if path.search.is_late() {
            return Err(Error::GaveUp);
        }
        deductions.sort_by_key(|deduction| deduction.cost);
        let mut seen = std::collections::BTreeSet::new();
        deductions.retain(|deduction| seen.insert((deduction.place, deduction.eliminate.clone())));
        Ok(deductions.iter().map(|deduction| Step::new(&path.board, deduction)).collect())
    }

    fn solver(&self) -> Solver {
        self.timeout.map_or_else(Solver::new, |timeout| Solver::new().timeout(timeout))
    }

    fn search(&self, narrate: bool) -> Search {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Search { narrate, deadline, ..Search::default() }
    }

    fn path(&self, position: &Position, narrate: bool) -> Result<Path<'static>, Error> {
        Path::new(position, &self.solver(), self.search(narrate))
    }
}
