//! What the rules of Sudoku, and the habits of setters, say about a set of givens.

use unpuzzle_sudoku::{Cell, Grid, Outcome};

pub(crate) fn solve(givens: &Grid) -> Outcome {
    givens.solve()
}

/// The log-likelihood that someone set these givens, against a lopsided puzzle with one solution.
pub(crate) fn plausibility(givens: &Grid) -> f32 {
    let solutions = match solve(givens) {
        Outcome::Unique(_) => 0.0,
        Outcome::Multiple(..) => -5.0,
        _ => -9.0,
    };
    solutions + if is_symmetric(givens) { 3.0 } else { 0.0 }
}

/// Whether the filled cells form a symmetric pattern. That of a nearly full grid says nothing.
fn is_symmetric(grid: &Grid) -> bool {
    let last = grid.size() - 1;
    let images = |cell: Cell| {
        let (row, col) = (cell.row(), cell.col());
        [
            (last - row, last - col),
            (row, last - col),
            (last - row, col),
            (col, row),
            (last - col, last - row),
        ]
    };
    let filled = |(row, col)| grid.get(Cell::new(row, col)) != 0;
    (1..grid.shape().cell_count() * 7 / 8).contains(&grid.filled_count())
        && (0..5).any(|symmetry| grid.filled().all(|given| filled(images(given.cell)[symmetry])))
}
