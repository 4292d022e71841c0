//! Whether a state that came from outside hangs together, since anyone may have edited it.

use std::collections::{BTreeSet, HashSet};

use unpuzzle_vision::{MAX_PIXELS, polygon};

use super::error::ProjectError;
use super::jigsaw::Jigsaw;
use super::limits::{MAX_PHOTOS, MAX_PIECES};
use super::photo::Photo;
use crate::assemble::{Assembly, Placement};
use crate::decision::Decision;
use crate::piece::Piece;

/// In piece sides from a corner: far beyond any tab, yet small enough to draw.
const FARTHEST_POINT: f32 = 20.0;
/// The sides, in pixels, that a placed piece can have.
const SIZES: std::ops::Range<f32> = 1.0..1e6;
/// In pixels from the origin: beyond the largest puzzle.
const FARTHEST_CORNER: f32 = 1e8;

pub fn check_state(jigsaw: &Jigsaw) -> Result<(), ProjectError> {
    let (photos, pieces) = (jigsaw.photos(), jigsaw.pieces());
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
        check_photo(photo, jigsaw.pieces_in(index).len())?;
    }
    let mut named =
        jigsaw.decisions().iter().flat_map(pieces_named).chain(jigsaw.built().iter().copied());
    ensure(named.all(|piece| piece < pieces.len()), "a decision names a piece that is not there")?;
    ensure(jigsaw.state.lift.is_subset(jigsaw.built()), "a piece to lift is not built")?;
    let ticked: BTreeSet<usize> = jigsaw.state.ticked.iter().copied().collect();
    ensure(
        ticked.len() == jigsaw.state.ticked.len() && ticked.is_subset(jigsaw.built()),
        "the order of building does not match the built pieces",
    )?;
    if let Some(lid) = &jigsaw.state.lid {
        check_photo(&lid.photo, 0)?;
        let is_sound = lid.located.as_ref().is_none_or(|it| it.is_plausible(pieces.len()));
        ensure(is_sound, "the places on the box are impossible")?;
    }
    ensure(
        jigsaw.state.moved.iter().all(|(&it, now)| it < pieces.len() && now.photo() < photos.len()),
        "a moved piece or its photo is not there",
    )?;
    let repeats = jigsaw.state.repeats.as_flattened();
    ensure(
        repeats.iter().all(|&piece| piece < pieces.len()),
        "a repeat names a piece that is not there",
    )?;
    jigsaw.assembly().map_or(Ok(()), |assembly| check_assembly(assembly, pieces))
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

pub fn check_photo(photo: &Photo, pieces: usize) -> Result<(), ProjectError> {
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

pub fn check_assembly(assembly: &Assembly, pieces: &[Piece]) -> Result<(), ProjectError> {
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
    let is_near =
        |&point| placement.transform.apply(point).distance(corners[0]) < FARTHEST_POINT * size;
    (SIZES).contains(&size)
        && corners[0].length() < FARTHEST_CORNER
        && piece.outline().iter().all(is_near)
}

pub fn check_limits(photos: usize, pieces: usize) -> Result<(), ProjectError> {
    match () {
        () if photos > MAX_PHOTOS => Err(ProjectError::TooManyPhotos),
        () if pieces > MAX_PIECES => Err(ProjectError::TooManyPieces),
        () => Ok(()),
    }
}
