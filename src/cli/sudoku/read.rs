//! `read`.

use serde::Serialize;
use unpuzzle_app::sudoku::puzzle::Puzzle;
use unpuzzle_sudoku::format::{Refusal, Target};
use unpuzzle_sudoku_scan::CellReading;

use super::batch::Batch;
use super::drawing::Drawing;
use super::input::Inputs;
use super::reply::Form;
use crate::cli::{Exit, Flags};

const EXAMPLES: &str = "\
Examples:
  unpuzzle sudoku read page.jpg
  unpuzzle sudoku read --json --cells photos/";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say what is in a picture, a link or a text of a Sudoku, without solving it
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
    Batch::new(&args.inputs, flags).only_showing().for_each(|puzzle, reply| {
        let cells = puzzle.photo.as_ref().filter(|_| args.cells).map(|photo| photo.reading.cells());
        match reply.form {
            Form::Json => reply.json(puzzle, Fields { cells })?,
            Form::Piped => reply.line(shortest_line(puzzle)?),
            Form::Terminal => {
                reply.line(reply.name(puzzle));
                reply.line(Drawing::of(puzzle));
            }
        }
        Ok(())
    })
}

/// The givens, or JSON if the puzzle has rules: the next program must not miss them.
pub fn shortest_line(Puzzle { sudoku, notation, .. }: &Puzzle) -> Result<String, Refusal> {
    Target::Line.write(sudoku, *notation).or_else(|_| Target::Json.write(sudoku, *notation))
}
