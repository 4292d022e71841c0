//! Which of a player's digits are mistakes. Checks, hints and explanations all ask here, so they
//! cannot disagree.

use serde::Serialize;

use crate::grid::Filled;
use crate::grid::clashing_cells;
use crate::{Cell, Diagnosis, Grid, Outcome, Position, Solver};

/// The verdict on a position. It gives no answer away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Check {
    /// The entries that must go before the puzzle can be finished, in reading order.
    pub mistakes: Vec<Cell>,
    /// What is wrong with the puzzle itself, if it has no single solution.
    #[serde(rename = "problem")]
    pub diagnosis: Option<Diagnosis>,
}

impl Check {
    /// The [`Outcome::status`] of the givens.
    pub fn status(&self) -> &'static str {
        self.diagnosis.as_ref().map_or("unique", Diagnosis::status)
    }
}

/// A position without its mistakes, and where it leads.
pub(crate) struct Cleared<G = Grid> {
    /// The givens, and the entries that may stay.
    pub filled: G,
    /// A solution that holds all of `filled`.
    pub solution: G,
    /// Whether the givens have no other solution.
    pub unique: bool,
    pub mistakes: Vec<Cell>,
}

/// What a search made of some digits.
pub(crate) enum Found<G> {
    Only(G),
    OneOfMany(G),
    Nothing,
    Unknown,
}

impl Cleared {
    /// [`Cleared::of`] for a classic position. `outcome` is what `solve` made of the givens.
    pub fn new(
        position: &Position,
        outcome: &Outcome,
        solve: impl Fn(&Grid) -> Outcome,
    ) -> Option<Self> {
        let found = |outcome| match outcome {
            Outcome::Unique(solution) => Found::Only(solution),
            Outcome::Multiple(solution, _) => Found::OneOfMany(solution),
            Outcome::None => Found::Nothing,
            _ => Found::Unknown,
        };
        let again = |grid: &Grid| found(solve(grid));
        Self::of(position.givens(), &position.entries(), found(outcome.clone()), again)
    }
}

impl<G: Filled> Cleared<G> {
    /// Takes the entries in reading order, and keeps each with which the puzzle can still be
    /// finished. `first` is what `solve` made of the givens.
    ///
    /// `None` if the givens have no solution, or a search gave up.
    pub fn of(
        givens: &G,
        entries: &G,
        first: Found<G>,
        solve: impl Fn(&G) -> Found<G>,
    ) -> Option<Self> {
        let (mut solution, unique) = match first {
            Found::Only(solution) => (solution, true),
            Found::OneOfMany(solution) => (solution, false),
            Found::Nothing | Found::Unknown => return None,
        };
        let (mut filled, mut mistakes) = (givens.clone(), Vec::new());
        for entry in entries.placements() {
            filled.write(entry.cell, entry.digit);
            if solution.digit(entry.cell) == entry.digit {
                continue;
            }
            match if unique { Found::Nothing } else { solve(&filled) } {
                Found::Only(other) | Found::OneOfMany(other) => solution = other,
                Found::Nothing => {
                    filled.write(entry.cell, 0);
                    mistakes.push(entry.cell);
                }
                Found::Unknown => return None,
            }
        }
        Some(Self { filled, solution, unique, mistakes })
    }
}

impl Solver {
    /// Finds the player's mistakes: the entries that must go before the puzzle can be finished.
    ///
    /// If the givens have several solutions, entries may be possible alone but not together; then
    /// the later in reading order is the mistake. If they have none, only entries that clash are
    /// named.
    ///
    /// ```
    /// use unpuzzle_sudoku::{Position, Solver};
    ///
    /// let position = Position::new("1... ..2. .3.. ...4".parse()?);
    /// let position = position.with_entries(".23. .... .... ....".parse()?)?;
    /// assert_eq!(Solver::new().check(&position).mistakes, ["r1c3".parse()?]);
    /// # Ok::<(), unpuzzle_sudoku::Error>(())
    /// ```
    pub fn check(&self, position: &Position) -> Check {
        let (givens, solver) = (position.givens(), self.exhaustive().starting_now());
        let outcome = solver().solve(givens);
        match Cleared::new(position, &outcome, |grid| solver().solve(grid)) {
            Some(Cleared { mistakes, .. }) => {
                Check { mistakes, diagnosis: self.diagnose(givens, &outcome) }
            }
            None => {
                let mut mistakes = clashing_cells(&position.filled().clashes());
                mistakes.retain(|&cell| givens.get(cell) == 0);
                let outcome = if outcome == Outcome::None { outcome } else { Outcome::GaveUp };
                Check { mistakes, diagnosis: self.diagnose(givens, &outcome) }
            }
        }
    }
}
