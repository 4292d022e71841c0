//! Accuracy, time and memory of the jigsaw solver on labelled sets.

mod alter;
pub mod compose;
mod overlap;
mod truth;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use alter::Alteration;
use rayon::prelude::*;
use truth::{Outline, Score, Set};
use unpuzzle_jigsaw::{Assembly, Piece, assemble, find_pieces};
use unpuzzle_vision::{Homography, Observer, RgbImage, decode, encode_jpeg, read_file};

const STAGES: [&str; 8] = [
    "decode",
    "find-pieces",
    "trace-pieces",
    "find-built-areas",
    "calibrate",
    "score-seams",
    "assemble",
    "lay-out",
];

#[derive(clap::Args)]
pub struct Args {
    /// Folders that hold a set.json, or a folder of such folders
    #[arg(required = true)]
    sets: Vec<PathBuf>,
    /// Assemble from each set's outlines.json, without finding the pieces
    #[arg(long, conflicts_with = "alter")]
    outlines: bool,
    /// Change the photos first
    #[arg(long)]
    alter: Vec<Alteration>,
    /// Retake each photo as two that overlap
    #[arg(long, conflicts_with_all = ["outlines", "alter", "lose"])]
    overlap: bool,
    /// Leave out this many of each set's photos
    #[arg(long, default_value_t = 0)]
    drop: usize,
    /// Leave out this many of the pieces found, evenly spread over their numbers
    #[arg(long, default_value_t = 0)]
    lose: usize,
    /// Write the stage pictures here
    #[arg(long, value_name = "DIR")]
    stages: Option<PathBuf>,
}

/// Adds up each stage's time. Photos are cut side by side, so their stages add up to more than the
/// clock shows.
struct Stopwatch {
    seconds: Mutex<[f64; STAGES.len()]>,
    /// The start of each picture's path.
    pictures: Option<PathBuf>,
}

impl Observer for Stopwatch {
    fn timing(&self, stage: &str, elapsed: Duration) {
        if let (Some(index), Ok(mut seconds)) =
            (STAGES.iter().position(|&name| name == stage), self.seconds.lock())
        {
            seconds[index] += elapsed.as_secs_f64();
        }
    }

    fn wants_pictures(&self) -> bool {
        self.pictures.is_some()
    }

    fn picture(&self, stage: &str, picture: &RgbImage) {
        let save = |start: &Path| {
            anyhow::Ok(std::fs::write(
                start.with_extension(format!("{stage}.jpg")),
                encode_jpeg(picture, 92)?,
            )?)
        };
        if let Some(Err(error)) = self.pictures.as_deref().map(save) {
            eprintln!("cannot save the picture of {stage}: {error}");
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    println!(
        "| set | found | extra | joins | wrong | sure | perfect | seconds | {} | peak MB |",
        STAGES.join(" | ")
    );
    println!("{}|", "|---".repeat(9 + STAGES.len()));
    let scores: Vec<Score> = set_folders(&args.sets)?
        .iter()
        .map(|folder| measure(folder, &args))
        .collect::<Result<_, _>>()?;
    let total = |part: fn(&Score) -> usize| scores.iter().map(part).sum::<usize>();
    let shares: Vec<f64> = scores
        .iter()
        .filter(|score| score.true_joins > 0)
        .map(|score| score.right as f64 / score.true_joins as f64)
        .collect();
    println!(
        "\n{} of {} perfect; mean {:.4}; {} right joins ({} sure), {} wrong ({} sure)",
        total(|score| usize::from(score.perfect)),
        scores.len(),
        shares.iter().sum::<f64>() / shares.len().max(1) as f64,
        total(|score| score.right),
        total(|score| score.sure_right),
        total(|score| score.wrong),
        total(|score| score.sure_wrong),
    );
    Ok(())
}

fn set_folders(given: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for path in given {
        if path.join("set.json").exists() {
            folders.push(path.clone());
        } else {
            let mut inner: Vec<PathBuf> =
                path.read_dir()?.filter_map(|entry| Some(entry.ok()?.path())).collect();
            inner.retain(|folder| folder.join("set.json").exists());
            anyhow::ensure!(!inner.is_empty(), "{} holds no set.json", path.display());
            inner.sort();
            folders.extend(inner);
        }
    }
    Ok(folders)
}

fn measure(folder: &Path, args: &Args) -> anyhow::Result<Score> {
    let name = folder.file_name().unwrap_or_default();
    let mut set: Set = truth::read(&folder.join("set.json"))?;
    set.images.drain(..args.drop.min(set.images.len()));
    set.pieces.retain(|label| set.images.contains(&label.image));
    args.stages.as_ref().map(std::fs::create_dir_all).transpose()?;
    let stopwatch = Stopwatch {
        seconds: Mutex::default(),
        pictures: args.stages.as_ref().map(|stages| stages.join(name)),
    };

    forget_peak_memory();
    let start = Instant::now();
    let (pieces, assembly) = match args.overlap {
        true => overlap::solve(folder, &mut set, &stopwatch)?,
        false => solve(folder, &mut set, args, &stopwatch)?,
    };
    let seconds = start.elapsed().as_secs_f64();

    let score = set.score(&pieces, &assembly);
    let Score { found, extra, true_joins, right, wrong, sure_right, sure_wrong, perfect } = score;
    println!(
        "| {} | {found}/{} | {extra} | {right}/{true_joins} | {wrong} | \
         {sure_right}+{sure_wrong} | {} | {seconds:.2} | {} | {} |",
        name.display(),
        set.loose(),
        if perfect { "yes" } else { "no" },
        stopwatch.seconds.into_inner()?.map(|seconds| format!("{seconds:.2}")).join(" | "),
        peak_megabytes(Path::new("/proc/self")).map_or("unknown".into(), |peak| peak.to_string()),
    );
    Ok(score)
}

/// Changes the labels as the photos and pieces are changed.
fn solve(
    folder: &Path,
    set: &mut Set,
    args: &Args,
    observer: &dyn Observer,
) -> anyhow::Result<(Vec<Piece>, Assembly)> {
    let outlines: Option<Vec<Outline>> =
        args.outlines.then(|| truth::read(&folder.join("outlines.json"))).transpose()?;
    let cut = |(index, image): (usize, &String)| {
        let outlines = outlines
            .as_ref()
            .map(|all| all.iter().filter(|outline| outline.image == *image).collect());
        pieces_of(&folder.join(image), index, outlines, &args.alter, observer)
    };
    let photos: Vec<_> = set.images.par_iter().enumerate().map(cut).collect::<Result<_, _>>()?;
    let (pieces, moves): (Vec<Vec<Piece>>, Vec<Homography>) = photos.into_iter().unzip();
    for (image, moved) in set.images.iter().zip(&moves) {
        set.pieces
            .iter_mut()
            .filter(|label| label.image == *image)
            .for_each(|label| label.move_by(moved));
    }
    let mut pieces = pieces.concat();
    let (count, lose) = (pieces.len(), args.lose.min(pieces.len() / 2));
    let lost: Vec<Piece> =
        (1..=lose).rev().map(|nth| pieces.remove(nth * count / (lose + 1))).collect();
    set.forget(&lost);
    let assembly = assemble(&pieces, observer)?;
    Ok((pieces, assembly))
}

/// The photo's pieces, and where the alterations moved its points.
fn pieces_of(
    path: &Path,
    index: usize,
    outlines: Option<Vec<&Outline>>,
    alterations: &[Alteration],
    observer: &dyn Observer,
) -> anyhow::Result<(Vec<Piece>, Homography)> {
    let (mut photo, mut moved) =
        (observer.stage("decode", || decode(&read_file(path)?))?, Homography::IDENTITY);
    for alteration in alterations {
        let (altered, step) = alteration.apply(&photo)?;
        (photo, moved) = (altered, step * moved);
    }
    let pieces = match outlines {
        Some(outlines) => outlines
            .iter()
            .filter_map(|given| Piece::from_outline(&photo, index, &given.outline))
            .collect(),
        None => find_pieces(&photo, index, observer)?.pieces,
    };
    Ok((pieces, moved))
}

/// The photos of a labelled set, without its box.
pub fn photos_of(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let set: Set = truth::read(&folder.join("set.json"))?;
    Ok(set.images.iter().map(|image| folder.join(image)).collect())
}

/// `process` is its folder in `/proc`. Only Linux tells; elsewhere the peak is reported as unknown.
pub fn peak_megabytes(process: &Path) -> Option<u64> {
    let status = std::fs::read_to_string(process.join("status")).ok()?;
    let kilobytes: u64 = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .trim_end_matches("kB")
        .trim()
        .parse()
        .ok()?;
    Some(kilobytes / 1024)
}

fn forget_peak_memory() {
    std::fs::write("/proc/self/clear_refs", "5").ok();
}
