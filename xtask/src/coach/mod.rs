//! Reports on the Sudoku coach and generator, from other people's puzzle files.

mod ratings;
mod soundness;
mod speed;
mod techniques;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use unpuzzle_sudoku::Grid;
use unpuzzle_sudoku::coach::Rating;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    report: Report,
}

#[derive(clap::Subcommand)]
enum Report {
    /// Compare our ratings with those in files of rated puzzles
    Ratings {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Also list each puzzle that we rate differently
        #[arg(long)]
        list: bool,
    },
    /// Check every step of every explanation, and the hints along it, against the solution
    Soundness {
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Run the cases of HoDoKu's regression library
    Techniques {
        library: PathBuf,
        /// Also list each case that fails
        #[arg(long)]
        list: bool,
    },
    /// Time rating, on one thread
    RateSpeed { file: PathBuf },
    /// Time every hint on the way through the puzzles rated up to 8, on one thread
    HintSpeed { file: PathBuf },
    /// Time the generator beside `qqwing --generate`, on one thread
    GenerateSpeed,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.report {
        Report::Ratings { files, list } => {
            files.iter().try_for_each(|file| ratings::report(file, list))
        }
        Report::Soundness { files } => files.iter().try_for_each(|file| soundness::report(file)),
        Report::Techniques { library, list } => techniques::report(&library, list),
        Report::RateSpeed { file } => speed::rating(&file),
        Report::HintSpeed { file } => speed::hints(&file),
        Report::GenerateSpeed => speed::generating(),
    }
}

fn read(file: &Path) -> anyhow::Result<String> {
    fs::read_to_string(file).with_context(|| file.display().to_string())
}

/// Reads lines that end with a puzzle and its rating.
fn rated_puzzles(file: &Path) -> anyhow::Result<Vec<(Grid, Rating)>> {
    let parse = |line: &str| {
        let mut fields = line.split_whitespace().rev();
        let rating: f64 = fields.next()?.parse().ok()?;
        Some((fields.next()?.parse().ok()?, Rating::from_tenths((10.0 * rating).round() as u8)))
    };
    let puzzles = |text: &str| {
        text.lines()
            .map(|line| parse(line).with_context(|| format!("not a rated puzzle: {line}")))
            .collect()
    };
    puzzles(&read(file)?)
}
