//! The routes that take a file of unknown content, and read Sudoku from it.

use serde::Deserialize;
use utoipa::IntoParams;

use super::message::{Json, Params, Upload};
use super::route::Method::Post;
use super::route::{Context, Route, Work};
use super::sudoku::solver;
use crate::error::{ErrorKind, Result};
use crate::file::File;
use crate::sudoku::position::{PositionJson, parse_boxes};
use crate::sudoku::upload::{self, Found, Search};

/// The routes that need the image decoders and the digit model.
pub fn picture_routes() -> Vec<Route> {
    vec![
        Post.route("identify", Work::Picture, identify)
            .named("identify", "Which kind of puzzle a file holds, and a Sudoku's reading"),
        Post.route("sudoku/read", Work::Picture, read).named(
            "readSudoku",
            "Read the grids in a picture or a text. A picture with none gives an empty list.",
        ),
        Post.route("sudoku/overlay", Work::Picture, overlay)
            .named("drawSolution", "The picture with the solution written in")
            .giving(&["image/jpeg"]),
        super::camera::sudoku_route(),
    ]
}

#[derive(Deserialize, IntoParams)]
struct Wanted {
    /// Include pictures as data: URLs.
    #[serde(default)]
    pictures: bool,
}

fn identify(
    context: &Context,
    (Params(wanted), Upload(file)): (Params<Wanted>, Upload),
) -> Result<Json<Found>> {
    upload::identify(&file, wanted.pictures, context.observer).map(Json)
}

fn read(
    context: &Context,
    (Params(search), Upload(file)): (Params<Search>, Upload),
) -> Result<Json<Found>> {
    upload::read(&file, &search, context.observer).map(Json)
}

#[derive(Deserialize, IntoParams)]
struct Correction {
    /// Which of the picture's grids, from 1.
    grid: Option<usize>,
    /// The corrected givens.
    givens: Option<String>,
    /// The corrected entries.
    entries: Option<String>,
    /// The rows and columns of a box of the corrected givens, as in 3x2.
    boxes: Option<String>,
    /// The rules of the corrected givens, as a JSON object with the fields of a position.
    rules: Option<String>,
}

type OverlayParams = (Params<Search>, Params<Correction>);

fn overlay(
    context: &Context,
    ((Params(search), Params(correction)), Upload(file)): (OverlayParams, Upload),
) -> Result<File> {
    let Correction { grid, givens, entries, boxes, rules } = correction;
    let shape = boxes.as_deref().map(parse_boxes).transpose();
    let shape = shape.map_err(|fault| ErrorKind::Malformed.because(fault))?;
    let boxes = shape.map(|shape| [shape.box_rows(), shape.box_cols()]);
    let rules = serde_json::from_str(rules.as_deref().unwrap_or("{}"));
    let rules = rules.map_err(|fault| ErrorKind::Malformed.because(format!("rules: {fault}")))?;
    let position = |givens| PositionJson { boxes, givens, entries, rules, ..Default::default() };
    let corrected = givens.map(|givens| position(givens).parse()).transpose()?;
    let corrected = corrected.map(|puzzle| puzzle.sudoku);
    search.overlay(&file, grid.unwrap_or(1), corrected.as_ref(), &solver(), context.observer)
}
