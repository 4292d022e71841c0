//! The Sudoku lines. All but the single calls time the whole program, on one thread.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use unpuzzle_sudoku::coach::Technique;
use unpuzzle_sudoku::generate::Generator;

use super::bench::{Bench, best, cargo, once, row};
use super::floor;

/// What counts as a 12 MP photo.
const PHOTO_PIXELS: std::ops::Range<u32> = 11_500_000..12_500_000;
/// The sets on which the crate `sudoku` hardly guesses.
const EASY_SETS: [&str; 3] = ["kaggle_10k.csv", "controlled_bias_ser.txt", "17clue.txt"];
/// One puzzle in this many is rated.
const RATED_STEP: usize = 5;

pub fn photo(bench: &Bench) -> Result<()> {
    let mut photos = Vec::new();
    for entry in fs::read_dir(bench.data.join("sudoku-photos/wild"))? {
        let path = entry?.path();
        if path.extension().is_some_and(|it| it == "jpg")
            && image::image_dimensions(&path).is_ok_and(|(w, h)| PHOTO_PIXELS.contains(&(w * h)))
        {
            photos.push(path);
        }
    }
    ensure!(!photos.is_empty(), "there is no 12 MP JPEG");
    let mut seconds = 0.0;
    for photo in &photos {
        seconds += best(bench.unpuzzle(&["sudoku", "read"], 1).arg(photo))?.seconds;
    }
    let floor = floor::seconds(&photos)?;
    let each = |seconds: f64| 1000.0 * seconds / photos.len() as f64;
    row(
        format!("A 12 MP Sudoku photo, mean of {}", photos.len()),
        format!("{:.0} ms, {:.2} times the floor", each(seconds), seconds / floor),
        "1.5 times",
        format!("libjpeg-turbo: {:.0} ms", each(floor)),
    );
    Ok(())
}

/// The rival's benchmark is a program of its own, whose table is read here.
pub fn classic(bench: &Bench) -> Result<()> {
    let folder = std::path::absolute(bench.data.join("sudoku-text/bench"))?;
    let mut rival = cargo();
    rival.args(["run", "--release", "--manifest-path", "benches/rival/Cargo.toml", "--"]);
    rival.arg("--binary").arg(&bench.exe).args(EASY_SETS.map(|set| folder.join(set)));
    for line in once(&mut rival)?.output.lines().skip(2) {
        let fields: Vec<&str> = line.split('|').map(str::trim).collect();
        let [_, set, rate, _, _, singly, process, ..] = fields[..] else {
            anyhow::bail!("not a row of the rival's table: {line}");
        };
        let peer = format!("the crate `sudoku`: {rate} a second");
        row(format!("One puzzle to a call, `{set}`"), format!("{singly} times"), "1.6", &peer);
        if EASY_SETS[0].starts_with(set) {
            row(format!("`sudoku count`, `{set}`"), format!("{process} times"), "4.5", &peer);
        }
    }
    Ok(())
}

pub fn killer_hard(bench: &Bench) -> Result<()> {
    variant(bench, "killer-hard", "6 s")
}

pub fn variants(bench: &Bench) -> Result<()> {
    variant(bench, "killer", "0.08 s")?;
    variant(bench, "jigsaw", "0.03 s")
}

/// Solves a file, and checks each answer against its line's `solution`.
fn variant(bench: &Bench, set: &str, target: &str) -> Result<()> {
    let path = bench.data.join(format!("sudoku-variants/{set}.jsonl"));
    let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
    let lines: Vec<Value> = text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let file = tempfile::NamedTempFile::new()?;
    let bare = |line: &Value| {
        let fields = ["size", "givens", "cages", "regions", "diagonals"].into_iter();
        let fields = fields.filter_map(|name| Some((name.to_owned(), line.get(name)?.clone())));
        format!("{}\n", Value::Object(fields.collect()))
    };
    fs::write(&file, lines.iter().map(bare).collect::<String>())?;
    let run = best(bench.unpuzzle(&["sudoku", "solve"], 1).arg(file.path()))?;
    let solutions = lines.iter().map(|line| line["solution"].as_str());
    ensure!(run.output.lines().map(Some).eq(solutions), "{set}: a solution is wrong");
    let opponent: Option<f64> = lines.iter().map(|line| line["iss_ms"].as_f64()).sum();
    row(
        format!("`{set}`, {} puzzles", lines.len()),
        format!("{:.3} s", run.seconds),
        target,
        opponent.map_or(String::new(), |ms| format!("ISS, as recorded: {:.1} s", ms / 1000.0)),
    );
    Ok(())
}

pub fn rating(bench: &Bench) -> Result<()> {
    let text = fs::read_to_string(bench.data.join("sudoku-text/bench/controlled_bias_ser.txt"))?;
    let puzzles: Vec<&str> = text.lines().step_by(RATED_STEP).collect();
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, puzzles.join("\n"))?;
    let run = best(bench.unpuzzle(&["sudoku", "rate"], 1).arg(file.path()))?;
    ensure!(run.output.lines().count() == puzzles.len(), "a puzzle was not rated");
    let rate = puzzles.len() as f64 / run.seconds;
    row(format!("Rating {} puzzles", puzzles.len()), format!("{rate:.0} a second"), "2,500", "");
    Ok(())
}

/// One puzzle for each technique that can be a 9x9's hardest step.
pub fn techniques(bench: &Bench) -> Result<()> {
    let (mut times, mut late) = (Vec::new(), Vec::new());
    for &technique in Technique::ALL {
        if Generator::new(1).technique(technique).check().is_ok() {
            let options = ["--seed", "1", "--timeout", "10", "--technique", technique.name()];
            match once(bench.unpuzzle(&["sudoku", "generate"], 1).args(options)) {
                Ok(run) => times.push((run.seconds, technique.name())),
                Err(_) => late.push(technique.name()),
            }
        }
    }
    let (seconds, name) = times.iter().max_by(|a, b| a.0.total_cmp(&b.0)).context("all failed")?;
    let measured = match &late[..] {
        [] => format!("slowest {seconds:.1} s ({name})"),
        _ => format!("none found for {}", late.join(", ")),
    };
    row(
        format!("`generate --technique`, each of {}", times.len() + late.len()),
        measured,
        "10 s",
        "",
    );
    Ok(())
}
