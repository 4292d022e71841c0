//! `unpuzzle solve`: works out which kind of puzzle each input is, and hands it on.

use std::path::{Path, PathBuf};

use unpuzzle_app::kind::{self, Form, Kind};

use super::flags::Stages;
use super::sudoku::{Inputs, ReadAhead, is_typed_puzzle};
use super::{Exit, Flags, jigsaw, paths, sudoku};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  unpuzzle solve page.jpg
  unpuzzle solve table-1.jpg table-2.jpg --out my-puzzle
  unpuzzle solve page.jpg --set r3c4=7

`unpuzzle sudoku solve`, `unpuzzle jigsaw solve` and `unpuzzle mend` have more options.")]
pub struct Args {
    /// Images, folders of images, or Sudoku as text: a file, typed out, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Write the pictures into this folder: a project, or each Sudoku photo with its
    /// answer drawn in
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace the project in that folder
    #[arg(long)]
    force: bool,
    /// Correct a Sudoku cell first, as in r3c4=7; r3c4=. empties it (repeatable)
    #[arg(long, value_name = "CELL=DIGIT")]
    set: Vec<unpuzzle_app::sudoku::puzzle::Correction>,
    #[command(flatten)]
    stages: Stages,
}

pub fn run(args: Args, flags: &Flags) -> anyhow::Result<Exit> {
    // A folder with no images stays as it is, and is reported in its turn.
    let files: Vec<PathBuf> = args
        .inputs
        .iter()
        .flat_map(|path| paths::expand(path).unwrap_or(vec![path.clone()]))
        .collect();
    let read_ahead = ReadAhead::default();
    let (sudokus, pieces) = sort_by_kind(files, &read_ahead);
    // The jigsaw goes first, as it wants a folder with nothing else in it.
    let mut exit = Exit::Done;
    if !pieces.is_empty() {
        exit =
            jigsaw::solve_files(pieces, args.out.clone(), args.force, args.stages.clone(), flags)?;
    }
    if !sudokus.is_empty() {
        // Stage pictures come from reading again, with an observer.
        let read_ahead =
            if args.stages.folder.is_some() { ReadAhead::default() } else { read_ahead };
        exit = exit.max(solve_sudokus(sudokus, &read_ahead, &args, flags)?);
    }
    Ok(exit)
}

/// The Sudoku, and the photos of pieces.
fn sort_by_kind(files: Vec<PathBuf>, read_ahead: &ReadAhead) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let forms: Vec<Form> = files.iter().map(|file| form_of(file)).collect();
    let kinds = kind::sort(&forms, |index| read_ahead.look_at(&files[index]));
    let (mut sudokus, mut pieces) = (Vec::new(), Vec::new());
    for (file, kind) in files.into_iter().zip(kinds) {
        match kind {
            Kind::Sudoku => sudokus.push(file),
            Kind::Jigsaw => pieces.push(file),
        }
    }
    (sudokus, pieces)
}

fn form_of(file: &Path) -> Form {
    if paths::is_image_file(file) {
        Form::Picture
    } else if file.exists() || file == Path::new("-") || is_typed_puzzle(file) {
        Form::Text
    } else {
        Form::Missing
    }
}

fn solve_sudokus(
    files: Vec<PathBuf>,
    read_ahead: &ReadAhead,
    args: &Args,
    flags: &Flags,
) -> anyhow::Result<Exit> {
    let solve = |files: Vec<PathBuf>, overlay: Option<PathBuf>| {
        let inputs = Inputs {
            set: args.set.clone(),
            stages: args.stages.clone(),
            read_ahead: read_ahead.clone(),
            ..Inputs::new(files)
        };
        let mut options = sudoku::solve::Args::new(inputs);
        options.overlay = overlay;
        sudoku::solve::run(&options, flags)
    };
    let Some(folder) = &args.out else { return solve(files, None) };
    let mut exit = Exit::Done;
    for file in files {
        let overlay =
            paths::is_image_file(&file).then(|| overlay_path(folder, &file)).transpose()?;
        exit = exit.max(solve(vec![file], overlay)?);
    }
    Ok(exit)
}

/// A name in the folder that is not taken, so that neither an input nor an earlier answer is lost.
fn overlay_path(folder: &Path, photo: &Path) -> anyhow::Result<PathBuf> {
    paths::make_folder(folder)?;
    let mut stem = photo.file_stem().unwrap_or_default().to_owned();
    stem.push("-solved");
    Ok(paths::unused(folder, &stem, ".jpg"))
}
