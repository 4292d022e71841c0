//! How well and how fast a labelled folder is read.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use unpuzzle_sudoku_scan::{Reading, read};
use unpuzzle_vision::{Observer, RgbImage, Silent, decode, encode_png, read_file};

use super::labels::{self, Label};

/// The lower ends of the bands of confidence whose accuracy is reported.
const BANDS: [f32; 4] = [0.999, 0.99, 0.9, 0.0];

#[derive(Default)]
struct Tally {
    photos: usize,
    /// Every digit and blank read correctly.
    right: usize,
    with_entries: usize,
    /// Right, with each digit on its side of the divide between givens and entries.
    split: usize,
    /// Wrong, with none of the wrong cells doubtful.
    silent: usize,
    /// Right, with a doubtful cell.
    needless: usize,
    /// For each band: cells, and wrong cells.
    bands: [(usize, usize); BANDS.len()],
    /// For each photo: decoding, and reading.
    times: Vec<(Duration, Duration)>,
}

pub fn run(folder: &Path, list_cells: bool, stages: Option<&Path>) -> Result<()> {
    let mut tally = Tally::default();
    for label in labels::read(folder)? {
        let name = label.file.display();
        let bytes = read_file(folder.join(&label.file)).with_context(|| name.to_string())?;
        let start = Instant::now();
        let photo = decode(&bytes).with_context(|| name.to_string())?;
        let decoding = start.elapsed();
        let readings = read(&photo, &Silent);
        tally.times.push((decoding, start.elapsed() - decoding));
        tally.photos += 1;
        tally.with_entries += usize::from(label.entries.is_some());
        let fault = match &readings {
            Ok(readings) => tally.score(&label, &readings[0]),
            Err(error) => Some(error.to_string()),
        };
        if let Some(fault) = &fault {
            println!("{name}: {fault}");
        }
        if let (true, Ok(readings)) = (list_cells, &readings) {
            print_cells(&label, &readings[0]);
        }
        if let (Some(_), Some(stages)) = (fault, stages) {
            fs::create_dir_all(stages)?;
            drop(read(
                &photo,
                &StageFiles(stages.join(label.file.file_name().unwrap_or_default())),
            ));
        }
    }
    tally.print(folder);
    Ok(())
}

impl Tally {
    /// Returns what is wrong with the reading, if anything.
    fn score(&mut self, label: &Label, reading: &Reading) -> Option<String> {
        let (truth, cells) = (label.filled(), reading.cells());
        if truth.len() != cells.len() {
            self.silent += usize::from(reading.doubtful().is_empty());
            return Some("read at the wrong size".into());
        }
        for (cell, &digit) in cells.iter().zip(&truth) {
            let band = &mut self.bands
                [BANDS.iter().position(|&least| cell.confidence >= least).unwrap_or(0)];
            *band = (band.0 + 1, band.1 + usize::from(cell.digit != digit));
        }
        let wrong: Vec<_> =
            cells.iter().zip(&truth).filter(|&(cell, &digit)| cell.digit != digit).collect();
        if !wrong.is_empty() {
            let silent = wrong.iter().all(|(cell, _)| cell.doubt.is_none());
            self.silent += usize::from(silent);
            return Some(format!(
                "{} wrong cells{}",
                wrong.len(),
                if silent { ", in silence" } else { "" }
            ));
        }
        self.right += 1;
        self.needless += usize::from(!reading.doubtful().is_empty());
        let split = label
            .givens
            .as_ref()
            .is_none_or(|givens| *givens == reading.position().givens().to_string());
        self.split += usize::from(split && label.entries.is_some());
        (!split).then(|| "givens and entries mixed up".into())
    }

    fn print(&self, folder: &Path) {
        let Self { photos, right, with_entries, split, silent, needless, .. } = self;
        println!("{}", folder.display());
        println!(
            "  right {right} of {photos}, split {split} of {with_entries}, \
             silent {silent}, needless {needless}"
        );
        for (least, (cells, wrong)) in BANDS.iter().zip(self.bands) {
            println!("  confidence from {least}: {wrong} of {cells} cells wrong");
        }
        let milliseconds = |part: fn(&(Duration, Duration)) -> Duration| {
            let mut times: Vec<f64> =
                self.times.iter().map(|times| part(times).as_secs_f64() * 1e3).collect();
            times.sort_by(f64::total_cmp);
            [times.get(times.len() / 2), times.last()].map(|time| time.copied().unwrap_or(0.0))
        };
        let ([decoding, _], [reading, slowest]) =
            (milliseconds(|times| times.0), milliseconds(|times| times.1));
        println!(
            "  median on one thread: decoding {decoding:.0} ms, \
             reading {reading:.0} ms (slowest {slowest:.0} ms)"
        );
    }
}

fn print_cells(label: &Label, reading: &Reading) {
    for ((place, cell), digit) in
        reading.position().shape().cells().zip(reading.cells()).zip(label.filled())
    {
        if cell.digit != digit || cell.doubt.is_some() {
            let doubt = cell.doubt.map_or("not doubted".into(), |doubt| format!("{doubt:?}"));
            println!(
                "    {} {place}: {digit} read as {} at {:.3}, {doubt}",
                label.file.display(),
                cell.digit,
                cell.confidence
            );
        }
    }
}

/// Writes each stage's picture under this path, with the stage's name as its extension.
struct StageFiles(PathBuf);

impl Observer for StageFiles {
    fn wants_pictures(&self) -> bool {
        true
    }

    fn picture(&self, stage: &str, picture: &RgbImage) {
        let path = self.0.with_extension(format!("{stage}.png"));
        let written = encode_png(picture)
            .map_err(anyhow::Error::from)
            .and_then(|png| Ok(fs::write(&path, png)?));
        if let Err(error) = written {
            eprintln!("cannot write {}: {error}", path.display());
        }
    }
}
