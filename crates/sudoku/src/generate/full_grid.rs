//! A random full grid, by a walk from valid grid to valid grid.
//!
//! The walk never backtracks, so 25x25 is as sure as 4x4, and it does not depend on the order in
//! which a solver searches.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::coach::layout::Layout;
use crate::{Grid, Shape};

pub(super) fn random(shape: Shape, rng: &mut impl Rng) -> Grid {
    let (size, rows, cols) = (shape.size(), shape.box_rows(), shape.box_cols());
    let mut labels: Vec<u8> = (1..=size as u8).collect();
    labels.shuffle(rng);
    let regular = shape
        .cells()
        .map(|cell| labels[(cell.row() % rows * cols + cell.row() / rows + cell.col()) % size]);
    let mut digits: Vec<u8> = regular.collect();
    let layout = Layout::of(shape);
    let mut pending = Vec::new();
    // A swap changes 4 to `2 * size` cells, so every cell changes many times over.
    for _ in 0..size {
        for _ in 0..size {
            swap_between_lines(&mut digits, &layout.houses[layout.rows()], rows, rng);
            swap_between_lines(&mut digits, &layout.houses[layout.columns()], cols, rng);
        }
        swap_two_digits(&mut digits, layout, &mut pending, rng);
    }
    Grid::from_valid_digits(shape, digits)
}

/// Swaps facing cells of two lines that cross the same boxes, and goes on until neither line
/// repeats a digit.
fn swap_between_lines(
    digits: &mut [u8],
    lines: &[Vec<usize>],
    lines_per_box: usize,
    rng: &mut impl Rng,
) {
    let first = rng.random_range(0..lines.len());
    let second = first - first % lines_per_box
        + (first + rng.random_range(1..lines_per_box)) % lines_per_box;
    let (a, b) = (&lines[first], &lines[second]);
    let mut next = Some(rng.random_range(0..a.len()));
    while let Some(position) = next {
        next = a.iter().position(|&cell| digits[cell] == digits[b[position]]);
        digits.swap(a[position], b[position]);
    }
}

/// Exchanges two digits in one cell, and in every cell that this forces.
fn swap_two_digits(
    digits: &mut [u8],
    layout: &Layout,
    pending: &mut Vec<usize>,
    rng: &mut impl Rng,
) {
    let start = rng.random_range(0..digits.len());
    let both = digits[start] + rng.random_range(1..=layout.size as u8);
    digits[start] = both - digits[start];
    pending.push(start);
    while let Some(cell) = pending.pop() {
        for &peer in layout.homes[cell].iter().flat_map(|home| &layout.houses[home.house]) {
            if peer != cell && digits[peer] == digits[cell] {
                digits[peer] = both - digits[peer];
                pending.push(peer);
            }
        }
    }
}
