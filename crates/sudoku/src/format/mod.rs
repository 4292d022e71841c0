//! Reads puzzles from text as people and other programs save it. The layout is told by content.
//!
//! ```
//! let text = "Monday's puzzle\n1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4\n";
//! let records = unpuzzle_sudoku::format::parse(text.as_bytes());
//! assert_eq!(records[0].as_ref().unwrap().position.givens().to_string(), "1.....2..3.....4");
//! ```
//!
//! The stages: `lines` decodes and splits; `one_line` takes lines that hold a whole puzzle; `row`
//! reads any other line as a row, a rule or prose; `table` trims what spreadsheets add; `block`
//! cuts runs of rows into grids; `saved_game` joins the grids of one game. `reader` drives them.

mod block;
mod lines;
mod one_line;
mod reader;
mod row;
mod saved_game;
mod table;
#[cfg(test)]
mod tests;

pub use lines::MAX_LINE_BYTES;
pub use reader::Reader;

use crate::{Error, Grid, Position, symbol_of_digit};

/// One puzzle of a text.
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
}

/// A puzzle was read by the usual rules, but may have been meant otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// The text has both `0` and `.`, and lacks this digit, the largest.
    #[error("both 0 and . were read as blanks; if 0 is a digit here, write {} for it", symbol_of_digit(*.0))]
    ZeroMayBeDigit(u8),
}

/// A puzzle that could not be read. Those after it are not affected.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct ReadError {
    line: u64,
    fault: Fault,
}

impl ReadError {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Grid(#[from] Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(
        "this is neither text nor a picture that can be read (UTF-16 text needs a byte-order mark)"
    )]
    Binary,
    #[error("the line is longer than {MAX_LINE_BYTES} bytes")]
    LineTooLong,
    #[error("there is no Sudoku in this text")]
    NoPuzzle,
    #[error("{0:?} is not a puzzle (start a comment with #)")]
    Prose(String),
    #[error("the row has a solution, but its puzzle is missing or cut short")]
    PuzzleMissing,
    #[error(
        "a spreadsheet has rounded the puzzle to {0}: format its column as text, and export it again"
    )]
    Rounded(String),
    #[error("the row has {found} cells, but the others have {expected}")]
    RowWidth { found: usize, expected: usize },
    #[error("the grid that starts here has {rows} rows of {width} cells")]
    RowCount { rows: usize, width: usize },
    #[error("a cell holds several digits, but others are blank, so this is not a pencil-mark grid")]
    SeveralDigits,
    #[error("the saved game does not agree with its puzzle")]
    GameMismatch,
}

impl Fault {
    fn at(self, line: u64) -> ReadError {
        ReadError { line, fault: self }
    }
}

/// Every puzzle of a text, in order. There is always at least one item: a text with no puzzle gives
/// an error.
pub fn parse(text: &[u8]) -> Vec<Result<Record, ReadError>> {
    Reader::new(text).collect()
}
