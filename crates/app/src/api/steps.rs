//! Routes that only the browser's engine offers, to spread one job over several workers. They are
//! no part of the HTTP API, so their JSON is not described.

use serde::{Deserialize, Serialize};
use unpuzzle_jigsaw::project::PhotoFile;
use utoipa::IntoParams;

use super::message::{Json, Params, Upload};
use super::names::Id;
use super::route::Method::Post;
use super::route::{Context, Route, Work};
use super::sudoku::{board, solver};
use crate::batch::{self, Known, Traced};
use crate::error::{ErrorKind, Result};
use crate::file::File;
use crate::jigsaw::change::Outcome;
use crate::jigsaw::records::Shown;
use crate::mend::SecondLook;

/// Those that go with [`picture_routes`](super::picture_routes).
pub fn picture_steps() -> Vec<Route> {
    vec![
        Post.route("sort", Work::Instant, sort),
        Post.route("sudoku/records", Work::Picture, read),
        // Here too, so that showing what was read needs no second module.
        Post.route("sudoku/board", Work::Instant, board),
    ]
}

/// Those that go with [`jigsaw_routes`](super::jigsaw_routes).
pub fn jigsaw_steps() -> Vec<Route> {
    vec![
        Post.route("jigsaw/trace", Work::Picture, trace),
        Post.route("jigsaw/assemble", Work::Picture, assemble),
        Post.route("jigsaw/projects/{id}/traced-photos", Work::Change, add_traced),
    ]
}

/// Those that go with [`mend_routes`](super::mend_routes).
pub fn mend_steps() -> Vec<Route> {
    vec![Post.route("mend/projects/{id}/second-look", Work::Change, second_look)]
}

/// The body is the `second_look` of an answer of `assemble`, and the project has the same photos.
/// It answers with the report, or with null if the jigsaw's records stand.
fn second_look(
    context: &Context,
    (Params(Id { id }), Upload(body)): (Params<Id>, Upload),
) -> Result<File> {
    let look = serde_json::from_slice::<SecondLook>(&body);
    let look = look.map_err(|fault| ErrorKind::Malformed.because(fault))?;
    let mut project = context.projects.open_mending(&id)?;
    json(look.take(&mut project, context.observer)?.then(|| project.report()))
}

fn json(value: impl Serialize) -> Result<File> {
    let json = serde_json::to_vec(&value).map_err(|fault| ErrorKind::Internal.because(fault))?;
    Ok(File::new("answer.json", "application/json", json))
}

fn sort(_: &Context, Upload(body): Upload) -> Result<File> {
    let known = serde_json::from_slice::<Known>(&body);
    json(known.map_err(|fault| ErrorKind::Malformed.because(fault))?.sort())
}

#[derive(Deserialize, IntoParams)]
struct Named {
    name: String,
}

fn read(context: &Context, (Params(to), Upload(file)): (Params<Named>, Upload)) -> Result<File> {
    json(batch::read(&to.name, &file, &solver(), context.observer))
}

fn trace(context: &Context, (Params(to), Upload(file)): (Params<Named>, Upload)) -> Result<File> {
    json(Traced::of(to.name, file, context.observer)?)
}

#[derive(Deserialize, IntoParams)]
struct Guess {
    guess: bool,
}

/// The body has an answer of `trace` on each line.
fn assemble(
    context: &Context,
    (Params(Guess { guess }), Upload(body)): (Params<Guess>, Upload),
) -> Result<File> {
    let lines = body.split_inclusive(|&byte| byte == b'\n');
    let files = lines.map(Traced::from_json).collect::<Result<_>>()?;
    drop(body);
    json(batch::assemble(files, guess, context.observer)?)
}

/// The body is an answer of `trace`, a line break, and the file that was traced.
fn add_traced(
    context: &Context,
    ((Params(Id { id }), Params(to)), Upload(body)): ((Params<Id>, Params<Named>), Upload),
) -> Result<Json<Shown>> {
    let mut parts = body.splitn(2, |&byte| byte == b'\n');
    let pieces = Traced::from_json(parts.next().unwrap_or_default())?.into_pieces()?;
    let file = PhotoFile::in_memory(to.name, parts.next().unwrap_or_default().to_vec());
    let mut stored = context.projects.open(&id)?;
    let skipped = stored.add_traced(vec![(pieces, file)], context.observer)?;
    let skipped = Some(skipped.iter().map(ToString::to_string).collect());
    Ok(Json(Shown::new(id, stored.jigsaw(), Outcome { skipped, ..Outcome::default() })))
}
