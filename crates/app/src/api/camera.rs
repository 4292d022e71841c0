//! The routes for the live camera's frames.

use serde::Deserialize;
use unpuzzle_vision::{Point, decode};
use utoipa::IntoParams;

use super::message::{Json, Params, Upload};
use super::route::Method::Post;
use super::route::{Context, Route, Work};
use crate::camera::grid::{self, Glimpse};
use crate::camera::pieces::{self, Tally};
use crate::error::{ErrorKind, Result};

pub fn sudoku_route() -> Route {
    Post.route("sudoku/frame", Work::Picture, follow)
        .named("followSudoku", "Follow a grid through a camera's frames until it is steady")
}

pub fn jigsaw_route() -> Route {
    Post.route("jigsaw/frame", Work::Picture, count)
        .named("countPieces", "Count the pieces in a camera's frame, and say what to mend")
}

#[derive(Deserialize, IntoParams)]
struct Earlier {
    /// As the last frame's answer gave them, in JSON.
    corners: Option<String>,
    /// As the last frame's answer gave them.
    votes: Option<String>,
}

fn follow(
    context: &Context,
    (Params(earlier), Upload(frame)): (Params<Earlier>, Upload),
) -> Result<Json<Glimpse>> {
    let corners: Vec<Point> = serde_json::from_str(earlier.corners.as_deref().unwrap_or("[]"))
        .map_err(|_| ErrorKind::Malformed.because("corners must be a list of [x, y]"))?;
    let ballots = earlier.votes.unwrap_or_default().parse()?;
    Ok(Json(grid::follow(&decode(&frame)?, &corners, ballots, context.observer)))
}

fn count(context: &Context, Upload(frame): Upload) -> Result<Json<Tally>> {
    pieces::count(&decode(&frame)?, context.observer).map(Json)
}
