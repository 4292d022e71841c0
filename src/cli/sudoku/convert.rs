//! `convert`.

use serde::Serialize;
use unpuzzle_app::sudoku::records::Record;
use unpuzzle_sudoku::format::Target;

use super::batch::Batch;
use super::input::{Inputs, one_of};
use super::reply::Form;
use crate::cli::{Exit, Flags};

pub const EXAMPLES: &str = "\
Examples:
  unpuzzle sudoku convert killer.jpg --to sudokupad
  unpuzzle sudoku convert 'https://sudokupad.app/fpuzzlesN4Ig...' --to json
  unpuzzle sudoku convert collection.opensudoku --to line";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// What to write, one line for each puzzle. A form that would lose a rule is refused
    #[arg(long, value_name = "FORMAT", default_value = "json")]
    #[arg(value_parser = one_of(Target::ALL, Target::name))]
    to: Target,
}

#[derive(Clone, Copy, Serialize)]
struct Fields<'a> {
    text: &'a str,
}

pub fn run(args: &Args, flags: &Flags) -> anyhow::Result<Exit> {
    Batch::new(&args.inputs, flags).asking().for_each(|puzzle, reply| {
        let text = args.to.write(&puzzle.sudoku, puzzle.notation)?;
        match reply.form {
            Form::Json => {
                let record = Record::verbatim(&reply.source, puzzle, Fields { text: &text });
                reply.line(serde_json::to_string(&record)?);
            }
            Form::Piped | Form::Terminal => reply.line(text),
        }
        Ok(())
    })
}
