//! The commands, and what they share.

mod exit;
mod flags;
mod jigsaw;
mod mend;
mod output;
mod paths;
mod photos;
mod serve;
mod solve;
mod sudoku;
mod terminal;
mod transfer;
mod values;

use std::io::Write;

use clap::{CommandFactory, Parser, Subcommand};
use exit::Exit;
use flags::Flags;

/// Photograph a puzzle, get it solved: jigsaws, Sudoku and torn paper, offline.
#[derive(Parser)]
#[command(
    name = "unpuzzle",
    version,
    after_help = "\
Examples:
  unpuzzle solve photo.jpg          it works out what kind of puzzle it is
  unpuzzle mend letter.jpg          torn paper, strips, or scans of a map
  unpuzzle sudoku hint page.jpg     a nudge, not the answer
  unpuzzle serve --lan              the web app, on your phone

Exit status: 0 done; 1 the answer is negative or partial; 2 unreadable input or a wrong call."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Solve a Sudoku or a jigsaw, or mend fragments: it works out which
    Solve(solve::Args),
    /// Read, solve, check, explain, rate and generate Sudoku
    #[command(subcommand, after_help = "Example:\n  unpuzzle sudoku solve page.jpg")]
    Sudoku(sudoku::Command),
    /// Find and assemble jigsaw pieces, and correct the result
    #[command(
        subcommand,
        after_help = "Example:\n  unpuzzle jigsaw solve table.jpg --out my-puzzle"
    )]
    Jigsaw(jigsaw::Command),
    /// Put together torn paper, shredded strips, tiles, or overlapping scans
    Mend(mend::Args),
    /// Start the web app
    Serve(serve::Args),
    /// Print the tab-completion script for a shell
    #[command(after_help = "\
Example:
  unpuzzle completions bash > ~/.local/share/bash-completion/completions/unpuzzle")]
    Completions {
        /// The shell that will load the script
        shell: clap_complete::Shell,
    },
    /// Print the licence, and the notices for the embedded fonts and the training data
    #[command(after_help = "Example:\n  unpuzzle notices")]
    Notices,
}

/// Runs the command that the process was started with.
pub fn main() -> Exit {
    // On Windows, the shell leaves `*.jpg` for the program to expand.
    let Cli { command, flags } = Cli::parse_from(wild::args_os());
    exit::guard(|| {
        flags.start_threads()?;
        match command {
            Command::Solve(args) => solve::run(args, &flags),
            Command::Sudoku(command) => sudoku::run(command, &flags),
            Command::Jigsaw(command) => jigsaw::run(command, &flags),
            Command::Mend(args) => mend::run(args, &flags),
            Command::Serve(args) => serve::run(args, &flags),
            Command::Completions { shell } => print_completions(shell),
            Command::Notices => print(concat!(
                include_str!("../../NOTICE"),
                "\n",
                include_str!("../../LICENSE-MIT")
            )),
        }
    })
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<Exit> {
    // Buffered, because the generator panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "unpuzzle", &mut script);
    print(script)
}

fn print(text: impl AsRef<[u8]>) -> anyhow::Result<Exit> {
    std::io::stdout().write_all(text.as_ref())?;
    Ok(Exit::Done)
}
