//! Times the engine on files of variant Sudoku, on one thread, and checks every answer.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use serde::Deserialize;
use unpuzzle_sudoku::Solver;
use unpuzzle_sudoku::variant::{Outcome, Rules, Sudoku};

#[derive(Deserialize)]
struct Line {
    name: String,
    givens: String,
    solution: String,
    /// What Interactive Sudoku Solver took, in milliseconds.
    iss_ms: Option<f64>,
    #[serde(flatten)]
    rules: Rules,
}

/// The time covers checking the rules, solving and proving uniqueness, but not reading JSON.
pub fn speed(file: &Path) -> anyhow::Result<()> {
    let mut times: Vec<(Duration, String)> = Vec::new();
    let mut opponent = Some(0.0);
    for line in fs::read_to_string(file).with_context(|| file.display().to_string())?.lines() {
        let Line { name, givens, solution, iss_ms, rules } = serde_json::from_str(line)?;
        let (givens, start) = (givens.parse()?, Instant::now());
        let outcome = Sudoku::new(givens, rules)?.solve(&Solver::new());
        let time = start.elapsed();
        ensure!(outcome == Outcome::Unique(solution.parse()?), "{name}: {outcome:?}");
        opponent = opponent.zip(iss_ms).map(|(sum, ms)| sum + ms / 1000.0);
        times.push((time, name));
    }
    let (slowest, name) = times.iter().max().context("there is no puzzle")?;
    let total: Duration = times.iter().map(|(time, _)| time).sum();
    println!(
        "{}: {} proved unique in {:.3} s{}; slowest {name}, {slowest:.1?}",
        file.display(),
        times.len(),
        total.as_secs_f64(),
        opponent.map_or(String::new(), |seconds| format!(" (ISS: {seconds:.1} s)")),
    );
    Ok(())
}
