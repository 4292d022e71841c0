//! Real cells in the form that `training/digits/cells.py` reads: a digit, a hand and the pixels, as
//! signed bytes.

use std::path::Path;

use anyhow::{Context, Result};
use unpuzzle_sudoku_scan::network_inputs;
use unpuzzle_vision::{Point, decode, read_file, write_atomically};

use super::labels;

const STEPS: f32 = 63.0;
const PRINTED: i8 = 0;
const WRITTEN: i8 = 1;
const UNKNOWN: i8 = -1;

pub fn run(folder: &Path, out: &Path) -> Result<()> {
    let mut table: Vec<i8> = Vec::new();
    for label in labels::read(folder)? {
        // Finding the corners would take a model, on which the next one would then depend.
        let Some(corners) = label.corners.map(|corners| corners.map(Point::from)) else { continue };
        let name = || label.file.display().to_string();
        let photo =
            decode(&read_file(folder.join(&label.file)).with_context(name)?).with_context(name)?;
        let (digits, givens) = (label.filled(), label.givens.as_deref().map(labels::digits));
        let inputs = network_inputs(&photo, corners, digits.len().isqrt()).with_context(name)?;
        for (cell, (input, &digit)) in inputs.iter().zip(&digits).enumerate() {
            let known = givens.as_ref().and_then(|givens| givens.get(cell)).filter(|_| digit != 0);
            table.extend([
                digit as i8,
                known.map_or(UNKNOWN, |&given| if given == 0 { WRITTEN } else { PRINTED }),
            ]);
            table.extend(input.iter().map(|ink| (ink * STEPS).round() as i8));
        }
    }
    Ok(write_atomically(out, &table.into_iter().map(i8::cast_unsigned).collect::<Vec<u8>>())?)
}
