//! The routes that change a mending. Each answers once its change is saved.

use serde::Deserialize;
use unpuzzle_fragments::{self as fragments, Kind, Project, SkipReason};
use utoipa::ToSchema;

use super::message::{Json, Params, Upload};
use super::names::{Id, NewPhoto, Number, Numbered};
use super::route::Method::{Delete, Post};
use super::route::{Context, Route, Work};
use crate::error::{ErrorKind, Result};
use crate::mend::records::Shown;

pub fn routes() -> Vec<Route> {
    vec![
        Post.route("mend/projects/{id}/photos", Work::Change, add_photo)
            .named("addMendingPhoto", "Add the photo sent as the body"),
        Delete
            .route("mend/projects/{id}/photos/{number}", Work::Change, remove_photo)
            .named("removeMendingPhoto", "Take out a photo and its fragments for good"),
        Post.route("mend/projects/{id}/solve", Work::Change, solve)
            .named("mend", "Find the fragments and put them together"),
        Post.route("mend/projects/{id}/reject", Work::Change, reject)
            .named("rejectJoin", "Say that two fragments do not fit together"),
        Post.route("mend/projects/{id}/join", Work::Change, join)
            .named("makeJoin", "Join a fragment to one of its candidates"),
        Post.route("mend/projects/{id}/undo", Work::Change, undo)
            .named("undoMending", "Take back the last decision"),
        Post.route("mend/projects/{id}/rotate", Work::Change, rotate)
            .named("rotateGroup", "Turn a group's picture clockwise from how it is now"),
    ]
}

/// A project that was made on the command line has pictures beside it, which must not outlast the
/// result that they show.
fn changed<T>(
    context: &Context,
    id: &str,
    change: impl FnOnce(&mut Project) -> std::result::Result<T, fragments::Error>,
) -> Result<(Project, T)> {
    let mut project = context.projects.open_mending(id)?;
    let (revision, outcome) = (project.revision(), change(&mut project)?);
    if project.revision() != revision {
        Project::withdraw_outputs(&*context.projects.storage().open(id)?);
    }
    Ok((project, outcome))
}

fn show_after(
    context: &Context,
    id: String,
    change: &dyn Fn(&mut Project) -> std::result::Result<(), fragments::Error>,
) -> Result<Json<Shown>> {
    let (project, ()) = changed(context, &id, change)?;
    Ok(Json(Shown::new(id, &project, None)))
}

/// A file that gives no picture at all is refused.
fn add_photo(
    context: &Context,
    (Params(photo), Upload(bytes)): (Params<NewPhoto>, Upload),
) -> Result<Json<Shown>> {
    let (project, (revision, skipped)) = changed(context, &photo.id, |project| {
        Ok((project.revision(), project.add_photos(&[photo.file(bytes)], context.observer)?))
    })?;
    match skipped.first().map(|file| &file.reason) {
        Some(SkipReason::Unreadable(cause)) if project.revision() == revision => {
            Err(ErrorKind::Unusable.because(cause))
        }
        _ => {
            let skipped = skipped.iter().map(ToString::to_string).collect();
            Ok(Json(Shown::new(photo.id, &project, Some(skipped))))
        }
    }
}

fn remove_photo(context: &Context, Params(photo): Params<Numbered>) -> Result<Json<Shown>> {
    let index = photo.number.index();
    show_after(context, photo.id, &|project| project.remove_photo(index, context.observer))
}

#[derive(Deserialize, ToSchema)]
struct Mending {
    /// Worked out unless given. Giving another than before forgets all decisions.
    kind: Option<Kind>,
}

fn solve(
    context: &Context,
    (Params(Id { id }), Json(Mending { kind })): (Params<Id>, Json<Mending>),
) -> Result<Json<Shown>> {
    show_after(context, id, &|project| project.solve(kind, context.observer))
}

#[derive(Deserialize, ToSchema)]
struct FragmentPair {
    fragments: [Number; 2],
}

fn reject(
    context: &Context,
    (Params(Id { id }), Json(pair)): (Params<Id>, Json<FragmentPair>),
) -> Result<Json<Shown>> {
    let pair = pair.fragments.map(Number::index);
    show_after(context, id, &|project| project.reject(pair, context.observer))
}

fn join(
    context: &Context,
    (Params(Id { id }), Json(pair)): (Params<Id>, Json<FragmentPair>),
) -> Result<Json<Shown>> {
    let pair = pair.fragments.map(Number::index);
    show_after(context, id, &|project| project.join(pair, context.observer))
}

fn undo(context: &Context, Params(Id { id }): Params<Id>) -> Result<Json<Shown>> {
    show_after(context, id, &|project| project.undo(context.observer))
}

#[derive(Deserialize, ToSchema)]
struct Turning {
    /// From 0.
    #[serde(default)]
    group: usize,
    quarter_turns: u8,
}

fn rotate(
    context: &Context,
    (Params(Id { id }), Json(Turning { group, quarter_turns })): (Params<Id>, Json<Turning>),
) -> Result<Json<Shown>> {
    show_after(context, id, &|project| project.rotate(group, quarter_turns, context.observer))
}
