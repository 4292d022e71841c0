//! `mend/`: the table of its routes, and those that list, make, show and draw projects.

use serde::{Deserialize, Serialize};
use unpuzzle_fragments::Project;
use utoipa::{IntoParams, ToSchema};

use super::mend_changes;
use super::message::{Json, Params, Upload};
use super::names::{Deleted, Id, Number, Numbered, Size, top_of};
use super::route::Method::{Delete, Get, Post};
use super::route::{Context, Route, Work};
use crate::error::{ErrorKind, Result};
use crate::file::File;
use crate::jigsaw::Projects;
use crate::jigsaw::archive::{self, Unpacked};
use crate::jigsaw::records::ListedMending;
use crate::mend::SecondLook;
use crate::mend::files::{self, Candidate};
use crate::mend::records::Shown;

/// The routes for torn paper, strips, tiles and overlapping scans.
pub fn mend_routes() -> Vec<Route> {
    let mut routes = vec![
        Get.route("mend/projects", Work::View, list)
            .named("listMendings", "The projects, the last saved first"),
        Post.route("mend/projects", Work::View, create)
            .named("createMending", "Start an empty project")
            .creating(),
        Post.route("mend/from-jigsaw/{id}", Work::Change, from_jigsaw)
            .named(
                "mendJigsaw",
                "Make a project of a jigsaw's photos, if they hold other fragments",
            )
            .creating(),
        Post.route("mend/import", Work::View, import)
            .named("importMending", "Make a new project of the exported file sent as the body")
            .creating(),
        Get.route("mend/projects/{id}", Work::View, show)
            .named("showMending", "The project as it is saved"),
        Delete
            .route("mend/projects/{id}", Work::Deletion, delete)
            .named("deleteMending", "Delete the project and its photos"),
        Get.route("mend/projects/{id}/photos/{number}", Work::View, photo)
            .named("showMendingPhoto", "A photo, upright")
            .giving(&["image/jpeg"]),
        Get.route("mend/projects/{id}/candidates", Work::View, candidates)
            .named("listNeighbours", "The likeliest neighbours of a fragment"),
        Get.route("mend/projects/{id}/files/{name}", Work::View, file)
            .named("drawMending", "A picture, the PDF file or the guide, as the project is now")
            .giving(&["image/jpeg", "image/png", "application/pdf", "text/html"]),
        Get.route("mend/projects/{id}/export", Work::View, export)
            .named("exportMending", "The project with its photos, as one file")
            .giving(&["application/zip"]),
    ];
    routes.extend(mend_changes::routes());
    routes
}

#[derive(Serialize, ToSchema)]
struct MendingList {
    projects: Vec<ListedMending>,
}

fn list(context: &Context, (): ()) -> Result<Json<MendingList>> {
    Ok(Json(MendingList { projects: context.projects.list_mendings() }))
}

fn create(context: &Context, (): ()) -> Result<Json<Shown>> {
    let id = Projects::new_mending_id(context.seed);
    let project = Project::create(context.projects.storage().create(&id)?)?;
    Ok(Json(Shown::new(id, &project, None)))
}

/// The jigsaw stays as it is.
fn from_jigsaw(context: &Context, Params(Id { id }): Params<Id>) -> Result<Json<Shown>> {
    let refusal =
        || ErrorKind::Unusable.because("no other kind of fragments explains these photos");
    let (storage, jigsaw) = (context.projects.storage(), context.projects.open(&id)?);
    let look = SecondLook::at(jigsaw.jigsaw()).ok_or_else(refusal)?;
    let files = jigsaw.photo_files()?;
    let mut project = Project::new();
    project.add_photos(&files, context.observer)?;
    drop(files);
    if !look.take(&mut project, context.observer)? {
        return Err(refusal());
    }
    let id = Projects::new_mending_id(context.seed);
    project.move_to(storage.create(&id)?).inspect_err(|_| drop(storage.delete(&id)))?;
    Ok(Json(Shown::new(id, &project, None)))
}

fn import(context: &Context, Upload(file): Upload) -> Result<Json<Shown>> {
    let (id, unpacked) = (Projects::new_mending_id(context.seed), Unpacked::from_zip(&file)?);
    drop(file);
    let project = unpacked.add_mending_to(context.projects, &id)?;
    Ok(Json(Shown::new(id, &project, None)))
}

fn export(context: &Context, Params(Id { id }): Params<Id>) -> Result<File> {
    archive::export(context.projects.storage().open(&id)?)
}

fn show(context: &Context, Params(Id { id }): Params<Id>) -> Result<Json<Shown>> {
    let project = context.projects.open_mending(&id)?;
    Ok(Json(Shown::new(id, &project, None)))
}

fn delete(context: &Context, Params(Id { id }): Params<Id>) -> Result<Json<Deleted>> {
    Project::withdraw_outputs(&*context.projects.storage().open(&id)?);
    context.projects.storage().delete(&id).map(|()| Json(Deleted {}))
}

fn photo(
    context: &Context,
    (Params(photo), Params(size)): (Params<Numbered>, Params<Size>),
) -> Result<File> {
    files::photo(&context.projects.open_mending(&photo.id)?, photo.number.index(), size.side())
}

#[derive(Deserialize, IntoParams)]
struct Wanted {
    /// The project.
    id: String,
    /// The fragment to find neighbours for.
    #[param(value_type = usize, minimum = 1)]
    fragment: Number,
    /// How many: from 1 to 48, and 8 unless given.
    top: Option<usize>,
    /// Include pictures as data: URLs.
    #[serde(default)]
    pictures: bool,
}

#[derive(Serialize, ToSchema)]
struct Neighbours {
    candidates: Vec<Candidate>,
}

fn candidates(context: &Context, Params(wanted): Params<Wanted>) -> Result<Json<Neighbours>> {
    let (project, fragment) = (context.projects.open_mending(&wanted.id)?, wanted.fragment.index());
    let top = top_of(wanted.top);
    let candidates = files::candidates(&project, fragment, top, wanted.pictures, context.observer)?;
    Ok(Json(Neighbours { candidates }))
}

#[derive(Deserialize, IntoParams)]
struct FileName {
    /// The project.
    id: String,
    /// `mended.jpg` (a preview), `mended.png`, `mended.pdf` or `guide.html`.
    name: String,
    /// The group that a picture shows, from 0.
    #[serde(default)]
    group: usize,
}

fn file(
    context: &Context,
    (Params(file), Params(size)): (Params<FileName>, Params<Size>),
) -> Result<File> {
    let project = context.projects.open_mending(&file.id)?;
    files::named(&project, &file.name, file.group, size.side(), context.observer)
}
