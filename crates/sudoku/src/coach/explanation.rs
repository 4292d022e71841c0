//! The whole path to the solution.

use serde::Serialize;

use super::hint::mistakes_sentence;
use super::path::Path;
use super::{Error, Grade, Sheet, Step};
use crate::Cell;

/// Every step from a position to the solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Explanation {
    /// The player's wrong digits. The steps start from the position without them.
    pub mistakes: Vec<Cell>,
    /// Whether the puzzle has just one solution. If not, the steps lead to one of several.
    pub unique: bool,
    /// The grid and candidates that the first step works on.
    pub start: Sheet,
    /// The steps, each the easiest at its turn.
    pub steps: Vec<Step>,
    /// The hardest of these steps.
    #[serde(flatten)]
    pub grade: Grade,
}

impl Explanation {
    pub(super) fn new(mut path: Path) -> Result<Self, Error> {
        let (start, mut steps, mut grade) = (path.start(), Vec::new(), Grade::default());
        while let Some(deduction) = path.next()? {
            steps.push(Step::new(&path.board, &deduction));
            grade.include(&deduction);
            deduction.apply(&mut path.board);
        }
        Ok(Self { mistakes: path.mistakes, unique: path.board.unique, start, steps, grade })
    }

    /// What the player has to put right before the first step, if anything.
    pub fn correction(&self) -> Option<String> {
        mistakes_sentence(&self.mistakes)
    }
}
