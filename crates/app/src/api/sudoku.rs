//! `sudoku/`, but for pictures: solving, checking, coaching and making.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use unpuzzle_sudoku::coach::{Coach, Detail, Explanation, Grade, Hint};
use unpuzzle_sudoku::format::{Notation, Target};
use unpuzzle_sudoku::variant::{Filling, Sudoku};
use unpuzzle_sudoku::{Check, Diagnosis, Solver};
use utoipa::ToSchema;

use super::message::{Json, Spelled};
use super::route::Method::Post;
use super::route::{Context, Route, Work};
use crate::error::{ErrorKind, Result};
use crate::file::File;
use crate::sudoku::board::Board;
use crate::sudoku::making::{Order, Printing};
use crate::sudoku::position::PositionJson;
use crate::sudoku::puzzle::Puzzle;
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
        Post.route("sudoku/relax", Work::Sudoku, relax).named(
            "relaxSudoku",
            "Up to 151 frames of relaxation labeling; without givens, a demonstration",
        ),
        Post.route("sudoku/convert", Work::Sudoku, convert)
            .named("convertSudoku", "The puzzle as JSON, a line or a link"),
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

/// Does a job on the puzzle of a request, and answers in its symbols.
fn answer<T>(asked: &PositionJson, job: impl FnOnce(&Sudoku) -> Result<T>) -> Result<Spelled<T>> {
    let Puzzle { sudoku, notation, .. } = asked.parse()?;
    Ok(Spelled(job(&sudoku).map_err(|error| error.spelled(notation))?, notation))
}

pub(super) fn board(_: &Context, Json(asked): Json<PositionJson>) -> Result<Spelled<Board>> {
    answer(&asked, |sudoku| Ok(Board::of(sudoku)))
}

#[derive(Serialize, ToSchema)]
struct Solved {
    /// `unique`, `multiple`, `none` or `gave_up`.
    status: &'static str,
    solution: Option<Filling>,
    problem: Option<Diagnosis>,
}

fn solve(_: &Context, Json(asked): Json<PositionJson>) -> Result<Spelled<Solved>> {
    answer(&asked, |sudoku| {
        let verdict = Verdict::of(&solver(), sudoku);
        let (status, solution) = (verdict.outcome.status(), verdict.solution().cloned());
        Ok(Solved { status, solution, problem: verdict.diagnosis })
    })
}

fn check(_: &Context, Json(asked): Json<PositionJson>) -> Result<Spelled<Check>> {
    answer(&asked, |sudoku| Ok(sudoku.check(&solver())))
}

#[derive(Serialize, ToSchema)]
struct WordedHint {
    /// Where to look; for which technique; the whole step.
    levels: [String; 3],
    #[serde(flatten)]
    hint: Hint,
}

fn hint(_: &Context, Json(asked): Json<PositionJson>) -> Result<Spelled<WordedHint>> {
    answer(&asked, |sudoku| {
        let hint = sudoku.hint(&coach())?;
        let levels = [Detail::Where, Detail::Technique, Detail::Step].map(|it| hint.text(it));
        Ok(WordedHint { levels, hint })
    })
}

fn explain(_: &Context, Json(asked): Json<PositionJson>) -> Result<Spelled<Explanation>> {
    answer(&asked, |sudoku| Ok(sudoku.explain(&coach())?))
}

fn rate(_: &Context, Json(asked): Json<PositionJson>) -> Result<Spelled<Grade>> {
    answer(&asked, |sudoku| Ok(sudoku.rate(&coach())?))
}

#[derive(Deserialize, ToSchema)]
struct RelaxOrder {
    /// Nothing, for the method's demonstration.
    #[serde(flatten)]
    #[schema(value_type = Option<PositionJson>)]
    position: Map<String, Value>,
    /// `relaxation`, `relaxation-cells` or `relaxation-boxes`.
    method: Option<String>,
}

fn relax(_: &Context, Json(asked): Json<RelaxOrder>) -> Result<Spelled<Film>> {
    let method = asked.method.as_deref().unwrap_or("relaxation").parse()?;
    let parse = |fields: Map<String, Value>| {
        let position = serde_json::from_value::<PositionJson>(fields.into());
        position.map_err(|fault| ErrorKind::Malformed.because(fault))?.parse()
    };
    let puzzle = (!asked.position.is_empty()).then(|| parse(asked.position)).transpose()?;
    let film = Film::of(solver(), method, puzzle.as_ref())?;
    Ok(Spelled(film, puzzle.map_or(Notation::Usual, |puzzle| puzzle.notation)))
}

#[derive(Deserialize, ToSchema)]
struct ConvertOrder {
    /// `json`, `line`, `f-puzzles` or `sudokupad`.
    to: String,
    #[serde(flatten)]
    position: PositionJson,
}

#[derive(Serialize, ToSchema)]
struct Converted {
    /// One line, which `sudoku/read` reads again.
    text: String,
}

fn convert(_: &Context, Json(asked): Json<ConvertOrder>) -> Result<Json<Converted>> {
    let (target, puzzle) = (asked.to.parse::<Target>()?, asked.position.parse()?);
    Ok(Json(Converted { text: target.write(&puzzle.sudoku, puzzle.notation)? }))
}

#[derive(Deserialize, ToSchema)]
#[schema(as = Order)]
struct OrderJson {
    /// Cells to a side; 9 unless given.
    size: Option<usize>,
    /// `killer`, `jigsaw`, `x` or `windoku`; a classic puzzle unless given.
    variant: Option<String>,
    /// `easy`, `medium`, `hard`, `expert` or `extreme`. A classic 4x4 is always easy.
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
            variant: self.variant.as_deref().map(str::parse).transpose()?,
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
    let position = PositionJson::new(&puzzle.sudoku(), Notation::Usual);
    Ok(Json(Generated { position, grade: puzzle.grade }))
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
