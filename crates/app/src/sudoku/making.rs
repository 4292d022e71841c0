//! New puzzles, and booklets of them.

use std::time::Duration;

use rayon::prelude::*;
use unpuzzle_sudoku::coach::{Difficulty, Technique};
use unpuzzle_sudoku::generate::{Generator, Puzzle, Symmetry, Variant};
use unpuzzle_sudoku::print::{Booklet, Paper, Symbols};
use unpuzzle_sudoku::{Method, Shape};
use unpuzzle_vision::Observer;

use crate::error::{ErrorKind, Result};

/// Above this many cells to a side, two grids on a page leave too little room to write in.
const LARGEST_SHARING_A_PAGE: usize = 12;

/// What the user asks of new puzzles.
pub struct Order {
    /// The same seed and options give the same puzzles.
    pub seed: u64,
    /// Cells to a side.
    pub size: Option<usize>,
    /// The shape of a box, which implies the size.
    pub boxes: Option<Shape>,
    /// The rules beyond the classic ones.
    pub variant: Option<Variant>,
    /// The level.
    pub difficulty: Option<Difficulty>,
    /// A technique that each puzzle must need.
    pub technique: Option<Technique>,
    /// The symmetry of the givens.
    pub symmetry: Symmetry,
    /// How full grids are made and solutions counted.
    pub method: Method,
    /// For one puzzle.
    pub timeout: Duration,
}

impl Order {
    /// The grid that was asked for; 9x9 unless told.
    pub fn shape(&self) -> Result<Shape> {
        match (self.boxes, self.size) {
            (Some(shape), Some(size)) if shape.size() != size => {
                let side = shape.size();
                let reason =
                    format!("these boxes make a {side}x{side} grid, not one of size {size}");
                Err(ErrorKind::Unusable.because(reason))
            }
            (Some(shape), _) => Ok(shape),
            (None, size) => Ok(size.map_or(Ok(Shape::CLASSIC), Shape::of_size)?),
        }
    }

    /// The series of such puzzles. An order that contradicts itself is refused at once.
    pub fn generator(&self) -> Result<Generator> {
        let generator = Generator::new(self.seed)
            .shape(self.shape()?)
            .variant(self.variant)
            .difficulty(self.difficulty)
            .technique(self.technique)
            .symmetry(self.symmetry)
            .method(self.method)
            .timeout(self.timeout);
        generator.check()?;
        Ok(generator)
    }

    /// The first `count` puzzles of the series.
    pub fn puzzles(&self, count: u64, observer: &dyn Observer) -> Result<Vec<Puzzle>> {
        let generator = self.generator()?;
        let make = |number: u64| {
            observer.check()?;
            Ok(generator.puzzle(number)?)
        };
        let (mut puzzles, threads) = (Vec::new(), rayon::current_num_threads());
        for first in (0..count).step_by(threads) {
            observer.progress("generating", puzzles.len(), count as usize);
            let round = (first..count.min(first + threads as u64)).into_par_iter();
            puzzles.extend(round.map(make).collect::<Result<Vec<_>>>()?);
        }
        Ok(puzzles)
    }
}

/// What the user asks of a booklet's looks.
pub struct Printing {
    /// The heading of the pages.
    pub title: String,
    /// The size of the pages.
    pub paper: Paper,
    /// Puzzles on a page; unless told, two, or one if it is large or alone.
    pub per_page: Option<usize>,
    /// What stands for the digits.
    pub symbols: Symbols,
}

impl Printing {
    /// The booklet for `count` puzzles of a size. What cannot be printed is refused here, before
    /// any time is spent on puzzles.
    pub fn booklet(&self, size: usize, count: u64) -> Result<Booklet> {
        let usual = if count == 1 || size > LARGEST_SHARING_A_PAGE { 1 } else { 2 };
        let booklet = Booklet::new()
            .title(&self.title)
            .paper(self.paper)
            .per_page(self.per_page.unwrap_or(usual))
            .symbols(self.symbols.clone());
        booklet.check(size)?;
        Ok(booklet)
    }
}
