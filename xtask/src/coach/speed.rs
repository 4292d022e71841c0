//! Benchmarks on one thread.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use unpuzzle_sudoku::Position;
use unpuzzle_sudoku::coach::{Coach, Difficulty};
use unpuzzle_sudoku::generate::Generator;

/// Plays each puzzle by hints alone, without pencil marks, so every hint has to find its
/// eliminations afresh.
pub fn hints(file: &Path) -> anyhow::Result<()> {
    let mut times: Vec<Duration> = Vec::new();
    for (puzzle, _) in
        super::files::rated_puzzles(file)?.iter().filter(|(_, rating)| rating.tenths() <= 80)
    {
        let mut entries = puzzle.clone();
        while !entries.is_solved() {
            let position = Position::new(puzzle.clone()).with_entries(entries.clone())?;
            let start = Instant::now();
            let hint = Coach::new().hint(&position)?;
            times.push(start.elapsed());
            entries.place(
                *hint
                    .steps
                    .last()
                    .and_then(|step| step.place.first())
                    .context("a hint places no digit")?,
            )?;
        }
    }
    ensure!(!times.is_empty(), "no puzzle is rated up to 8");
    times.sort_unstable();
    let at = |share: f64| times[((times.len() - 1) as f64 * share) as usize];
    println!(
        "{} hints: median {:.1?}, 99.9% within {:.1?}, slowest {:.1?}",
        times.len(),
        at(0.5),
        at(0.999),
        at(1.0)
    );
    Ok(())
}

pub fn generating() -> anyhow::Result<()> {
    let (default, expert) = (qqwing(150, &[])?, qqwing(60, &["--difficulty", "expert"])?);
    println!("| Generator | Puzzles a second | Against qqwing |\n|---|---|---|");
    println!("| qqwing, default | {default:.0} | |\n| qqwing, expert | {expert:.0} | |");
    for &level in Difficulty::ALL {
        let (count, rival, name) = if level <= Difficulty::Medium {
            (2000, default, "default")
        } else {
            (200, expert, "expert")
        };
        let (generator, start) = (Generator::new(1).difficulty(level), Instant::now());
        (0..count).try_for_each(|number| generator.puzzle(number).map(drop))?;
        let rate = count as f64 / start.elapsed().as_secs_f64();
        println!("| {level} | {rate:.0} | {:.1} times its {name} |", rate / rival);
    }
    Ok(())
}

/// Puzzles a second.
fn qqwing(count: u32, options: &[&str]) -> anyhow::Result<f64> {
    let start = Instant::now();
    let mut command = Command::new("qqwing");
    command
        .args(["--one-line", "--generate", &count.to_string()])
        .args(options)
        .stdout(Stdio::null());
    ensure!(
        command
            .status()
            .context("cannot run qqwing: install Debian's package of that name")?
            .success(),
        "qqwing failed"
    );
    Ok(f64::from(count) / start.elapsed().as_secs_f64())
}
