//! `project.json`: writing it, and reading it with distrust, since anyone may have edited it.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use unpuzzle_vision::{MAX_PIXELS, polygon};

use super::jigsaw::State;
use super::{Jigsaw, MAX_PHOTOS, MAX_PIECES, Photo, ProjectError};
use crate::{Assembly, Decision, Piece, Placement};

/// The version of `project.json` that this release writes. It reads this and every earlier one.
pub const FORMAT_VERSION: u64 = 1;
/// Tells our file from those of other programs, many of which also write a `project.json`.
pub(super) const FORMAT_NAME: &str = "unpuzzle-jigsaw";

#[derive(Serialize)]
struct Saved<'a> {
    format: &'static str,
    version: u64,
    #[serde(flatten)]
    state: &'a State,
}

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: u64,
}

impl Jigsaw {
    /// The contents of `project.json`.
    pub fn to_json(&self) -> Vec<u8> {
        let saved = Saved { format: FORMAT_NAME, version: FORMAT_VERSION, state: &self.state };
        serde_json::to_vec(&saved).expect("the state has only plain data and string keys")
    }

    /// Reads the contents of `project.json`, and checks that they hang together.
    pub fn from_json(json: &[u8]) -> Result<Self, ProjectError> {
        // Windows editors put a byte order mark in front.
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        let damaged = |error: serde_json::Error| ProjectError::Damaged(error.to_string());
        let header: Header = serde_json::from_slice(json).map_err(damaged)?;
        if header.version > FORMAT_VERSION {
            return Err(ProjectError::NewerVersion(header.version));
        }
        ensure(header.format.as_deref() == Some(FORMAT_NAME), "it was not written by unpuzzle")?;
        let jigsaw = Self { state: serde_json::from_slice(json).map_err(damaged)? };
        jigsaw.check()?;
        Ok(jigsaw)
    }

    fn check(&self) -> Result<(), ProjectError> {
        let (photos, pieces) = (self.photos(), self.pieces());
        ensure(
            photos.len() <= MAX_PHOTOS && pieces.len() <= MAX_PIECES,
            "it has too many photos or pieces",
        )?;
        ensure(pieces.is_sorted_by_key(Piece::photo), "the pieces are out of order")?;
        ensure(
            pieces.iter().all(|piece| piece.photo() < photos.len()),
            "a piece names a photo that is not there",
        )?;
        for (index, photo) in photos.iter().enumerate() {
            check_photo(photo, self.pieces_in(index).len())?;
        }
        let mut named =
            self.decisions().iter().flat_map(pieces_named).chain(self.built().iter().copied());
        ensure(
            named.all(|piece| piece < pieces.len()),
            "a decision names a piece that is not there",
        )?;
        let twins = self.state.twins.as_flattened();
        ensure(
            twins.iter().all(|&piece| piece < pieces.len()),
            "a twin names a piece that is not there",
        )?;
        self.assembly().map_or(Ok(()), |assembly| check_assembly(assembly, pieces))
    }
}

fn ensure(holds: bool, otherwise: &str) -> Result<(), ProjectError> {
    if holds { Ok(()) } else { Err(ProjectError::Damaged(otherwise.to_owned())) }
}

fn pieces_named(decision: &Decision) -> [usize; 2] {
    match *decision {
        Decision::Join { piece, neighbour, .. } => [piece, neighbour],
        Decision::Reject { pieces } => pieces,
        Decision::SetAside { piece } => [piece; 2],
    }
}

fn check_photo(photo: &Photo, pieces: usize) -> Result<(), ProjectError> {
    let pixels = u64::from(photo.width) * u64::from(photo.height);
    ensure((1..=MAX_PIXELS).contains(&pixels), "a photo has an impossible size")?;
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-.".contains(letter);
    ensure(
        photo.file.chars().all(is_plain) && !photo.file.starts_with('.'),
        "a photo's file is outside the project",
    )?;
    ensure(
        photo.flaws.iter().flat_map(|flaw| &flaw.pieces).all(|&piece| piece < pieces),
        "advice names no piece",
    )
}

fn check_assembly(assembly: &Assembly, pieces: &[Piece]) -> Result<(), ProjectError> {
    ensure(
        assembly.placements.len() == pieces.len(),
        "the result is for another number of pieces",
    )?;
    let is_loose = |&piece: &usize| assembly.placements.get(piece) == Some(&None);
    ensure(
        assembly.clutter.iter().all(is_loose),
        "the clutter names a piece that is placed or not there",
    )?;
    let mut taken = HashSet::new();
    let mut counts = vec![0; assembly.groups.len()];
    for (piece, placement) in pieces.iter().zip(&assembly.placements) {
        let Some(placement) = placement else { continue };
        let group = assembly.groups.get(placement.group);
        let is_inside =
            group.is_some_and(|group| placement.row < group.rows && placement.col < group.cols);
        ensure(is_inside && placement.turn < 4, "a piece is placed outside its group")?;
        ensure(taken.insert(placement.place()), "two pieces are in one place")?;
        ensure(keeps_its_shape(piece, placement), "a piece's transform is impossible")?;
        ensure((0.0..=1.0).contains(&placement.confidence), "a confidence is not between 0 and 1")?;
        counts[placement.group] += 1;
    }
    let adds_up = assembly.groups.iter().zip(counts).all(|(group, count)| {
        // Removing pieces can thin a group out, but every row and column had one once.
        group.pieces == count
            && count > 0
            && group.rows.saturating_add(group.cols) <= pieces.len() + 1
    });
    ensure(adds_up, "a group's size does not match its pieces")
}

fn keeps_its_shape(piece: &Piece, placement: &Placement) -> bool {
    let corners = piece.corners().map(|corner| placement.transform.apply(corner));
    let size = polygon::signed_area(&corners).sqrt();
    let is_near = |&point| placement.transform.apply(point).distance(corners[0]) < 20.0 * size;
    (1.0..1e6).contains(&size) && corners[0].length() < 1e8 && piece.outline().iter().all(is_near)
}
