//! A film of relaxation labeling.

use std::ops::ControlFlow;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use unpuzzle_sudoku::relaxation::Sweep;
use unpuzzle_sudoku::{Grid, Method, Solver};

use super::TIMEOUT;
use super::position::PositionJson;
use crate::error::{ApiError, ApiResult};
use crate::request::JsonBody;
use crate::server::App;

const MAX_SWEEPS: u64 = 6000;
const MAX_FRAMES: u64 = 150;

#[derive(Deserialize)]
pub struct Asked {
    #[serde(flatten)]
    position: PositionJson,
    method: Option<String>,
}

#[derive(Serialize)]
pub struct Film {
    status: &'static str,
    solution: Option<Grid>,
    frames: Vec<Frame>,
}

#[derive(Serialize)]
struct Frame {
    sweep: u64,
    restarts: u64,
    consistency: f64,
    /// For each cell, for each digit.
    percentages: Vec<u8>,
}

pub async fn relax(
    State(app): State<Arc<App>>,
    JsonBody(asked): JsonBody<Asked>,
) -> ApiResult<Json<Film>> {
    let position = asked.position.parse()?;
    let method = asked.method.as_deref().map_or(Ok(Method::Relaxation), str::parse)?;
    if method.is_exhaustive() {
        return Err(ApiError::unusable(format!("{method} is not a relaxation")));
    }
    app.lanes.sudoku.run(move || Ok(film(position.givens(), method))).await.map(Json)
}

/// Runs twice: the first run counts the sweeps, so that the second can space its frames evenly up
/// to the last.
fn film(puzzle: &Grid, method: Method) -> Film {
    let solver = Solver::new().method(method).sweeps(MAX_SWEEPS).timeout(TIMEOUT);
    let mut last = 0;
    let outcome = solver.watch(puzzle, |sweep| {
        last = sweep.number();
        ControlFlow::Continue(())
    });
    let mut frames = Vec::new();
    solver.watch(puzzle, |sweep| {
        if sweep.number() == last || (sweep.number() - 1).is_multiple_of(last.div_ceil(MAX_FRAMES))
        {
            frames.push(frame(sweep));
        }
        if sweep.number() < last { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    Film { status: outcome.status(), solution: outcome.solution().cloned(), frames }
}

fn frame(sweep: &Sweep) -> Frame {
    Frame {
        sweep: sweep.number(),
        restarts: sweep.restarts(),
        consistency: sweep.consistency(),
        percentages: sweep
            .probabilities()
            .iter()
            .map(|probability| (probability * 100.0).round() as u8)
            .collect(),
    }
}
