//! What the readers give for each puzzle of a text.

use super::fault::{Fault, ReadError};
use super::notation::Notation;
use crate::variant::{Filling, Sudoku};
use crate::{Grid, Position, symbol_of_digit};

/// One classic puzzle of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The puzzle, with the entries and pencil marks of a saved game.
    pub position: Position,
    /// The solution that the text lists beside the puzzle. It has not been checked.
    pub solution: Option<Grid>,
    /// What the user should know about how it was read.
    pub warning: Option<Warning>,
    /// The symbols in which it was written.
    pub notation: Notation,
}

/// One puzzle of a text, with any rules or none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SudokuRecord {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The puzzle, with the entries and pencil marks of a saved game.
    pub sudoku: Sudoku,
    /// The solution that the text lists beside the puzzle. It need not be right.
    pub solution: Option<Filling>,
    /// What the user should know about how it was read.
    pub warning: Option<Warning>,
    /// The symbols in which it was written.
    pub notation: Notation,
    /// Sentences on what came with the puzzle and may be a further rule. Show them to the user.
    pub doubts: Vec<String>,
    /// Whether the text says which boxes the grid has.
    pub(super) shows_boxes: bool,
}

impl SudokuRecord {
    #[inline]
    pub(super) fn new(sudoku: impl Into<Sudoku>) -> Self {
        Self {
            line: 1,
            sudoku: sudoku.into(),
            solution: None,
            warning: None,
            notation: Notation::Usual,
            doubts: Vec::new(),
            shows_boxes: false,
        }
    }

    /// The warning and the doubts, in words.
    #[inline]
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.doubts.clone();
        warnings.extend(self.warning.map(|warning| warning.to_string()));
        warnings
    }

    /// The same puzzle as a classic one, unless that would lose a rule or a doubt.
    #[inline]
    pub(super) fn into_classic(self) -> Result<Record, ReadError> {
        let Self { line, sudoku, solution, warning, notation, doubts, .. } = self;
        let position = match (sudoku.into_classic(), doubts.first()) {
            (Ok(position), None) => position,
            (Ok(_), Some(doubt)) => return Err(Fault::HasRules(doubt.clone()).at(line)),
            (Err(sudoku), _) => {
                return Err(Fault::HasRules(sudoku.rules().names().join(", ")).at(line));
            }
        };
        let solution = solution.and_then(|solution| solution.into_grid().ok());
        Ok(Record { line, position, solution, warning, notation })
    }
}

/// A puzzle was read by the usual rules, but may have been meant otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// The text has both `0` and `.`, and lacks this digit, the largest.
    #[error(
        "both 0 and . were read as blanks; if 0 is a digit here, write {} for it",
        symbol_of_digit(*.0)
    )]
    ZeroMayBeDigit(u8),
    /// The text does not show its boxes, and only upright ones give a solution.
    #[error("the boxes were taken to be taller than wide, because only so is there a solution")]
    TallBoxes,
}
