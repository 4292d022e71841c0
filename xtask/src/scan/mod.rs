//! Reading Sudoku from photos: the accuracy report, real cells for training, and the sample.

mod cut;
mod labels;
mod report;
mod sample;

use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    /// Accuracy, calibration and speed of reading the Sudoku photos in folders that have a
    /// labels.jsonl
    PhotoReport {
        #[arg(required = true)]
        folders: Vec<PathBuf>,
        /// Also list the wrong and the doubtful cells
        #[arg(long)]
        cells: bool,
        /// Write the stage pictures of each photo that is misread into this folder
        #[arg(long, value_name = "DIR")]
        stages: Option<PathBuf>,
    },
    /// Cut the cells of a labelled folder as the digit network sees them, for training/digits
    CutCells { folder: PathBuf, out: PathBuf },
    /// Render the sample photo of a Sudoku
    SudokuSample {
        #[arg(default_value = "examples/sudoku.jpg")]
        out: PathBuf,
    },
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::PhotoReport { folders, cells, stages } => {
            folders.iter().try_for_each(|folder| report::run(folder, cells, stages.as_deref()))
        }
        Command::CutCells { folder, out } => cut::run(&folder, &out),
        Command::SudokuSample { out } => sample::run(&out),
    }
}
