//! The sample photo: a newspaper puzzle that someone has begun.

use std::path::Path;

use anyhow::Result;
use unpuzzle_sudoku::{Grid, Position};
use unpuzzle_sudoku_scan::scene::Scene;
use unpuzzle_vision::{encode_jpeg, write_atomically};

const GIVENS: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// Every this-many-th blank has been filled in.
const ENTRY_STEP: usize = 4;

pub fn run(out: &Path) -> Result<()> {
    let givens: Grid = GIVENS.parse()?;
    let (outcome, mut entries) = (givens.solve(), Grid::empty(givens.shape()));
    let answers = outcome.solution().into_iter().flat_map(Grid::filled);
    for answer in answers.filter(|answer| givens.get(answer.cell) == 0).step_by(ENTRY_STEP) {
        entries.place(answer)?;
    }
    let scene = Scene::new(Position::new(givens).with_entries(entries)?);
    let photo =
        scene.size(1200, 1100).fill(0.7).turn(-5.0).tilt(16.0).curl(0.16).seed(4).photograph();
    Ok(write_atomically(out, &encode_jpeg(&photo.picture, 85)?)?)
}
