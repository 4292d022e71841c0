//! The routes that carry a jigsaw from one device to another as a file.

use super::message::{Json, Params, Upload};
use super::names::Id;
use super::route::Method::{Get, Post};
use super::route::{Context, Route, Work};
use crate::error::Result;
use crate::file::File;
use crate::jigsaw::Projects;
use crate::jigsaw::archive::{self, Unpacked};
use crate::jigsaw::change::Outcome;
use crate::jigsaw::records::Shown;

pub fn routes() -> Vec<Route> {
    vec![
        Get.route("jigsaw/projects/{id}/export", Work::View, export)
            .named("exportProject", "The project with its photos, as one file")
            .giving(&["application/zip"]),
        Post.route("jigsaw/import", Work::View, import)
            .named("importProject", "Make a new project of the exported file sent as the body")
            .creating(),
    ]
}

fn export(context: &Context, Params(Id { id }): Params<Id>) -> Result<File> {
    archive::export(context.projects.storage().open(&id)?)
}

fn import(context: &Context, Upload(file): Upload) -> Result<Json<Shown>> {
    let (id, unpacked) = (Projects::new_id(context.seed), Unpacked::from_zip(&file)?);
    drop(file);
    let stored = unpacked.add_to(context.projects, &id)?;
    Ok(Json(Shown::new(id, stored.jigsaw(), Outcome::default())))
}
