//! Cuts runs of rows into grids, so that a grid with a row too few or too many does not spoil the
//! next.

use super::fault::{Fault, ReadError};
use super::notation::Notation;
use super::record::Warning;
use super::row::{Mark, Row};
use super::table::{self, usual_width};
use super::written::{ZERO, settle_zeros};
use crate::{Cell, Digits, Error, Grid, Shape};

/// A run longer than this is cut into grids without waiting for its end, to bound memory.
const MAX_RUN_ROWS: usize = 4096;

/// Up to this many rows too many in a spreadsheet are likelier titles than part of another grid.
const MOST_TITLE_ROWS: usize = 3;

/// One grid of a text.
pub(super) struct Block {
    pub line: u64,
    /// The cells that hold one digit.
    pub digits: Grid,
    /// Those of them that are marked as the player's.
    pub entered: Vec<Cell>,
    /// All digits of each cell, if some cell has several.
    pub candidates: Option<Vec<Digits>>,
    /// Whether it stood on one line.
    pub flat: bool,
    /// Whether bars show the boxes.
    pub shows_boxes: bool,
    pub notation: Notation,
    pub warning: Option<Warning>,
}

impl Block {
    /// Whether some cells have several digits, and none has no digit.
    pub fn is_pencil_marked(&self) -> bool {
        self.candidates.as_ref().is_some_and(|sets| !sets.contains(&Digits::NONE))
    }
}

type Blocks = Vec<Result<Block, ReadError>>;

/// Collects rows. A run is the rows between two empty lines; a grid is a part of a run, or several
/// whole runs.
#[derive(Default)]
pub(super) struct Cutter {
    run: Vec<Row>,
    /// Earlier runs that are too short for a grid, such as its first band.
    started: Vec<Row>,
    pub blocks: Blocks,
}

impl Cutter {
    pub fn is_empty(&self) -> bool {
        self.run.is_empty() && self.started.is_empty()
    }

    pub fn push(&mut self, row: Row) {
        self.run.push(row);
        if self.run.len() >= MAX_RUN_ROWS {
            let whole =
                self.run.len() - self.run.len() % usual_width(&self.run).clamp(1, Shape::MAX_SIZE);
            let rest = self.run.split_off(whole);
            self.finish();
            self.run = rest;
        }
    }

    /// Takes a line of dashes as a row if the rows before it write blanks so.
    pub fn push_dashes(&mut self, row: Row) {
        if self.run.iter().any(|above| above.has_dash && above.marks.len() == row.marks.len()) {
            self.push(row);
        }
    }

    /// Whether a grid has begun and still lacks rows, and how many.
    pub fn missing_rows(&self) -> usize {
        let rows = if self.run.is_empty() { &self.started } else { &self.run };
        usual_width(rows).saturating_sub(self.run.len() + self.started.len())
    }

    /// Ends the run, at an empty line.
    pub fn end_run(&mut self) {
        let mut run = std::mem::take(&mut self.run);
        table::trim(&mut run);
        if run.is_empty() {
            return;
        }
        let width = usual_width(&run);
        if width != usual_width(&self.started) || self.started.len() + run.len() > width {
            self.give_up_started();
        }
        self.started.append(&mut run);
        if are_small_puzzles(&self.started) {
            self.blocks.extend(self.started.drain(..).map(flat_block));
        } else if self.started.len() >= width {
            let rows = std::mem::take(&mut self.started);
            self.cut(&rows, width);
        }
    }

    /// Ends the grid, at a title or the end of the text.
    pub fn finish(&mut self) {
        self.end_run();
        self.give_up_started();
    }

    fn give_up_started(&mut self) {
        let rows = std::mem::take(&mut self.started);
        let width = usual_width(&rows);
        if rows.len() == 1 || Shape::of_size(width).is_err() && rows.len() < 4 {
            self.blocks.extend(rows.into_iter().map(stray_block));
        } else if let Some(first) = rows.first() {
            self.blocks.push(Err(Fault::RowCount { rows: rows.len(), width }.at(first.line)));
        }
    }

    fn cut(&mut self, rows: &[Row], width: usize) {
        let numeric_title = rows.len() % width == 1 && rows[0].marks.len() != width;
        let rows = &rows[usize::from(numeric_title)..];
        if rows.len().is_multiple_of(width) {
            self.blocks.extend(rows.chunks(width).map(block_of_rows));
        } else if rows[0].delimiter.is_some() && rows.len() % width <= MOST_TITLE_ROWS {
            self.blocks.push(Err(Fault::SpareRows { rows: rows.len(), width }.at(rows[0].line)));
        } else {
            self.blocks.push(Err(Fault::RowCount { rows: rows.len(), width }.at(rows[0].line)));
        }
    }
}

/// Sixteen cells are a 4x4 puzzle or a row of a 16x16 one. Nearly every such row has a digit above
/// 4.
fn are_small_puzzles(rows: &[Row]) -> bool {
    let has = |row: &Row, digits: std::ops::RangeInclusive<u8>| {
        row.marks.iter().any(|mark| matches!(mark, Mark::Digit(digit) if digits.contains(digit)))
    };
    let small = rows.iter().filter(|row| has(row, 1..=4) && !has(row, 5..=25)).count();
    let large = rows.iter().filter(|row| has(row, 5..=25)).count();
    usual_width(rows) == 16 && small > large
}

/// A row that belongs to no grid. Unless it is as long as a whole one, a symbol that is no digit
/// makes it likelier a title than a puzzle.
fn stray_block(row: Row) -> Result<Block, ReadError> {
    match digits_of(&row) {
        Err(Fault::Grid(Error::Symbol(symbol)))
            if Shape::of_cell_count(row.marks.len()).is_err() =>
        {
            Err(Fault::StraySymbol(symbol).at(row.line))
        }
        _ => flat_block(row),
    }
}

/// A row that holds all the cells of a grid.
pub(super) fn flat_block(row: Row) -> Result<Block, ReadError> {
    let block = digits_of(&row).and_then(|_| block(None, std::slice::from_ref(&row)));
    block.map_err(|fault| fault.at(row.line))
}

fn block_of_rows(rows: &[Row]) -> Result<Block, ReadError> {
    let size = rows.len();
    for row in rows {
        let too_large = |(col, &digit): (usize, &u8)| {
            (digit != ZERO && usize::from(digit) > size).then_some((col, digit))
        };
        let digits = digits_of(row).map_err(|fault| fault.at(row.line))?;
        if digits.len() != size {
            return Err(Fault::RowWidth { found: digits.len(), expected: size }.at(row.line));
        }
        if let Some((col, digit)) = digits.iter().enumerate().find_map(too_large) {
            let cell =
                Cell::new(rows.iter().take_while(|above| above.line < row.line).count(), col);
            return Err(Fault::from(Error::DigitTooLarge { cell, digit, size }).at(row.line));
        }
    }
    Shape::of_size(size).map_err(|error| Fault::from(error).at(rows[0].line))?;
    block(drawn_shape(rows), rows).map_err(|fault| fault.at(rows[0].line))
}

/// The boxes that bars show, if they do.
fn drawn_shape(rows: &[Row]) -> Option<Shape> {
    let parts = rows[0].parts;
    let drawn =
        rows.iter().all(|row| row.parts == parts) && parts > 0 && rows.len().is_multiple_of(parts);
    drawn.then(|| Shape::new(parts, rows.len() / parts).ok()).flatten()
}

/// The digit of each cell, 0 where it has none or several.
fn digits_of(row: &Row) -> Result<Vec<u8>, Fault> {
    let digit = |mark: &Mark| match *mark {
        Mark::Digit(digit) | Mark::Entry(digit) => Ok(digit),
        Mark::Empty | Mark::Candidates(_) => Ok(0),
        Mark::Unknown(symbol) => Err(Error::Symbol(symbol).into()),
    };
    row.marks.iter().map(digit).collect()
}

fn block(drawn: Option<Shape>, rows: &[Row]) -> Result<Block, Fault> {
    let mut digits = rows.iter().map(digits_of).collect::<Result<Vec<_>, _>>()?.concat();
    let shape = drawn.map_or_else(|| Shape::of_cell_count(digits.len()), Ok)?;
    let (notation, warning) = settle_zeros(&mut digits);
    let marks = rows.iter().flat_map(|row| &row.marks);
    let all_digits = |(mark, &digit): (&Mark, &u8)| match *mark {
        Mark::Candidates(digits) => digits,
        _ => Digits::only(digit),
    };
    let has_candidates = marks.clone().any(|mark| matches!(mark, Mark::Candidates(_)));
    let entered = shape.cells().zip(marks.clone()).filter(|(_, it)| matches!(it, Mark::Entry(_)));
    Ok(Block {
        line: rows[0].line,
        entered: entered.map(|(cell, _)| cell).collect(),
        candidates: has_candidates.then(|| marks.zip(&digits).map(all_digits).collect()),
        digits: Grid::from_digits(shape, digits)?,
        flat: rows.len() == 1,
        shows_boxes: drawn.is_some(),
        notation,
        warning,
    })
}
