//! New puzzles and booklets.

use std::sync::Arc;
use std::time::Instant;

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use unpuzzle_sudoku::coach::{Difficulty, Grade, Technique};
use unpuzzle_sudoku::generate::Generator;
use unpuzzle_sudoku::print::Booklet;
use unpuzzle_sudoku::{Position, Shape};

use super::TIMEOUT;
use super::position::PositionJson;
use crate::error::{ApiError, ApiResult};
use crate::request::JsonBody;
use crate::response::download;
use crate::server::App;

const MAX_BOOKLET_PUZZLES: u64 = 100;

#[derive(Deserialize)]
pub struct Order {
    size: Option<usize>,
    difficulty: Option<String>,
    technique: Option<String>,
    symmetry: Option<String>,
    seed: Option<u64>,
}

impl Order {
    fn shape(&self) -> ApiResult<Shape> {
        Ok(self.size.map_or(Ok(Shape::CLASSIC), Shape::of_size)?)
    }

    fn generator(&self) -> ApiResult<Generator> {
        let seed = self.seed.map_or_else(getrandom::u64, Ok).map_err(ApiError::internal)?;
        let generator = Generator::new(seed)
            .shape(self.shape()?)
            .difficulty(self.difficulty.as_deref().map(str::parse::<Difficulty>).transpose()?)
            .technique(self.technique.as_deref().map(str::parse::<Technique>).transpose()?)
            .timeout(TIMEOUT);
        Ok(match &self.symmetry {
            Some(symmetry) => generator.symmetry(symmetry.parse()?),
            None => generator,
        })
    }
}

#[derive(Serialize)]
pub struct Generated {
    #[serde(flatten)]
    position: PositionJson,
    #[serde(flatten)]
    grade: Grade,
}

pub async fn generate(
    State(app): State<Arc<App>>,
    JsonBody(order): JsonBody<Order>,
) -> ApiResult<Json<Generated>> {
    let generator = order.generator()?;
    let puzzle = app.lanes.sudoku.run(move || Ok(generator.puzzle(0)?)).await?;
    Ok(Json(Generated { position: (&Position::new(puzzle.givens)).into(), grade: puzzle.grade }))
}

#[derive(Deserialize)]
pub struct BookletOrder {
    #[serde(flatten)]
    puzzles: Order,
    count: Option<u64>,
    per_page: Option<usize>,
    paper: Option<String>,
    title: Option<String>,
}

impl BookletOrder {
    fn booklet(&self) -> ApiResult<Booklet> {
        let booklet = Booklet::new()
            .title(self.title.as_deref().unwrap_or("Sudoku"))
            .per_page(self.per_page.unwrap_or(2))
            .paper(self.paper.as_deref().map(str::parse).transpose()?.unwrap_or_default());
        booklet.check(self.puzzles.shape()?.size())?;
        Ok(booklet)
    }
}

pub async fn booklet(
    State(app): State<Arc<App>>,
    JsonBody(order): JsonBody<BookletOrder>,
) -> ApiResult<Response> {
    let count = order.count.unwrap_or(12);
    if !(1..=MAX_BOOKLET_PUZZLES).contains(&count) {
        return Err(ApiError::unusable(format!(
            "a booklet holds from 1 to {MAX_BOOKLET_PUZZLES} puzzles"
        )));
    }
    let (generator, booklet) = (order.puzzles.generator()?, order.booklet()?);
    let pdf = app.lanes.sudoku.run(move || {
        let deadline = Instant::now() + 3 * TIMEOUT;
        let in_time = |number| match Instant::now() < deadline {
            true => Ok(generator.puzzle(number)?),
            false => Err(ApiError::unusable(
                "these puzzles take too long to make: ask for fewer, or easier ones",
            )),
        };
        Ok(booklet.pdf(&(0..count).map(in_time).collect::<ApiResult<Vec<_>>>()?)?)
    });
    Ok(download("sudoku.pdf", pdf.await?))
}
