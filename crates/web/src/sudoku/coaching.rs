//! Solving, checking, hints, explanations and ratings.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use serde_json::{Value, json};
use unpuzzle_sudoku::coach::{Coach, Detail, Explanation, Grade, Hint};
use unpuzzle_sudoku::{Diagnosis, Position, Solver};

use super::TIMEOUT;
use super::position::PositionJson;
use crate::error::ApiResult;
use crate::request::JsonBody;
use crate::server::App;

type Asked = JsonBody<PositionJson>;

pub async fn solve(State(app): State<Arc<App>>, asked: Asked) -> ApiResult<Json<Value>> {
    answer(&app, asked, |position| {
        let solver = Solver::new().timeout(TIMEOUT);
        let outcome = solver.solve(position.givens());
        let problem = solver.diagnose(position.givens(), &outcome).as_ref().map(problem);
        Ok(json!({ "status": outcome.status(), "solution": outcome.solution(), "problem": problem }))
    })
    .await
}

pub async fn check(State(app): State<Arc<App>>, asked: Asked) -> ApiResult<Json<Value>> {
    answer(&app, asked, |position| {
        let check = Solver::new().timeout(TIMEOUT).check(position);
        Ok(json!({ "mistakes": check.mistakes, "problem": check.diagnosis.as_ref().map(problem) }))
    })
    .await
}

#[derive(Serialize)]
pub struct WordedHint {
    /// Where to look; for which technique; the whole step.
    levels: [String; 3],
    #[serde(flatten)]
    hint: Hint,
}

pub async fn hint(State(app): State<Arc<App>>, asked: Asked) -> ApiResult<Json<WordedHint>> {
    answer(&app, asked, |position| {
        let hint = coach().hint(position)?;
        Ok(WordedHint {
            levels: [Detail::Where, Detail::Technique, Detail::Step]
                .map(|detail| hint.text(detail)),
            hint,
        })
    })
    .await
}

pub async fn explain(State(app): State<Arc<App>>, asked: Asked) -> ApiResult<Json<Explanation>> {
    answer(&app, asked, |position| Ok(coach().explain(position)?)).await
}

pub async fn rate(State(app): State<Arc<App>>, asked: Asked) -> ApiResult<Json<Grade>> {
    answer(&app, asked, |position| Ok(coach().rate(position.givens())?)).await
}

async fn answer<T: Send + 'static>(
    app: &App,
    JsonBody(asked): Asked,
    work: fn(&Position) -> ApiResult<T>,
) -> ApiResult<Json<T>> {
    let position = asked.parse()?;
    app.lanes.sudoku.run(move || work(&position)).await.map(Json)
}

fn coach() -> Coach {
    Coach::new().timeout(TIMEOUT)
}

fn problem(diagnosis: &Diagnosis) -> Value {
    json!({ "text": diagnosis.to_string(), "cells": diagnosis.cells() })
}
