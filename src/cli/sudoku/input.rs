//! The options of every command that works on puzzles.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;
use unpuzzle_app::sudoku::position::parse_boxes;
use unpuzzle_app::sudoku::puzzle::Puzzle;
use unpuzzle_sudoku::{Placement, Shape, Solver};

use super::read_ahead::ReadAhead;
use crate::cli::flags::Stages;
use crate::cli::paths;

const DEFAULT_TIMEOUT: &str = "60";

/// Taken by every command that works on puzzles.
#[derive(clap::Args, Clone, Debug)]
pub struct Inputs {
    /// An image, a text file, a folder of images, a puzzle typed out, or - [default: standard
    /// input]
    #[arg(value_name = "INPUT")]
    pub paths: Vec<PathBuf>,
    /// Correct a cell first, as in r3c4=7; r3c4=. empties it (repeatable)
    #[arg(long, value_name = "CELL=DIGIT")]
    pub set: Vec<Placement>,
    /// Rows and columns of a box, as in 3x2 [default: as square as can be, and wider than tall]
    #[arg(long, value_name = "RxC", value_parser = parse_boxes)]
    pub boxes: Option<Shape>,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_TIMEOUT, value_parser = parse_seconds)]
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
    pub fn correct(&self, puzzle: &mut Puzzle) -> Result<(), unpuzzle_sudoku::Error> {
        if let Some(shape) = self.boxes {
            puzzle.position = puzzle.position.clone().with_shape(shape)?;
        }
        self.set.iter().try_for_each(|&placement| puzzle.correct(placement))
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
