//! A folder's `labels.jsonl`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use unpuzzle_sudoku::digit_of_symbol;

/// One photo. It has `givens` and perhaps `entries`, or else `digits` where the source does not
/// tell them apart.
#[derive(Deserialize)]
pub struct Label {
    pub file: PathBuf,
    pub givens: Option<String>,
    pub entries: Option<String>,
    digits: Option<String>,
    /// Of the upright grid, clockwise from its top left.
    pub corners: Option<[[f32; 2]; 4]>,
}

impl Label {
    /// Givens and entries together, 0 for a blank.
    pub fn filled(&self) -> Vec<u8> {
        let layers = [&self.digits, &self.givens, &self.entries]
            .into_iter()
            .flatten()
            .map(|layer| digits(layer));
        layers
            .reduce(|a, b| a.into_iter().zip(b).map(|(a, b)| a.max(b)).collect())
            .unwrap_or_default()
    }
}

pub fn digits(line: &str) -> Vec<u8> {
    line.chars().map(|symbol| digit_of_symbol(symbol).unwrap_or(0)).collect()
}

pub fn read(folder: &Path) -> Result<Vec<Label>> {
    let path = folder.join("labels.jsonl");
    let text =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let parse = |line| {
        serde_json::from_str(line).with_context(|| format!("bad line in {}", path.display()))
    };
    text.lines().filter(|line| !line.trim().is_empty()).map(parse).collect()
}
