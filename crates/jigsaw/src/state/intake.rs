//! Taking a traced photo into a jigsaw, unless it is one that is there already.

use unpuzzle_vision::{Point, polygon};

use super::check::{check_limits, check_photo};
use super::error::ProjectError;
use super::jigsaw::Jigsaw;
use super::photo::{Photo, TracedPhoto};
use super::repeats::repeats_in;
use crate::piece::Piece;

/// Fewer pieces than this can lie alike in two photos by chance.
const FEW_PIECES: usize = 4;
/// How far their outlines may then differ, in piece sides: no more than saving anew moves them.
const TOLERANCE_FOR_FEW: f32 = 0.006;
/// The same for more pieces, which allows for a much smaller copy.
const TOLERANCE: f32 = 0.04;

/// What became of a photo.
pub enum Intake {
    /// It has the next index.
    Added,
    /// It shows the same as the photo with this index, and comes back unused.
    SameAs(usize, Photo),
}

/// Appends a photo and its pieces, which stay loose.
pub fn take_in(jigsaw: &mut Jigsaw, traced: TracedPhoto) -> Result<Intake, ProjectError> {
    let TracedPhoto { photo, pieces } = traced;
    check_photo(&photo, pieces.len())?;
    let is_same = |&index: &usize| {
        let scale = jigsaw.photos()[index].width as f32 / photo.width as f32;
        show_the_same(&jigsaw.pieces()[jigsaw.pieces_in(index)], &pieces, scale)
    };
    if let Some(known) = jigsaw.present_photos().into_iter().find(is_same) {
        return Ok(Intake::SameAs(known, photo));
    }
    let index = jigsaw.photos().len();
    check_limits(index + 1, jigsaw.pieces().len() + pieces.len())?;
    let state = &mut jigsaw.state;
    state.history.clear();
    state.photos.push(photo);
    state.pieces.extend(pieces.into_iter().map(|piece| piece.in_photo(index)));
    if let Some(result) = &mut state.result {
        result.placements.resize(state.pieces.len(), None);
    }
    let repeats = repeats_in(jigsaw, index);
    jigsaw.state.repeats.extend(repeats);
    Ok(Intake::Added)
}

/// Whether nearly all pieces of a new photo, scaled, lie exactly on those of a known one.
///
/// This knows a photo again after a messenger has shrunk it, which comparing files would not.
fn show_the_same(known: &[Piece], new: &[Piece], scale: f32) -> bool {
    // In piece sides. A lone piece in the middle of each photo may lie much like the last by
    // chance.
    let tolerance = if new.len() < FEW_PIECES { TOLERANCE_FOR_FEW } else { TOLERANCE };
    let is_known = |piece: &&Piece| {
        known.iter().any(|other| coincide(other, piece, scale, tolerance * other.size()))
    };
    let needed = (known.len().max(new.len()) * 4).div_ceil(5).max(1);
    // Stops at the first miss too many, which for different photos comes soon.
    let spare = new.len().checked_sub(needed);
    spare.is_some_and(|spare| new.iter().filter(|piece| !is_known(piece)).nth(spare).is_none())
}

fn coincide(known: &Piece, new: &Piece, scale: f32, tolerance: f32) -> bool {
    let on_outline = |point: Point| {
        polygon::edges(known.outline())
            .any(|(from, to)| polygon::distance_to_segment(point, from, to) < tolerance)
    };
    known.centre().distance(new.centre() * scale) < 2.0 * tolerance
        && new.outline().iter().step_by(8).all(|&point| on_outline(point * scale))
}
