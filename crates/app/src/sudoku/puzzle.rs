//! A puzzle as the jobs get it, whatever it was read from.

use unpuzzle_sudoku::format::{Record, Warning};
use unpuzzle_sudoku::{Cell, Grid, Placement, Position};
use unpuzzle_sudoku_scan::Reading;
use unpuzzle_vision::RgbImage;

/// A position, and what is known of where it came from.
pub struct Puzzle {
    /// As it was read, with the user's corrections.
    pub position: Position,
    /// Cells of a photo that the user should look at.
    pub doubtful: Vec<Cell>,
    /// Where it was seen, if in a picture.
    pub photo: Option<Box<Photo>>,
    /// Where it starts in a text.
    pub line: Option<u64>,
    /// The solution that its file lists beside it.
    pub listed_solution: Option<Grid>,
    /// What the text's reader had to assume.
    pub warning: Option<Warning>,
}

/// Where a puzzle was seen.
pub struct Photo {
    /// The grid's place among those of its file, from 0.
    pub index: usize,
    /// What was read, before any correction.
    pub reading: Reading,
    /// Kept only with a file's first grid, which is the one that an overlay shows.
    pub picture: Option<RgbImage>,
}

impl Puzzle {
    /// A puzzle with no known source.
    pub fn new(position: Position) -> Self {
        Self {
            position,
            doubtful: Vec::new(),
            photo: None,
            line: None,
            listed_solution: None,
            warning: None,
        }
    }

    /// A puzzle of a text.
    pub fn of_record(record: Record) -> Self {
        let Record { position, line, solution, warning, .. } = record;
        Self { line: Some(line), listed_solution: solution, warning, ..Self::new(position) }
    }

    /// A puzzle of a picture.
    pub fn of_photo(photo: Photo) -> Self {
        let (position, doubtful) = (photo.reading.position().clone(), photo.reading.doubtful());
        Self { doubtful, photo: Some(Box::new(photo)), ..Self::new(position) }
    }

    /// The printed digits.
    pub fn givens(&self) -> &Grid {
        self.position.givens()
    }

    /// Takes the user's word for a cell, which is then no longer in doubt.
    pub fn correct(&mut self, placement: Placement) -> Result<(), unpuzzle_sudoku::Error> {
        self.position.correct(placement)?;
        self.doubtful.retain(|&cell| cell != placement.cell);
        Ok(())
    }
}
