//! What the rules of Sudoku, and the habits of setters, say about a set of givens.

use unpuzzle_sudoku::{Cell, Grid, Outcome, Solver};

/// Steps of the solver. A 9x9 puzzle takes a few hundred at most; this only keeps a freak
/// misreading from stalling the search.
const PATIENCE: u64 = 20_000;
// Log-likelihoods, against a lopsided puzzle with one solution. Books do print a few with several.
const SEVERAL_SOLUTIONS: f32 = -5.0;
const NO_SOLUTION: f32 = -9.0;
const SYMMETRIC: f32 = 3.0;

pub(crate) fn solve(givens: &Grid) -> Outcome {
    Solver::new().steps(PATIENCE).solve(givens)
}

/// The log-likelihood that someone set these givens, against a lopsided puzzle with one solution.
pub(crate) fn plausibility(givens: &Grid) -> f32 {
    let solutions = match solve(givens) {
        Outcome::Unique(_) => 0.0,
        Outcome::Multiple(..) => SEVERAL_SOLUTIONS,
        _ => NO_SOLUTION,
    };
    solutions + if is_symmetric(givens) { SYMMETRIC } else { 0.0 }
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
