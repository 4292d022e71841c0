//! The forms in which a puzzle can be written.

use std::fmt;
use std::str::FromStr;

use super::fault::{Fault, Refusal};
use super::foreign::f_puzzles;
use super::json::Json;
use super::notation::Notation;
use crate::coach::UnknownName;
use crate::variant::Sudoku;

/// A form that takes one line for a puzzle, and that the readers read again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// Our [`Json`], which holds everything.
    Json,
    /// The givens of a classic puzzle or a Samurai.
    Line,
    /// A link to f-puzzles.com.
    FPuzzles,
    /// A link to sudokupad.app.
    SudokuPad,
}

impl Target {
    /// Every form.
    pub const ALL: &[Self] = &[Self::Json, Self::Line, Self::FPuzzles, Self::SudokuPad];

    /// The name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Line => "line",
            Self::FPuzzles => "f-puzzles",
            Self::SudokuPad => "sudokupad",
        }
    }

    /// The puzzle in this form, unless that would lose one of its rules. Links write digits as
    /// numbers, whatever the notation.
    pub fn write(self, sudoku: &Sudoku, notation: Notation) -> Result<String, Refusal> {
        let link = |start: &str| f_puzzles::write(sudoku).map(|payload| [start, &payload].concat());
        let written = match self {
            Self::Json => Ok(Json::new(sudoku, notation).to_string()),
            Self::Line => line(sudoku, notation),
            Self::FPuzzles => link("https://www.f-puzzles.com/?load="),
            Self::SudokuPad => link("https://sudokupad.app/fpuzzles"),
        };
        written.map_err(Refusal)
    }
}

fn line(sudoku: &Sudoku, notation: Notation) -> Result<String, Fault> {
    let mut names = sudoku.rules().names();
    names.retain(|&name| name != "layout" || sudoku.frame() != crate::variant::Frame::SAMURAI);
    if names.is_empty() {
        Ok(notation.respell(&sudoku.givens().to_string()).into_owned())
    } else {
        Err(Fault::CannotHold { format: "a line of digits", what: names.join(", ") })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Target {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::look_up("format", Self::ALL, name)
    }
}
