//! The routes that change a jigsaw. Each answers once its change is saved.

use serde::Deserialize;
use unpuzzle_jigsaw::guide::{Cell, Spot};
use unpuzzle_jigsaw::project::{Lift, StoredJigsaw, View};
use utoipa::{IntoParams, ToSchema};

use super::message::{Json, Params, Upload};
use super::names::{Id, NewPhoto, Number, Numbered};
use super::route::Method::{Delete, Post};
use super::route::{Context, Route, Work};
use crate::error::{ErrorKind, Result};
use crate::jigsaw::change::{Change, Outcome, add_file};
use crate::jigsaw::records::{Shown, Ticked};

pub fn routes() -> Vec<Route> {
    vec![
        Post.route("jigsaw/projects/{id}/photos", Work::Change, add_photo)
            .named("addPhoto", "Add the photo sent as the body, and find its pieces"),
        Delete
            .route("jigsaw/projects/{id}/photos/{number}", Work::Change, remove_photo)
            .named("removePhoto", "Take out a photo and its pieces for good"),
        Delete
            .route("jigsaw/projects/{id}/pieces/{number}", Work::Change, remove_piece)
            .named("removePiece", "Set aside something that is not a piece"),
        Post.route("jigsaw/projects/{id}/solve", Work::Change, solve)
            .named("solveJigsaw", "Assemble the pieces"),
        Post.route("jigsaw/projects/{id}/place", Work::Change, place)
            .named("placePiece", "Put a piece in a place"),
        Post.route("jigsaw/projects/{id}/reject", Work::Change, reject)
            .named("rejectPair", "Say that two pieces do not fit together"),
        Post.route("jigsaw/projects/{id}/undo", Work::Change, undo)
            .named("undoDecision", "Take back the last decision"),
        Post.route("jigsaw/projects/{id}/view", Work::Change, view)
            .named("setView", "Turn or mirror how the puzzle is shown"),
        Post.route("jigsaw/projects/{id}/built", Work::Change, built)
            .named("tickPieces", "Tick pieces off as built, or take the ticks away"),
    ]
}

/// Whether a change may move built pieces.
#[derive(Default, Deserialize, IntoParams, ToSchema)]
struct Consent {
    /// With false, a change that would move built pieces is refused, and the refusal lists them.
    lift: Option<bool>,
}

fn make(context: &Context, id: String, change: Change, consent: Consent) -> Result<Json<Shown>> {
    let lift = if consent.lift == Some(false) { Lift::Refuse } else { Lift::Allow };
    show_after(context, id, |stored| Ok(change.apply(stored, lift, context.observer)?))
}

/// A project that was made on the command line has pictures beside it, which must not outlast the
/// result that they show.
pub fn show_after(
    context: &Context,
    id: String,
    change: impl FnOnce(&mut StoredJigsaw) -> Result<Outcome>,
) -> Result<Json<Shown>> {
    let mut stored = context.projects.open(&id)?;
    let revision = stored.jigsaw().revision();
    let outcome = change(&mut stored)?;
    if stored.jigsaw().revision() != revision {
        stored.withdraw_pictures();
    }
    Ok(Json(Shown::new(id, stored.jigsaw(), outcome)))
}

fn add_photo(
    context: &Context,
    (Params(photo), Upload(bytes)): (Params<NewPhoto>, Upload),
) -> Result<Json<Shown>> {
    let file = photo.file(bytes);
    show_after(context, photo.id, |stored| add_file(stored, file, context.observer))
}

fn remove_photo(
    context: &Context,
    (Params(photo), Params(consent)): (Params<Numbered>, Params<Consent>),
) -> Result<Json<Shown>> {
    make(context, photo.id, Change::RemovePhoto(photo.number.index()), consent)
}

fn remove_piece(
    context: &Context,
    (Params(piece), Params(consent)): (Params<Numbered>, Params<Consent>),
) -> Result<Json<Shown>> {
    make(context, piece.id, Change::RemovePiece(piece.number.index()), consent)
}

#[derive(Deserialize, ToSchema)]
struct Solving {
    /// With true, built pieces that belong elsewhere are moved, and are then to be lifted.
    #[serde(default)]
    lift: bool,
}

fn solve(
    context: &Context,
    (Params(Id { id }), Json(solving)): (Params<Id>, Json<Solving>),
) -> Result<Json<Shown>> {
    let change = if solving.lift { Change::Rearrange } else { Change::Solve };
    make(context, id, change, Consent::default())
}

#[derive(Deserialize, ToSchema)]
struct Placing {
    piece: Number,
    at: Cell,
    #[serde(default)]
    group: usize,
    /// The side that faces up; else the best.
    #[schema(maximum = 3)]
    turn: Option<u8>,
    #[serde(flatten)]
    consent: Consent,
}

fn place(
    context: &Context,
    (Params(Id { id }), Json(placing)): (Params<Id>, Json<Placing>),
) -> Result<Json<Shown>> {
    let Placing { piece, at, group, turn, consent } = placing;
    turn.map_or(Ok(()), |turn| check_quarters("turn", turn))?;
    let change = Change::Place { piece: piece.index(), spot: Spot { group, cell: at }, turn };
    make(context, id, change, consent)
}

#[derive(Deserialize, ToSchema)]
struct Pair {
    pieces: [Number; 2],
    #[serde(flatten)]
    consent: Consent,
}

fn reject(
    context: &Context,
    (Params(Id { id }), Json(pair)): (Params<Id>, Json<Pair>),
) -> Result<Json<Shown>> {
    make(context, id, Change::Reject(pair.pieces.map(Number::index)), pair.consent)
}

fn undo(
    context: &Context,
    (Params(Id { id }), Params(consent)): (Params<Id>, Params<Consent>),
) -> Result<Json<Shown>> {
    make(context, id, Change::Undo, consent)
}

fn view(
    context: &Context,
    (Params(Id { id }), Json(view)): (Params<Id>, Json<View>),
) -> Result<Json<Shown>> {
    check_quarters("quarter_turns", view.quarter_turns)?;
    make(context, id, Change::View(view), Consent::default())
}

fn check_quarters(field: &str, quarters: u8) -> Result<()> {
    match quarters {
        0..4 => Ok(()),
        _ => Err(ErrorKind::Malformed.because(format!("{field} must be 0, 1, 2 or 3"))),
    }
}

#[derive(Deserialize, ToSchema)]
struct Ticks {
    pieces: Option<Vec<Number>>,
    /// Whether `pieces` are built.
    built: Option<bool>,
    /// In place of those two: the pieces to lift have been lifted.
    #[serde(default)]
    lifted: bool,
}

fn built(
    context: &Context,
    (Params(Id { id }), Json(ticks)): (Params<Id>, Json<Ticks>),
) -> Result<Json<Ticked>> {
    let change = match ticks {
        Ticks { pieces: Some(pieces), built: Some(built), lifted: false } => {
            Change::Tick { pieces: pieces.into_iter().map(Number::index).collect(), built }
        }
        Ticks { pieces: None, built: None, lifted: true } => Change::Lifted,
        _ => return Err(ErrorKind::Malformed.because("give either pieces and built, or lifted")),
    };
    let mut stored = context.projects.open(&id)?;
    change.apply(&mut stored, Lift::Allow, context.observer)?;
    Ok(Json(Ticked::of(stored.jigsaw())))
}
