//! Routes that only the browser's engine offers, to spread one job over several workers. They are
//! no part of the HTTP API, so their JSON is not described.

use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use super::message::{Json, Params, Upload};
use super::names::Id;
use super::route::Method::{Get, Post};
use super::route::{Context, Route, Work};
use super::sudoku::{board, solver};
use crate::batch::{self, Known, Traced};
use crate::error::{ErrorKind, Result};
use crate::file::File;
use crate::jigsaw::change::Outcome;
use crate::jigsaw::records::Shown;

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
        Get.route("jigsaw/projects/{id}/album", Work::View, album),
    ]
}

/// Those that go with [`mend_routes`](super::mend_routes).
pub fn mend_steps() -> Vec<Route> {
    vec![Post.route("mend/assemble", Work::Picture, mend)]
}

/// The first part of the body is a [`batch::Order`], and the others are the files.
fn mend(context: &Context, Upload(body): Upload) -> Result<File> {
    let mut parts = parts_of(body)?;
    let order = serde_json::from_slice(&parts.next().unwrap_or_default());
    let order = order.map_err(|fault| ErrorKind::Malformed.because(fault))?;
    json(batch::mend(order, parts.collect(), context.observer)?)
}

/// The parts of a body in which each follows a line with its length in bytes.
fn parts_of(body: Vec<u8>) -> Result<impl Iterator<Item = Vec<u8>>> {
    fn first(rest: &[u8]) -> Option<(&[u8], &[u8])> {
        let end = rest.iter().position(|&byte| byte == b'\n')?;
        rest[end + 1..].split_at_checked(str::from_utf8(&rest[..end]).ok()?.parse().ok()?)
    }
    let (mut parts, mut rest) = (Vec::new(), &body[..]);
    while !rest.is_empty() {
        let fault = || ErrorKind::Malformed.because("a part of the body lacks its true length");
        let (part, after) = first(rest).ok_or_else(fault)?;
        parts.push(part.to_vec());
        rest = after;
    }
    Ok(parts.into_iter())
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

/// The body has two parts for each file: the answer of `trace`, and the file itself.
fn add_traced(
    context: &Context,
    (Params(Id { id }), Upload(body)): (Params<Id>, Upload),
) -> Result<Json<Shown>> {
    let (mut parts, mut files) = (parts_of(body)?, Vec::new());
    while let Some(traced) = parts.next() {
        files.push((Traced::from_json(&traced)?, parts.next().unwrap_or_default()));
    }
    let mut stored = context.projects.open(&id)?;
    let skipped = Some(batch::add(&mut stored, files, context.observer)?);
    Ok(Json(Shown::new(id, stored.jigsaw(), Outcome { skipped, ..Outcome::default() })))
}

/// Cuts the pieces out for the pictures to come, which another worker can do during the solving.
fn album(context: &Context, Params(Id { id }): Params<Id>) -> Result<File> {
    context.projects.album(&id, &context.projects.open(&id)?, context.observer)?;
    json(())
}
