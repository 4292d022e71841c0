//! `generate`.

mod files;

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::time::Duration;

use rayon::prelude::*;
use serde::Serialize;
use unpuzzle_app::sudoku::making::Order;
use unpuzzle_app::sudoku::position::parse_boxes;
use unpuzzle_app::sudoku::puzzle::Puzzle as Shown;
use unpuzzle_app::sudoku::records::Failed;
use unpuzzle_sudoku::coach::{Difficulty, Technique};
use unpuzzle_sudoku::generate::{Puzzle, Symmetry, Variant};
use unpuzzle_sudoku::{Method, Shape};
use unpuzzle_vision::Observer;

use self::files::Files;
use super::coach::describe;
use super::drawing::Drawing;
use super::input::{one_of, parse_count, parse_seconds};
use super::read::shortest_line;
use super::reply::Form;
use super::solve::method_parser;
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Flags, output};

/// Puzzles are made in rounds that double up to this many, so that the first appear soon.
const LARGEST_ROUND: u64 = 256;
/// Seeds leave these out, so that they pass unharmed through any reader of JSON.
const SPARE_BITS: u32 = u64::BITS - f64::MANTISSA_DIGITS;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make puzzles with exactly one solution, as text, a PDF booklet or a picture
    #[command(after_help = "\
Examples:
  unpuzzle sudoku generate --difficulty hard
  unpuzzle sudoku generate --count 24 --difficulty medium --pdf booklet.pdf --per-page 4
  unpuzzle sudoku generate --variant killer --count 6 --pdf killers.pdf
  unpuzzle sudoku generate --technique x-wing --png puzzle.png
  unpuzzle sudoku generate --size 6 --count 12 --symbols shapes --pdf children.pdf")]
    Generate(Box<Args>),
}

#[derive(clap::Args)]
pub struct Args {
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_count())]
    count: u64,
    /// The side of the grid, from 4 to 25 [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// Rows and columns of a box, as in 3x2 [default: as square as can be, and wider than tall]
    #[arg(long, value_name = "RxC", value_parser = parse_boxes)]
    boxes: Option<Shape>,
    /// Add the rules of a variant
    #[arg(long, value_parser = one_of(Variant::ALL, Variant::name))]
    variant: Option<Variant>,
    /// The level, by rating [default: easy, medium or hard, as they come]
    #[arg(long, value_name = "LEVEL", value_parser = one_of(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,
    /// The symmetry of the givens
    #[arg(long, default_value = "rotate180", value_parser = one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,
    /// A technique that the puzzle must need, such as x-wing; without --difficulty, as its hardest
    /// step
    #[arg(long)]
    technique: Option<Technique>,
    /// A relaxation makes the full grid; the other methods count solutions
    #[arg(long, default_value = "fast", value_parser = method_parser(|_| true))]
    method: Method,
    /// The same seed and options give the same puzzles [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    timeout: Duration,
    #[command(flatten)]
    files: Files,
}

pub fn run(Command::Generate(args): Command, flags: &Flags) -> anyhow::Result<Exit> {
    let order = args.order();
    let (seed, generator) = (order.seed, order.generator()?);
    args.files.check(order.shape()?, args.count)?;
    let terminal = Terminal::for_progress(flags);
    let (mut kept, mut done) = (Vec::new(), 0);
    let mut printer = Printer {
        form: Form::of(flags),
        seed,
        to_files: args.files.paths().next().is_some(),
        open: true,
    };
    while done < args.count {
        terminal.progress(
            "generating",
            done as usize,
            if args.count > 1 { args.count as usize } else { 0 },
        );
        let threads = rayon::current_num_threads() as u64;
        let round = done..args.count.min(done + done.min(LARGEST_ROUND).max(threads));
        let puzzles: Vec<_> =
            round.into_par_iter().map(|number| generator.puzzle(number)).collect();
        terminal.clear();
        for puzzle in puzzles {
            let puzzle = match puzzle {
                Ok(puzzle) => puzzle,
                Err(error) => return give_up(flags, error),
            };
            done += 1;
            printer.print(done, &puzzle)?;
            kept.extend(printer.to_files.then_some(puzzle));
        }
    }
    args.files.write(&kept, flags)?;
    Ok(Exit::Done)
}

fn give_up(flags: &Flags, error: impl ToString) -> anyhow::Result<Exit> {
    output::reason(error.to_string());
    if flags.json {
        output::json_line(&Failed { source: "generate", error: &error.to_string() })?;
    }
    Ok(Exit::Negative)
}

impl Args {
    fn order(&self) -> Order {
        let Self { size, boxes, difficulty, technique, symmetry, method, timeout, .. } = *self;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> SPARE_BITS);
        Order {
            seed,
            size,
            boxes,
            variant: self.variant,
            difficulty,
            technique,
            symmetry,
            method,
            timeout,
        }
    }
}

struct Printer {
    form: Form,
    seed: u64,
    to_files: bool,
    /// Whether anyone still reads standard output.
    open: bool,
}

#[derive(Serialize)]
struct Object<'a> {
    source: &'static str,
    size: usize,
    boxes: [usize; 2],
    seed: u64,
    number: u64,
    #[serde(flatten)]
    puzzle: &'a Puzzle,
}

impl Printer {
    fn print(&mut self, number: u64, puzzle: &Puzzle) -> std::io::Result<()> {
        let (givens, seed) = (&puzzle.givens, self.seed);
        let shown = Shown::new(puzzle.sudoku());
        let line = shortest_line(&shown).map_err(std::io::Error::other)?;
        let printed = match self.form {
            _ if !self.open => Ok(()),
            Form::Json => output::json_line(&Object {
                source: "generate",
                size: givens.size(),
                boxes: [givens.shape().box_rows(), givens.shape().box_cols()],
                seed,
                number,
                puzzle,
            }),
            Form::Piped => std::io::stdout().write_all(format!("{line}\n").as_bytes()),
            Form::Terminal if self.to_files => Ok(()),
            Form::Terminal => {
                let grade = describe(puzzle.grade);
                writeln!(
                    output::stdout(),
                    "No. {number} of seed {seed}: {grade}\n{}\n{line}\n",
                    Drawing::of(&shown)
                )
            }
        };
        // A closed pipe must not cost the files.
        self.open &= !(self.to_files
            && printed.as_ref().is_err_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe));
        if self.open { printed } else { Ok(()) }
    }
}
