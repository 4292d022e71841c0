//! Hides a set's order and orientation, so that neither solver profits from how it happens to be
//! written.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use unpuzzle_sudoku::{Grid, symbol_of_digit};

/// `count` lines that go round the 9x9 puzzles in a random order, each time with a fresh random
/// symmetry.
pub fn lines(puzzles: &[&Grid], count: usize) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut puzzles = puzzles.to_vec();
    puzzles.shuffle(&mut random);
    puzzles.iter().cycle().take(count).map(|puzzle| permuted(puzzle, &mut random) + "\n").collect()
}

fn permuted(puzzle: &Grid, random: &mut ChaCha8Rng) -> String {
    let mut digits: Vec<u8> = (0..=9).collect();
    digits[1..].shuffle(random);
    let (rows, cols) = (line_order(random), line_order(random));
    let (row_step, col_step) = if random.random() { (9, 1) } else { (1, 9) };
    let cells =
        (0..81).map(|cell| puzzle.digits()[rows[cell / 9] * row_step + cols[cell % 9] * col_step]);
    cells.map(|digit| symbol_of_digit(digits[usize::from(digit)])).collect()
}

/// Shuffles the bands, and the lines within each.
fn line_order(random: &mut ChaCha8Rng) -> Vec<usize> {
    let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    bands.shuffle(random);
    bands.iter_mut().for_each(|band| band.shuffle(random));
    bands.concat()
}
