//! A puzzle as the jobs get it, whatever it was read from.

use std::str::FromStr;

use unpuzzle_sudoku::format::{Notation, SudokuRecord, Warning};
use unpuzzle_sudoku::variant::{self, Filling, Sudoku};
use unpuzzle_sudoku::{Cell, Placement, Shape, Solver};
use unpuzzle_sudoku_scan::Reading;
use unpuzzle_vision::photo;

/// Steps of the solver in which a corrected reading must prove to have one solution.
const PROOF_STEPS: u64 = 4096;

/// A position, and what is known of where it came from.
pub struct Puzzle {
    /// As it was read, with the user's corrections.
    pub sudoku: Sudoku,
    /// The symbols in which it was written, and is answered.
    pub notation: Notation,
    /// Cells of a photo that the user should look at.
    pub doubtful: Vec<Cell>,
    /// Where it was seen, if in a picture.
    pub photo: Option<Box<Photo>>,
    /// Where it starts in a text.
    pub line: Option<u64>,
    /// The solution that its file lists beside it.
    pub listed_solution: Option<Filling>,
    /// What its reader had to assume, or did not understand.
    pub warnings: Vec<String>,
}

/// Where a puzzle was seen.
pub struct Photo {
    /// The grid's place among those of its file, from 0.
    pub index: usize,
    /// What was read, before any correction.
    pub reading: Reading,
    /// Kept only with a file's first grid, which is the one that an overlay shows.
    pub picture: Option<photo::Photo<'static>>,
}

/// The symbols in which a picture's puzzle is printed.
pub(super) fn notation_of(reading: &Reading) -> Notation {
    let is_hexadecimal = reading.starts_at_zero() && reading.sudoku().frame().size() == 16;
    if is_hexadecimal { Notation::Hexadecimal } else { Notation::Usual }
}

/// The user's word for a cell, such as `r3c4=7`.
#[derive(Clone, Copy, Debug)]
pub struct Correction {
    placement: Placement,
    /// It was written with a 0, which empties the cell unless the puzzle has that symbol.
    is_zero: bool,
}

impl FromStr for Correction {
    type Err = unpuzzle_sudoku::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_zero = text.split_once('=').is_some_and(|(_, digit)| digit.trim() == "0");
        Ok(Self { placement: text.parse()?, is_zero })
    }
}

impl Puzzle {
    /// A puzzle with no known source.
    pub fn new(sudoku: impl Into<Sudoku>) -> Self {
        Self {
            sudoku: sudoku.into(),
            notation: Notation::Usual,
            doubtful: Vec::new(),
            photo: None,
            line: None,
            listed_solution: None,
            warnings: Vec::new(),
        }
    }

    /// A puzzle of a text.
    #[inline]
    pub fn of_record(record: SudokuRecord) -> Self {
        let warnings = record.warnings();
        let SudokuRecord { sudoku, line, solution, notation, .. } = record;
        Self {
            line: Some(line),
            listed_solution: solution,
            notation,
            warnings,
            ..Self::new(sudoku)
        }
    }

    /// A puzzle of a picture.
    pub fn of_photo(photo: Photo) -> Self {
        let reading = &photo.reading;
        Self {
            sudoku: reading.sudoku().clone(),
            notation: notation_of(reading),
            doubtful: reading.doubtful(),
            line: None,
            listed_solution: None,
            warnings: reading.warnings().iter().map(ToString::to_string).collect(),
            photo: Some(Box::new(photo)),
        }
    }

    /// Refuses a puzzle whose picture shows a rule that was not read, since any answer would be to
    /// another puzzle. Corrections that leave a single solution show that no rule was missing.
    pub fn check_rules(&self) -> crate::Result<()> {
        let mut seen = self.photo.iter().flat_map(|photo| photo.reading.warnings());
        let is_proper =
            || self.sudoku.solve(&Solver::new().steps(PROOF_STEPS)).status() == "unique";
        if seen.any(|warning| warning.hides_a_rule()) && !is_proper() {
            let reason = "the picture seems to show a rule that could not be read: type the \
                          puzzle with its rules, or give its link";
            return Err(crate::error::ErrorKind::Unusable.because(reason));
        }
        Ok(())
    }

    /// Takes the user's word for a cell, which is then no longer in doubt.
    pub fn correct(&mut self, correction: Correction) -> Result<(), variant::Error> {
        let Correction { placement: Placement { cell, digit }, is_zero } = correction;
        let mut digits = self.sudoku.frame().digits().iter();
        let zero = digits.find(|&digit| is_zero && self.notation.symbol(digit) == '0');
        self.sudoku.correct(Placement { cell, digit: zero.unwrap_or(digit) })?;
        self.doubtful.retain(|&other| other != cell);
        Ok(())
    }

    /// Takes the user's word for the boxes.
    pub fn set_boxes(&mut self, shape: Shape) -> Result<(), variant::Error> {
        let size = self.sudoku.frame().size();
        if shape.size() != size {
            return Err(unpuzzle_sudoku::Error::BoxSize(shape.size(), size).into());
        }
        if self.sudoku.frame().boxes() != Some(shape) {
            self.sudoku = self.sudoku.in_frame(shape.into())?;
        }
        self.warnings.retain(|warning| *warning != Warning::TallBoxes.to_string());
        Ok(())
    }
}
