//! Reads the puzzle files that the reports are made from.

use std::fs;
use std::path::Path;

use anyhow::Context;
use unpuzzle_sudoku::Grid;
use unpuzzle_sudoku::coach::Rating;

pub fn read(file: &Path) -> anyhow::Result<String> {
    fs::read_to_string(file).with_context(|| file.display().to_string())
}

/// Reads lines that end with a puzzle and its rating.
pub fn rated_puzzles(file: &Path) -> anyhow::Result<Vec<(Grid, Rating)>> {
    let parse = |line: &str| {
        let mut fields = line.split_whitespace().rev();
        let rating: f64 = fields.next()?.parse().ok()?;
        Some((fields.next()?.parse().ok()?, Rating::from_tenths((10.0 * rating).round() as u8)))
    };
    let puzzles = |text: &str| {
        text.lines()
            .map(|line| parse(line).with_context(|| format!("not a rated puzzle: {line}")))
            .collect()
    };
    puzzles(&read(file)?)
}
