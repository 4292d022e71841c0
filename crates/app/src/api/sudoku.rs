//! `sudoku/`, but for pictures: solving, checking, coaching and making.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use unpuzzle_sudoku::coach::{Coach, Detail, Explanation, Grade, Hint};
use unpuzzle_sudoku::{Check, Diagnosis, Grid, Position, Solver};
use utoipa::ToSchema;

use super::message::Json;
use super::route::Method::Post;
use super::route::{Context, Route, Work};
use crate::error::{ErrorKind, Result};
use crate::file::File;
use crate::sudoku::board::Board;
use crate::sudoku::making::{Order, Printing};
use crate::sudoku::position::PositionJson;
use crate::sudoku::relaxation::Film;
use crate::sudoku::verdict::Verdict;

/// The longest search for one puzzle: somebody is waiting at the screen.
const TIMEOUT: Duration = Duration::from_secs(20);
/// A booklet is made while the user waits.
const MAX_BOOKLET_PUZZLES: u64 = 100;
const USUAL_BOOKLET_PUZZLES: u64 = 12;

/// The routes for Sudoku that need no picture.
pub fn sudoku_routes() -> Vec<Route> {
    vec![
        Post.route("sudoku/board", Work::Instant, board)
            .named("describeBoard", "Houses, peers, clashes and candidates, with no search"),
        Post.route("sudoku/solve", Work::Sudoku, solve).named("solveSudoku", "Solve the givens"),
        Post.route("sudoku/check", Work::Sudoku, check)
            .named("checkSudoku", "Find the wrong entries, giving nothing away"),
        Post.route("sudoku/hint", Work::Sudoku, hint)
            .named("hintSudoku", "The steps to the next digit"),
        Post.route("sudoku/explain", Work::Sudoku, explain)
            .named("explainSudoku", "Every step to the solution"),
        Post.route("sudoku/rate", Work::Sudoku, rate).named("rateSudoku", "Rate the givens"),
        Post.route("sudoku/relax", Work::Sudoku, relax)
            .named("relaxSudoku", "Up to 151 frames of relaxation labeling"),
        Post.route("sudoku/generate", Work::Sudoku, generate)
            .named("generateSudoku", "Make a puzzle with one solution"),
        Post.route("sudoku/booklet", Work::Sudoku, booklet)
            .named("makeBooklet", "Make a PDF of puzzles, with the solutions at the back")
            .giving(&["application/pdf"]),
    ]
}

pub(super) fn solver() -> Solver {
    Solver::new().timeout(TIMEOUT)
}

fn coach() -> Coach {
    Coach::new().timeout(TIMEOUT)
}

pub(super) fn board(_: &Context, Json(asked): Json<PositionJson>) -> Result<Json<Board>> {
    Ok(Json(Board::of(&asked.parse()?)))
}

#[derive(Serialize, ToSchema)]
struct Solved {
    /// `unique`, `multiple`, `none` or `gave_up`.
    status: &'static str,
    solution: Option<Grid>,
    problem: Option<Diagnosis>,
}

fn solve(_: &Context, Json(asked): Json<PositionJson>) -> Result<Json<Solved>> {
    let verdict = Verdict::of(&solver(), asked.parse()?.givens());
    let (status, solution) = (verdict.outcome.status(), verdict.solution().cloned());
    Ok(Json(Solved { status, solution, problem: verdict.diagnosis }))
}

fn check(_: &Context, Json(asked): Json<PositionJson>) -> Result<Json<Check>> {
    Ok(Json(solver().check(&asked.parse()?)))
}

#[derive(Serialize, ToSchema)]
struct WordedHint {
    /// Where to look; for which technique; the whole step.
    levels: [String; 3],
    #[serde(flatten)]
    hint: Hint,
}

fn hint(_: &Context, Json(asked): Json<PositionJson>) -> Result<Json<WordedHint>> {
    let hint = coach().hint(&asked.parse()?)?;
    let levels = [Detail::Where, Detail::Technique, Detail::Step].map(|detail| hint.text(detail));
    Ok(Json(WordedHint { levels, hint }))
}

fn explain(_: &Context, Json(asked): Json<PositionJson>) -> Result<Json<Explanation>> {
    Ok(Json(coach().explain(&asked.parse()?)?))
}

fn rate(_: &Context, Json(asked): Json<PositionJson>) -> Result<Json<Grade>> {
    Ok(Json(coach().rate(asked.parse()?.givens())?))
}

#[derive(Deserialize, ToSchema)]
struct RelaxOrder {
    #[serde(flatten)]
    position: PositionJson,
    /// `relaxation`, `relaxation-cells` or `relaxation-boxes`.
    method: Option<String>,
}

fn relax(_: &Context, Json(asked): Json<RelaxOrder>) -> Result<Json<Film>> {
    let method = asked.method.as_deref().unwrap_or("relaxation").parse()?;
    Film::of(solver(), method, asked.position.parse()?.givens()).map(Json)
}

#[derive(Deserialize, ToSchema)]
#[schema(as = Order)]
struct OrderJson {
    /// Cells to a side; 9 unless given.
    size: Option<usize>,
    /// `easy`, `medium`, `hard`, `expert` or `extreme`.
    difficulty: Option<String>,
    /// One that the puzzle must need.
    technique: Option<String>,
    /// `rotate180`, `rotate90`, `mirror`, `flip`, `diagonal` or `none`.
    symmetry: Option<String>,
    seed: Option<u64>,
}

impl OrderJson {
    fn parse(&self, context: &Context) -> Result<Order> {
        Ok(Order {
            seed: self.seed.unwrap_or(context.seed),
            size: self.size,
            boxes: None,
            difficulty: self.difficulty.as_deref().map(str::parse).transpose()?,
            technique: self.technique.as_deref().map(str::parse).transpose()?,
            symmetry: self.symmetry.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
            method: Default::default(),
            timeout: TIMEOUT,
        })
    }
}

#[derive(Serialize, ToSchema)]
struct Generated {
    #[serde(flatten)]
    position: PositionJson,
    #[serde(flatten)]
    grade: Grade,
}

fn generate(context: &Context, Json(order): Json<OrderJson>) -> Result<Json<Generated>> {
    let puzzle = order.parse(context)?.generator()?.puzzle(0)?;
    Ok(Json(Generated { position: (&Position::new(puzzle.givens)).into(), grade: puzzle.grade }))
}

#[derive(Deserialize, ToSchema)]
struct BookletOrder {
    #[serde(flatten)]
    puzzles: OrderJson,
    /// From 1 to 100; 12 unless given.
    count: Option<u64>,
    /// 1, 2, 4 or 6.
    per_page: Option<usize>,
    /// `a4` or `letter`.
    paper: Option<String>,
    title: Option<String>,
}

fn booklet(context: &Context, Json(asked): Json<BookletOrder>) -> Result<File> {
    let count = asked.count.unwrap_or(USUAL_BOOKLET_PUZZLES);
    if !(1..=MAX_BOOKLET_PUZZLES).contains(&count) {
        let reason = format!("a booklet holds from 1 to {MAX_BOOKLET_PUZZLES} puzzles");
        return Err(ErrorKind::Unusable.because(reason));
    }
    let order = asked.puzzles.parse(context)?;
    let printing = Printing {
        title: asked.title.unwrap_or_else(|| "Sudoku".into()),
        paper: asked.paper.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
        per_page: asked.per_page,
        symbols: Default::default(),
    };
    let booklet = printing.booklet(order.shape()?.size(), count)?;
    let pdf = booklet.pdf(&order.puzzles(count, context.observer)?)?;
    Ok(File::new("sudoku.pdf", "application/pdf", pdf).for_download())
}
