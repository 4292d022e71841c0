//! `cargo xtask speed`: each speed target, with what is measured now and its peer or floor.
//!
//! A line is a function that times something and prints rows with [`bench::row`].

mod bench;
mod floor;
mod jigsaw;
mod mend;
mod sudoku;
mod tiles;

use std::path::PathBuf;

use anyhow::Result;
use bench::Bench;
pub use bench::program;
use clap::ValueEnum;

#[derive(clap::Args)]
pub struct Args {
    /// The lines to measure [default: all]
    lines: Vec<Line>,
    /// The folder of data sets, which are not part of this repository
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// The program to time [default: a release build, made first]
    #[arg(long, value_name = "FILE")]
    exe: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Line {
    /// Three real jigsaws, from files to result
    Jigsaw,
    /// 5000 generated pieces, beside 1000
    ManyPieces,
    /// Correcting a result of 1008 pieces, and finding pieces in it
    Corrections,
    /// Reading a 12 MP Sudoku photo
    Photo,
    /// Classic puzzles beside the crate `sudoku`: one to a call, and as a whole process
    Classic,
    /// Hard Killers
    KillerHard,
    /// Ordinary Killers and jigsaw Sudoku
    Variants,
    /// Rating classic puzzles
    Rating,
    /// Generating a puzzle for each technique
    Techniques,
    /// Stitching a real map and a real drone flight
    Overlap,
    /// Stitching up to 200 generated pictures of 2 MP
    Mosaic,
    /// Mending 5,000 square tiles
    Tiles,
}

pub fn run(args: Args) -> Result<()> {
    let bench = Bench::new(args.data, args.exe)?;
    let lines = if args.lines.is_empty() { Line::value_variants() } else { &args.lines };
    println!("| Work | Measured | Target | Peer or floor |\n|---|---|---|---|");
    lines.iter().try_for_each(|line| match line {
        Line::Jigsaw => jigsaw::photos(&bench),
        Line::ManyPieces => jigsaw::many_pieces(&bench),
        Line::Corrections => jigsaw::corrections(&bench),
        Line::Photo => sudoku::photo(&bench),
        Line::Classic => sudoku::classic(&bench),
        Line::KillerHard => sudoku::killer_hard(&bench),
        Line::Variants => sudoku::variants(&bench),
        Line::Rating => sudoku::rating(&bench),
        Line::Techniques => sudoku::techniques(&bench),
        Line::Overlap => mend::overlap(&bench),
        Line::Mosaic => mend::mosaic(&bench),
        Line::Tiles => tiles::many(&bench),
    })
}
