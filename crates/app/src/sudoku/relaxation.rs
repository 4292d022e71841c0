//! A film of relaxation labeling.

use std::ops::ControlFlow;

use serde::Serialize;
use unpuzzle_sudoku::relaxation::Sweep;
use unpuzzle_sudoku::{Grid, Method, Solver};
use utoipa::ToSchema;

use crate::error::{ErrorKind, Result};

/// Sweeps that are worth watching: about a second's work on a 9x9.
const MAX_SWEEPS: u64 = 6000;
/// Frames besides the last. A 9x9 frame is about 2 kB of JSON.
const MAX_FRAMES: u64 = 150;

/// A run, from its first sweep to its last.
#[derive(Serialize, ToSchema)]
pub struct Film {
    /// `solved` or `gave_up`.
    status: &'static str,
    solution: Option<Grid>,
    frames: Vec<Frame>,
}

#[derive(Serialize, ToSchema)]
struct Frame {
    sweep: u64,
    restarts: u64,
    consistency: f64,
    /// For each cell, for each digit.
    #[schema(value_type = Vec<u32>)]
    percentages: Vec<u8>,
}

impl Film {
    /// Runs twice: the first run counts the sweeps, so that the second can space its frames evenly
    /// up to the last.
    pub fn of(solver: Solver, method: Method, puzzle: &Grid) -> Result<Self> {
        if method.is_exhaustive() {
            return Err(ErrorKind::Unusable.because(format!("{method} is not a relaxation")));
        }
        let solver = solver.method(method).sweeps(MAX_SWEEPS);
        let mut last = 0;
        let outcome = solver.watch(puzzle, |sweep| {
            last = sweep.number();
            ControlFlow::Continue(())
        });
        let mut frames = Vec::new();
        solver.watch(puzzle, |sweep| {
            let number = sweep.number();
            if number == last || (number - 1).is_multiple_of(last.div_ceil(MAX_FRAMES)) {
                frames.push(Frame::of(sweep));
            }
            if number < last { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        Ok(Self { status: outcome.status(), solution: outcome.solution().cloned(), frames })
    }
}

impl Frame {
    fn of(sweep: &Sweep) -> Self {
        let percentage = |probability: &f32| (probability * 100.0).round() as u8;
        Self {
            sweep: sweep.number(),
            restarts: sweep.restarts(),
            consistency: sweep.consistency(),
            percentages: sweep.probabilities().iter().map(percentage).collect(),
        }
    }
}
