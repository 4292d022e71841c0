//! `check`.

use std::path::PathBuf;

use unpuzzle_app::sudoku::picture::Overlay;
use unpuzzle_app::sudoku::puzzle::Puzzle;
use unpuzzle_app::sudoku::records::Checked;
use unpuzzle_sudoku::{Check, Diagnosis};

use super::batch::Batch;
use super::drawing::{Drawing, cell_names};
use super::input::Inputs;
use super::overlay;
use super::reply::{Form, Reply};
use crate::cli::{Exit, Flags};

pub const EXAMPLES: &str = "\
Examples:
  unpuzzle sudoku check page.jpg
  unpuzzle sudoku check saved-game.sdk";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Mark the mistakes in the photo, and save it as this file
    #[arg(long, value_name = "FILE")]
    overlay: Option<PathBuf>,
}

pub fn run(args: &Args, flags: &Flags) -> anyhow::Result<Exit> {
    args.inputs.check_overlay(args.overlay.as_deref())?;
    let solver = args.inputs.solver();
    Batch::new(&args.inputs, flags).asking().for_each(|puzzle, reply| {
        let check = puzzle.sudoku.check(&solver);
        answer(puzzle, &check, reply)?;
        if let Some(path) = &args.overlay
            && let Err(error) = overlay::save(path, puzzle, Overlay::Mistakes(&check.mistakes))
        {
            reply.error(puzzle, error);
        }
        Ok(())
    })
}

fn answer(puzzle: &Puzzle, check: &Check, reply: &mut Reply) -> anyhow::Result<()> {
    let Check { mistakes, diagnosis, .. } = check;
    let status = check.status();
    // In a text with no entries, a player's wrong digit is among the givens.
    let suspects =
        diagnosis.as_ref().filter(|_| status == "none").map(Diagnosis::cells).unwrap_or_default();
    let (cells, meaning) =
        if mistakes.is_empty() { (&suspects, "look here") } else { (mistakes, "wrong") };
    match reply.form {
        Form::Json => reply.json(puzzle, Checked::from(check))?,
        Form::Piped if !cells.is_empty() => reply.line(cell_names(cells, " ")),
        Form::Piped => reply.line(if diagnosis.is_none() { "ok" } else { status }),
        Form::Terminal => {
            reply.line(reply.name(puzzle));
            reply.line(Drawing::of(puzzle).marking(cells, meaning));
            if mistakes.is_empty() && diagnosis.is_none() {
                reply.line(praise(puzzle));
            }
        }
    }
    if let Some(diagnosis) = diagnosis {
        reply.negative(puzzle, diagnosis);
    }
    if !mistakes.is_empty() {
        reply.negative(puzzle, format_args!("wrong: {}", cell_names(mistakes, ", ")));
    }
    Ok(())
}

fn praise(puzzle: &Puzzle) -> String {
    match puzzle.sudoku.frame().cells().count() - puzzle.sudoku.filled().filled_count() {
        0 => "No mistakes: the puzzle is solved.".into(),
        left => format!("No mistakes so far; {left} to go."),
    }
}
