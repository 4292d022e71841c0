//! `jigsaw/`: the table of its routes, and those that list, show and draw projects.

use serde::{Deserialize, Serialize};
use unpuzzle_jigsaw::guide::{Cell, Spot};
use unpuzzle_jigsaw::project::ProjectError;
use utoipa::{IntoParams, ToSchema};

use super::message::{Json, Params};
use super::names::{Deleted, Id, Number, Numbered, Size, top_of};
use super::route::Method::{Delete, Get, Post};
use super::route::{Context, Route, Work};
use super::{camera, changes, finding, transfer};
use crate::error::{ErrorKind, Result};
use crate::file::File;
use crate::jigsaw::Projects;
use crate::jigsaw::change::Outcome;
use crate::jigsaw::pictures::{self, Candidate, Drawing, Question};
use crate::jigsaw::records::{Listed, Shown};

/// The routes for jigsaws.
pub fn jigsaw_routes() -> Vec<Route> {
    let mut routes = vec![
        Get.route("jigsaw/projects", Work::View, list)
            .named("listProjects", "The projects, the last saved first"),
        Post.route("jigsaw/projects", Work::View, create)
            .named("createProject", "Start an empty project")
            .creating(),
        Get.route("jigsaw/projects/{id}", Work::View, show)
            .named("showProject", "The project as it is saved"),
        Delete
            .route("jigsaw/projects/{id}", Work::Deletion, delete)
            .named("deleteProject", "Delete the project and its photos"),
        Get.route("jigsaw/projects/{id}/photos/{number}", Work::View, photo)
            .named("showPhoto", "A photo, upright")
            .giving(&["image/jpeg"]),
        Get.route("jigsaw/projects/{id}/candidates", Work::View, candidates)
            .named("listCandidates", "The best pieces for a place, or places for a piece"),
        Get.route("jigsaw/projects/{id}/files/{name}", Work::View, file)
            .named("drawFile", "A picture or the guide, drawn from the project as it is now")
            .giving(&["image/jpeg", "image/png", "image/gif", "text/html"]),
    ];
    routes.extend(changes::routes());
    routes.extend(transfer::routes());
    routes.push(camera::jigsaw_route());
    routes.extend(finding::routes());
    routes
}

#[derive(Serialize, ToSchema)]
struct ProjectList {
    projects: Vec<Listed>,
}

fn list(context: &Context, (): ()) -> Result<Json<ProjectList>> {
    Ok(Json(ProjectList { projects: context.projects.list() }))
}

fn create(context: &Context, (): ()) -> Result<Json<Shown>> {
    let id = Projects::new_id(context.seed);
    let stored = context.projects.create(&id)?;
    Ok(Json(Shown::new(id, stored.jigsaw(), Outcome::default())))
}

fn show(context: &Context, Params(Id { id }): Params<Id>) -> Result<Json<Shown>> {
    let stored = context.projects.open(&id)?;
    Ok(Json(Shown::new(id, stored.jigsaw(), Outcome::default())))
}

fn delete(context: &Context, Params(Id { id }): Params<Id>) -> Result<Json<Deleted>> {
    context.projects.storage().delete(&id).map(|()| Json(Deleted {}))
}

fn photo(
    context: &Context,
    (Params(photo), Params(size)): (Params<Numbered>, Params<Size>),
) -> Result<File> {
    pictures::photo(&context.projects.open(&photo.id)?, photo.number.index(), size.side())
}

#[derive(Deserialize, IntoParams)]
struct Wanted {
    /// The project.
    id: String,
    /// The place to find pieces for.
    #[param(value_type = Option<String>, example = "r3c4")]
    at: Option<Cell>,
    /// The place's group, from 0.
    #[serde(default)]
    group: usize,
    /// The piece to find places for.
    #[param(value_type = Option<usize>, minimum = 1)]
    piece: Option<Number>,
    /// How many: from 1 to 48, and 8 unless given.
    top: Option<usize>,
    /// Include pictures as data: URLs.
    #[serde(default)]
    pictures: bool,
}

#[derive(Serialize, ToSchema)]
struct Candidates {
    candidates: Vec<Candidate>,
}

fn candidates(context: &Context, Params(wanted): Params<Wanted>) -> Result<Json<Candidates>> {
    let stored = context.projects.open(&wanted.id)?;
    let question = match (wanted.at, wanted.piece) {
        (Some(cell), None) => Question::At(Spot { group: wanted.group, cell }),
        (None, Some(piece)) => Question::For(piece.index()),
        _ => return Err(ErrorKind::Malformed.because("give either at=r3c4 or piece=17")),
    };
    let top = top_of(wanted.top);
    let choices = question.choices(stored.jigsaw(), top)?;
    let album = || context.projects.album(&wanted.id, &stored, context.observer);
    let album = wanted.pictures.then(album).transpose()?;
    let candidates = pictures::illustrate(stored.jigsaw(), album.as_deref(), choices)?;
    Ok(Json(Candidates { candidates }))
}

#[derive(Deserialize, IntoParams)]
struct FileName {
    /// The project.
    id: String,
    /// `assembled.jpg`, `assembled.png`, `assembled-numbered.png`, `animation.gif` or `guide.html`.
    name: String,
}

fn file(context: &Context, Params(FileName { id, name }): Params<FileName>) -> Result<File> {
    let (drawing, stored) = (Drawing::named(&name)?, context.projects.open(&id)?);
    stored.jigsaw().assembly().ok_or(ProjectError::NotSolved)?;
    let album = context.projects.album(&id, &stored, context.observer)?;
    drawing.of(stored.jigsaw(), &album, context.observer)
}
