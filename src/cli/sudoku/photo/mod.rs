//! Sudoku in pictures: reading, the `read` command, the correction prompt and `--overlay`.

mod prompt;

use std::path::Path;

use anyhow::{Context, bail};
use serde::Serialize;
use unpuzzle_sudoku::{Cell, Grid};
use unpuzzle_sudoku_scan::{CellReading, Error, Reading};
use unpuzzle_vision::{LoadError, Observer, RgbImage, decode_pages, encode_jpeg, encode_png};

pub use self::prompt::ask_for_corrections;
use super::batch::Batch;
use super::drawing::Drawing;
use super::input::Inputs;
use super::puzzle::{Failure, Puzzle};
use super::reply::Form;
use crate::cli::{Exit, Flags};

const EXAMPLES: &str = "\
Examples:
  unpuzzle sudoku read page.jpg
  unpuzzle sudoku read --json --cells photos/";
const JPEG_QUALITY: u8 = 90;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say what is in a picture of a Sudoku, without solving it
    #[command(after_help = EXAMPLES)]
    Read(Args),
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// With --json, add each cell's confidence and runners-up
    #[arg(long)]
    cells: bool,
}

#[derive(Serialize)]
struct Fields<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<&'a [CellReading]>,
}

pub fn run(Command::Read(args): Command, flags: &Flags) -> anyhow::Result<Exit> {
    Batch::new(&args.inputs, flags).for_each(|puzzle, reply| {
        let cells = puzzle.photo.as_ref().filter(|_| args.cells).map(|photo| photo.reading.cells());
        match reply.form {
            Form::Json => reply.json(puzzle, Fields { cells })?,
            Form::Piped => reply.line(puzzle.givens()),
            Form::Terminal => {
                reply.line(reply.name(puzzle));
                reply.line(Drawing::of(puzzle));
            }
        }
        Ok(())
    })
}

/// Where a puzzle was seen.
pub struct Photo {
    /// Top left, top right, bottom right and bottom left of the upright grid, in pixels.
    pub corners: [[f32; 2]; 4],
    /// The grid's place among those of its file, from 0.
    pub index: usize,
    reading: Reading,
    /// Kept only with a file's first grid, which is the one that an overlay shows.
    picture: Option<RgbImage>,
}

/// Why an image file gives no puzzle.
pub enum NoPuzzle {
    Unreadable(LoadError),
    NotFound(Error),
}

impl From<NoPuzzle> for Failure {
    fn from(cause: NoPuzzle) -> Self {
        match cause {
            NoPuzzle::Unreadable(error) => Self::unreadable(error),
            NoPuzzle::NotFound(error) => Self::negative(error),
        }
    }
}

/// Every grid in an image file, page by page, the intended one of each page first.
pub fn read(file: &[u8], observer: &dyn Observer) -> Result<Vec<Puzzle>, NoPuzzle> {
    let (mut puzzles, mut why_none) = (Vec::new(), Error::NoGrid);
    for page in decode_pages(file).map_err(NoPuzzle::Unreadable)? {
        let page = page.map_err(NoPuzzle::Unreadable)?;
        match unpuzzle_sudoku_scan::read(&page, observer) {
            Ok(readings) => {
                let mut picture = puzzles.is_empty().then_some(page);
                for reading in readings {
                    puzzles.push(puzzle_of(reading, puzzles.len(), picture.take()));
                }
            }
            Err(Error::NoGrid) => {}
            Err(error) => why_none = error,
        }
    }
    if puzzles.is_empty() { Err(NoPuzzle::NotFound(why_none)) } else { Ok(puzzles) }
}

fn puzzle_of(reading: Reading, index: usize, picture: Option<RgbImage>) -> Puzzle {
    let corners = reading
        .corners()
        .map(|corner| [corner.x, corner.y].map(|pixels| (pixels * 10.0).round() / 10.0));
    Puzzle::of_photo(
        reading.position().clone(),
        reading.doubtful(),
        Photo { corners, index, reading, picture },
    )
}

/// The contents of the file at `path`: the photo with the solution's missing digits drawn in, and
/// mistakes marked.
pub fn overlay(
    path: &Path,
    puzzle: &Puzzle,
    solution: Option<&Grid>,
    mistakes: &[Cell],
) -> anyhow::Result<Vec<u8>> {
    let photo =
        puzzle.photo.as_deref().and_then(|photo| Some((&photo.reading, photo.picture.clone()?)));
    let (reading, mut picture) = photo.context("there is no picture to draw into")?;
    match solution {
        Some(solution) => reading.draw_solution(&mut picture, &puzzle.position, solution),
        None => reading.draw_mistakes(&mut picture, mistakes),
    }
    Ok(
        match path
            .extension()
            .map(|extension| extension.to_string_lossy().to_lowercase())
            .as_deref()
        {
            Some("jpg" | "jpeg") => encode_jpeg(&picture, JPEG_QUALITY)?,
            Some("png") | None => encode_png(&picture)?,
            Some(other) => bail!("--overlay writes .jpg or .png files, not .{other}"),
        },
    )
}
