//! The routes that tell where a piece belongs by its print: the box, and "which piece is this?".

use serde::Serialize;
use unpuzzle_jigsaw::project::{Found, Lift};
use utoipa::ToSchema;

use super::changes::show_after;
use super::message::{Json, Params, Upload};
use super::names::{Id, NewPhoto, Size};
use super::route::Method::{Delete, Get, Post};
use super::route::{Context, Route, Work};
use crate::error::{ErrorKind, Result};
use crate::file::File;
use crate::jigsaw::change::{Change, Outcome};
use crate::jigsaw::pictures;
use crate::jigsaw::records::Shown;

pub fn routes() -> Vec<Route> {
    vec![
        Post.route("jigsaw/projects/{id}/box", Work::Change, set_box).named(
            "setBox",
            "Take the picture sent as the body for the box, and find the pieces on it",
        ),
        Get.route("jigsaw/projects/{id}/box", Work::View, show_box)
            .named("showBox", "The picture of the box, upright")
            .giving(&["image/jpeg"]),
        Delete
            .route("jigsaw/projects/{id}/box", Work::Change, remove_box)
            .named("removeBox", "Forget the picture of the box"),
        Post.route("jigsaw/projects/{id}/find", Work::Change, find)
            .named("findPieces", "Name the pieces in the photo sent as the body"),
    ]
}

fn set_box(
    context: &Context,
    (Params(photo), Upload(bytes)): (Params<NewPhoto>, Upload),
) -> Result<Json<Shown>> {
    let file = photo.file(bytes);
    show_after(context, photo.id, |stored| {
        stored.set_box(&file, context.observer)?;
        Ok(Outcome::default())
    })
}

fn show_box(
    context: &Context,
    (Params(Id { id }), Params(size)): (Params<Id>, Params<Size>),
) -> Result<File> {
    pictures::box_photo(&context.projects.open(&id)?, size.side())
}

fn remove_box(context: &Context, Params(Id { id }): Params<Id>) -> Result<Json<Shown>> {
    show_after(context, id, |stored| {
        Ok(Change::RemoveBox.apply(stored, Lift::Refuse, context.observer)?)
    })
}

/// The output of `unpuzzle jigsaw find --json`, and the project.
#[derive(Serialize, ToSchema)]
struct Named {
    #[serde(flatten)]
    found: Found,
    /// The project as it is now, if the photo was kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    project: Option<Shown>,
}

fn find(
    context: &Context,
    (Params(photo), Upload(bytes)): (Params<NewPhoto>, Upload),
) -> Result<Json<Named>> {
    let mut stored = context.projects.open(&photo.id)?;
    let (found, skipped) = stored.find(&[photo.file(bytes)], context.observer)?;
    if let Some(skip) = skipped.first().filter(|_| found.pieces.is_empty()) {
        return Err(ErrorKind::Unusable.because(&skip.reason));
    }
    let project = found.kept.then(|| {
        stored.withdraw_pictures();
        Shown::new(photo.id, stored.jigsaw(), Outcome::default())
    });
    Ok(Json(Named { found, project }))
}
