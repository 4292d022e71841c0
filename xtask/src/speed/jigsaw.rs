//! The jigsaw lines. Each times the whole program, on two threads.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use unpuzzle_jigsaw::Place;
use unpuzzle_jigsaw::project::{Jigsaw, PhotoFile, Project};
use unpuzzle_jigsaw::scene::SceneBuilder;
use unpuzzle_vision::{Silent, encode_jpeg};

use super::bench::{Bench, best, row, watched};
use super::floor;
use crate::jigsaw::photos_of;

const THREADS: usize = 2;
const SETS: [&str; 3] = ["donkey-54", "travel-300", "scan-1008-backs"];
/// The set that is corrected.
const LARGE_SET: &str = "scan-1008";
/// A correction's best time of so many counts.
const ROUNDS: usize = 3;

pub fn photos(bench: &Bench) -> Result<()> {
    for set in SETS {
        let photos = photos_of(&bench.data.join("jigsaw").join(set))?;
        let seconds = best(&mut solving(bench, &photos))?.seconds;
        let floor = floor::seconds(&photos)?;
        row(
            format!("Jigsaw, files to result: `{set}`"),
            format!("{seconds:.2} s, {:.2} times the floor", seconds / floor),
            "2.5 times",
            format!("libjpeg-turbo: {floor:.2} s"),
        );
    }
    Ok(())
}

pub fn many_pieces(bench: &Bench) -> Result<()> {
    let solved = |rows: usize, cols: usize| {
        let (folder, scene) =
            (tempfile::tempdir()?, SceneBuilder::new(rows, cols).tilt(15.0).build());
        let write = |index: usize| {
            let path = folder.path().join(format!("{index}.jpg"));
            fs::write(&path, encode_jpeg(&scene.photo(index), 88)?)?;
            anyhow::Ok(path)
        };
        let photos: Result<Vec<_>> = (0..scene.photo_count()).into_par_iter().map(write).collect();
        let run = watched(solving(bench, &photos?).stdout(Stdio::null()))?;
        ensure!(run.is_complete, "{} generated pieces were not all placed", rows * cols);
        Ok(run)
    };
    let (few, many) = (solved(25, 40)?, solved(50, 100)?);
    let memory = many.megabytes.map_or("unknown memory".into(), |peak| format!("{peak} MB"));
    row(
        "5000 generated pieces",
        format!("{:.1} s, {memory}, {:.1} times", many.seconds, many.seconds / few.seconds),
        "20 s, 1 GB, 7 times",
        format!("1000 pieces: {:.1} s", few.seconds),
    );
    Ok(())
}

pub fn corrections(bench: &Bench) -> Result<()> {
    let photos = photos_of(&bench.data.join("jigsaw").join(LARGE_SET))?;
    let files: Vec<PhotoFile> = photos.iter().map(PhotoFile::at).collect();
    let mut jigsaw = Jigsaw::from_photos(&files, &Silent)?.0;
    jigsaw.solve(&Silent)?;
    let number_at = |row: i32, col: i32| {
        let piece = jigsaw.assembly().and_then(|it| it.piece_at(Place { group: 0, row, col }));
        piece.map(|index| (index + 1).to_string()).context("the puzzle was not solved")
    };
    let (piece, neighbour) = (number_at(3, 3)?, number_at(3, 4)?);
    let photo = photos[0].to_str().context("a photo's path is not text")?;
    let commands: [(&str, &[&str]); 3] = [
        ("place", &["--piece", &piece, "--at", "r9c9", "--no-pictures"]),
        ("reject", &[&piece, &neighbour, "--no-pictures"]),
        ("find", &[photo, "--no-pictures"]),
    ];
    let folder = tempfile::tempdir()?;
    for (name, arguments) in commands {
        let mut seconds = f64::MAX;
        for _ in 0..ROUNDS {
            Project::save_as(folder.path(), jigsaw.clone(), &files, true)?;
            let mut command = bench.unpuzzle(&["jigsaw", name], THREADS);
            command.arg(folder.path()).args(arguments).stdout(Stdio::null());
            seconds = seconds.min(watched(&mut command)?.seconds);
        }
        row(format!("`jigsaw {name}` in `{LARGE_SET}`"), format!("{seconds:.2} s"), "0.3 s", "");
    }
    Ok(())
}

fn solving(bench: &Bench, photos: &[PathBuf]) -> Command {
    let mut command = bench.unpuzzle(&["jigsaw", "solve", "--json"], THREADS);
    command.args(photos);
    command
}
