//! `unpuzzle sudoku`.

mod batch;
mod check;
mod coach;
mod convert;
mod count;
mod drawing;
mod failure;
mod generate;
mod in_order;
mod input;
mod jobs;
mod lattice;
mod overlay;
mod prompt;
mod read;
mod read_ahead;
mod reply;
pub mod solve;

pub use input::Inputs;
pub use jobs::is_typed_puzzle;
pub use read_ahead::ReadAhead;

use super::{Exit, Flags};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Read(read::Command),
    /// Solve puzzles, and prove that each has one solution
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Args),
    /// Count the solutions of puzzles
    #[command(after_help = "Example:\n  unpuzzle sudoku count --limit 1000 puzzles.txt")]
    Count(count::Args),
    /// Find your wrong digits, without giving the answers away
    #[command(after_help = check::EXAMPLES)]
    Check(check::Args),
    /// Write puzzles as JSON, a line, or a link for f-puzzles or SudokuPad
    #[command(after_help = convert::EXAMPLES)]
    Convert(convert::Args),
    #[command(flatten)]
    Coach(coach::Command),
    #[command(flatten)]
    Generate(generate::Command),
}

pub fn run(command: Command, flags: &Flags) -> anyhow::Result<Exit> {
    match command {
        Command::Read(command) => read::run(command, flags),
        Command::Solve(args) => solve::run(&args, flags),
        Command::Count(args) => count::run(&args, flags),
        Command::Check(args) => check::run(&args, flags),
        Command::Convert(args) => convert::run(&args, flags),
        Command::Coach(command) => coach::run(command, flags),
        Command::Generate(command) => generate::run(command, flags),
    }
}
