//! Relaxation labeling: every candidate has a probability, and sweeps move them towards a
//! consistent grid.
//!
//! Choose a relaxation with [`Solver::method`](crate::Solver::method), and see it converge with
//! [`Solver::watch`](crate::Solver::watch).
//!
//! ```
//! use std::ops::ControlFlow;
//! use unpuzzle_sudoku::{Grid, Method, Solver};
//!
//! let puzzle: Grid = "1... ..2. .3.. ...4".parse()?;
//! let mut curve = Vec::new();
//! let outcome = Solver::new().method(Method::Relaxation).watch(&puzzle, |sweep| {
//!     curve.push(sweep.consistency());
//!     ControlFlow::Continue(())
//! });
//! assert_eq!(outcome.solution(), puzzle.solve().solution());
//! assert!(curve.last() > curve.first());
//! # Ok::<(), unpuzzle_sudoku::Error>(())
//! ```

mod boxes;
mod cells;
mod demonstration;
mod engine;
mod families;
mod formulation;
mod stall;
#[cfg(test)]
mod tests;

pub use demonstration::{about, demonstration};
use formulation::{Formulation, Progress};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
pub use stall::{Cause, Stall};

use crate::{Grid, House, Method, Shape};

/// Sweeps allowed for one puzzle, over all restarts, unless
/// [`Solver::sweeps`](crate::Solver::sweeps) says otherwise.
pub const DEFAULT_SWEEPS: u64 = 30_000;

/// A relaxation's state after one sweep. Its figures are worked out only when asked for.
pub struct Sweep<'a> {
    number: u64,
    restarts: u64,
    has_failed: bool,
    state: &'a dyn Formulation,
}

impl Sweep<'_> {
    /// Sweeps so far, over all restarts. The first is 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Restarts so far.
    pub fn restarts(&self) -> u64 {
        self.restarts
    }

    /// The average local consistency: the sum of each label's probability times its support.
    /// With n objects it reaches n(n - 1) when no two labels conflict.
    pub fn consistency(&self) -> f64 {
        self.state.consistency()
    }

    /// The probability of each digit in each cell, at `cell index * size + digit - 1`.
    pub fn probabilities(&self) -> Vec<f32> {
        self.state.probabilities()
    }

    /// Where and why this start failed, if this sweep is its last and gave no valid grid.
    pub fn stall(&self) -> Option<Stall> {
        self.has_failed.then(|| self.state.stall())
    }
}

/// A random full grid, made by relaxation alone. `None` if the default sweeps run out, as they
/// nearly always do for [`Method::RelaxationCells`]. A method that is not a relaxation stands for
/// [`Method::Relaxation`].
pub fn full_grid(shape: Shape, method: Method, seed: u64) -> Option<Grid> {
    full_grid_while(shape, method, seed, || true)
}

/// The same, but it also gives up once `may_go_on` says no.
pub(crate) fn full_grid_while(
    shape: Shape,
    method: Method,
    seed: u64,
    may_go_on: impl Fn() -> bool,
) -> Option<Grid> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut digits: Vec<u8> = shape.digits().iter().collect();
    digits.shuffle(&mut random);
    let mut start = Grid::empty(shape);
    shape.cells_in(House::Box(0)).zip(digits).for_each(|(cell, digit)| start.set(cell, digit));
    run(&start, method, seed, DEFAULT_SWEEPS, &mut |_| may_go_on()).map(|(grid, _)| grid)
}

/// A valid grid and the sweeps that it took, unless they run out or `may_go_on` says no.
pub(crate) fn run(
    puzzle: &Grid,
    method: Method,
    seed: u64,
    sweeps: u64,
    may_go_on: &mut dyn FnMut(&Sweep) -> bool,
) -> Option<(Grid, u64)> {
    let random = ChaCha8Rng::seed_from_u64(seed);
    let state: &mut dyn Formulation = match method {
        Method::RelaxationCells => &mut cells::Cells::new(puzzle),
        Method::RelaxationBoxes => &mut boxes::Boxes::new(puzzle, random),
        _ => &mut families::Families::new(puzzle, random),
    };
    let mut restarts = 0;
    for number in 1..=sweeps {
        let progress = state.sweep();
        let has_failed = matches!(progress, Progress::Failed);
        let goes_on = may_go_on(&Sweep { number, restarts, has_failed, state });
        match progress {
            Progress::Solved(solution) => return Some((solution, number)),
            Progress::Running if goes_on => {}
            Progress::Failed if goes_on && state.restart() => restarts += 1,
            _ => break,
        }
    }
    None
}
