//! A film of relaxation labeling.

use std::ops::ControlFlow;

use serde::Serialize;
use unpuzzle_sudoku::relaxation::{self, Stall, Sweep};
use unpuzzle_sudoku::variant::Sudoku;
use unpuzzle_sudoku::{Grid, Method, Solver};
use utoipa::ToSchema;

use super::position::PositionJson;
use super::puzzle::Puzzle;
use crate::error::{ErrorKind, Result};

/// Sweeps that are worth watching: about a second's work on a 9x9.
const MAX_SWEEPS: u64 = 6000;
/// Frames besides the last. A 9x9 frame is about 2 kB of JSON.
const MAX_FRAMES: u64 = 150;

/// A run, from its first sweep to its last.
#[derive(Serialize, ToSchema)]
pub struct Film {
    /// The puzzle: the one asked for, or else the method's demonstration.
    #[serde(flatten)]
    position: PositionJson,
    method: &'static str,
    /// How the method works, and what to expect of it.
    about: &'static str,
    /// `solved` or `gave_up`.
    status: &'static str,
    solution: Option<Grid>,
    /// Where and why the last start failed, if none succeeded. The last frame shows it.
    stall: Option<Stall>,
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

/// The givens of a puzzle that a relaxation can work on.
pub fn relaxable(sudoku: &Sudoku) -> Result<&Grid> {
    sudoku.classic_givens().ok_or_else(|| {
        let rules = sudoku.rules().names().join(", ");
        let reason =
            format!("relaxation knows only the classic rules, and this puzzle has {rules}");
        ErrorKind::Unusable.because(reason)
    })
}

impl Film {
    /// Without a puzzle, it shows one that the method does solve.
    ///
    /// Runs twice: the first run counts the sweeps, so that the second can space its frames evenly
    /// up to the last.
    pub fn of(solver: Solver, method: Method, asked: Option<&Puzzle>) -> Result<Self> {
        if method.is_exhaustive() {
            return Err(ErrorKind::Unusable.because(format!("{method} is not a relaxation")));
        }
        let demonstration = Puzzle::new(relaxation::demonstration(method));
        let Puzzle { sudoku, notation, .. } = asked.unwrap_or(&demonstration);
        let (puzzle, solver) = (relaxable(sudoku)?, solver.method(method).sweeps(MAX_SWEEPS));
        let (mut sweeps, mut stalled) = (0, None);
        let outcome = solver.watch(puzzle, |sweep| {
            sweeps = sweep.number();
            stalled = sweep.stall().map(|stall| (sweeps, stall)).or(stalled.take());
            ControlFlow::Continue(())
        });
        // A start that the budget cut short tells nothing, so the film ends before it.
        let stalled = stalled.filter(|_| outcome.solution().is_none());
        let last = stalled.as_ref().map_or(sweeps, |(sweep, _)| *sweep);
        let mut frames = Vec::new();
        solver.watch(puzzle, |sweep| {
            let number = sweep.number();
            if number == last || (number - 1).is_multiple_of(last.div_ceil(MAX_FRAMES)) {
                frames.push(Frame::of(sweep));
            }
            if number < last { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        Ok(Self {
            position: PositionJson::new(sudoku, *notation),
            method: method.name(),
            about: relaxation::about(method),
            status: outcome.status(),
            solution: outcome.solution().cloned(),
            stall: stalled.map(|(_, stall)| stall),
            frames,
        })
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
