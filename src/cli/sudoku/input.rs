//! The options of every command that works on puzzles.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use unpuzzle_app::sudoku::position::parse_boxes;
use unpuzzle_app::sudoku::puzzle::{Correction, Puzzle};
use unpuzzle_sudoku::{Shape, Solver, variant};

use super::read_ahead::ReadAhead;
use crate::cli::flags::Stages;
use crate::cli::paths;

const DEFAULT_TIMEOUT: &str = "60";

/// Taken by every command that works on puzzles.
#[derive(clap::Args, Clone, Debug)]
pub struct Inputs {
    /// An image, a text file, a folder of images, a link, a puzzle typed out, or - [default:
    /// standard input]
    #[arg(value_name = "INPUT")]
    pub paths: Vec<PathBuf>,
    /// Correct a cell first, as in r3c4=7; r3c4=. empties it (repeatable)
    #[arg(long, value_name = "CELL=DIGIT")]
    pub set: Vec<Correction>,
    /// Rows and columns of a box, as in 3x2 [default: as square as can be, and wider than tall]
    #[arg(long, value_name = "RxC", value_parser = parse_boxes)]
    pub boxes: Option<Shape>,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_TIMEOUT)]
    #[arg(value_parser = parse_seconds)]
    pub timeout: Duration,
    #[command(flatten)]
    pub stages: Stages,
    #[arg(skip)]
    pub read_ahead: ReadAhead,
}

impl Inputs {
    /// These inputs, with every option at its default.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        let timeout = parse_seconds(DEFAULT_TIMEOUT).expect("the default is valid");
        Self {
            paths,
            set: Vec::new(),
            boxes: None,
            timeout,
            stages: Stages::default(),
            read_ahead: ReadAhead::default(),
        }
    }

    /// The fast method, bounded by `--timeout`.
    pub fn solver(&self) -> Solver {
        Solver::new().timeout(self.timeout)
    }

    /// The files, with each folder replaced by its images.
    pub fn files(&self) -> Vec<PathBuf> {
        self.paths.iter().flat_map(|path| paths::expand(path).unwrap_or_default()).collect()
    }

    /// Refuses an `--overlay` that would replace an input, or that several inputs would share.
    pub fn check_overlay(&self, overlay: Option<&Path>) -> anyhow::Result<()> {
        let Some(overlay) = overlay else { return Ok(()) };
        let files = self.files();
        ensure!(
            files.len() <= 1,
            "--overlay takes one picture at a time, but there are {} inputs",
            files.len()
        );
        paths::refuse_overwrite(overlay, &files)
    }

    /// Applies `--boxes` and `--set`.
    pub fn correct(&self, puzzle: &mut Puzzle) -> Result<(), variant::Error> {
        if let Some(shape) = self.boxes {
            puzzle.set_boxes(shape)?;
        }
        self.set.iter().try_for_each(|&correction| puzzle.correct(correction))
    }

    pub fn has_corrections(&self) -> bool {
        self.boxes.is_some() || !self.set.is_empty()
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds: &f64| *seconds > 0.0)
        .ok_or("give a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

pub fn parse_count() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(1..)
}

/// Parses the name of one of these values, and lists the names in the help.
pub fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let value = move |chosen: String| {
        all.iter().copied().find(|&value| name(value) == chosen).ok_or("not a listed value")
    };
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(value)
}
