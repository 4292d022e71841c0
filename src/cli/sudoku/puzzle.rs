//! A puzzle as the commands get it, whatever it was read from.

use std::fmt::Display;
use std::path::Path;

use anyhow::ensure;
use unpuzzle_sudoku::format::{Record, Warning};
use unpuzzle_sudoku::{Cell, Grid, Placement, Position};

use super::photo::{self, Photo};
use crate::cli::{Exit, paths};

pub struct Puzzle {
    pub position: Position,
    /// Cells of a photo that the user should look at.
    pub doubtful: Vec<Cell>,
    pub photo: Option<Box<Photo>>,
    /// Where it starts in a text.
    pub line: Option<u64>,
    /// The solution that its file lists beside it.
    pub listed_solution: Option<Grid>,
    pub warning: Option<Warning>,
}

impl Puzzle {
    pub fn of_record(record: Record) -> Self {
        let Record { position, line, solution, warning, .. } = record;
        Self {
            position,
            doubtful: Vec::new(),
            photo: None,
            line: Some(line),
            listed_solution: solution,
            warning,
        }
    }

    pub fn of_photo(position: Position, doubtful: Vec<Cell>, photo: Photo) -> Self {
        Self {
            position,
            doubtful,
            photo: Some(Box::new(photo)),
            line: None,
            listed_solution: None,
            warning: None,
        }
    }

    pub fn givens(&self) -> &Grid {
        self.position.givens()
    }

    /// Takes the user's word for a cell, which is then no longer in doubt.
    pub fn correct(&mut self, placement: Placement) -> Result<(), unpuzzle_sudoku::Error> {
        self.position.correct(placement)?;
        self.doubtful.retain(|&cell| cell != placement.cell);
        Ok(())
    }

    /// Saves `--overlay`. Of several grids in one picture, it shows the first.
    pub fn save_overlay(
        &self,
        path: &Path,
        solution: Option<&Grid>,
        mistakes: &[Cell],
    ) -> anyhow::Result<()> {
        ensure!(self.photo.is_some(), "--overlay draws into a picture, but this is text");
        if self.photo.as_ref().is_some_and(|photo| photo.index > 0) {
            return Ok(());
        }
        paths::write(path, &photo::overlay(path, self, solution, mistakes)?)
    }
}

/// Why an input, or a part of one, gives no puzzle.
pub struct Failure {
    pub exit: Exit,
    pub message: String,
}

impl Failure {
    pub fn unreadable(cause: impl Display) -> Self {
        Self { exit: Exit::Failed, message: format!("{cause:#}") }
    }

    /// The input was read, but holds no grid.
    pub fn negative(cause: impl Display) -> Self {
        Self { exit: Exit::Negative, message: format!("{cause:#}") }
    }
}
