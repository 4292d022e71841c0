//! Chains the steps from a photo to its pieces: sight them, trace each, and vet the lot.

use image::RgbImage;
use rayon::prelude::*;
use unpuzzle_vision::{Cancelled, Observer};

use super::flaws::{self, Flaw};
use super::{built, find, stage_pictures, trace, vet};
use crate::piece::Piece;

/// Sightings are traced this many at a time, likeliest first, until a whole batch fails: a coarse
/// texture is sighted thousands of times. In real photos no more than six in a row failed before
/// the last piece.
const BATCH: usize = 64;
/// How far a piece may lie above or below the last of a row, in piece sides, and still be in it.
const ROW_RISE: f32 = 0.8;

/// What one photo shows.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Findings {
    /// The loose ones in reading order, and then those of each built area.
    pub pieces: Vec<Piece>,
    /// At most one of each kind.
    pub flaws: Vec<Flaw>,
}

/// Finds the pieces in `photo`, on any plain background. Each remembers `index` as its photo's
/// number.
pub fn find_pieces(
    photo: &RgbImage,
    index: usize,
    observer: &dyn Observer,
) -> Result<Findings, Cancelled> {
    let sightings = observer.stage("find-pieces", || find::sightings(photo));
    let trace = |sighting| trace::trace(photo, index, sighting);
    let pieces = observer.stage("trace-pieces", || {
        let batches = sightings.chunks(BATCH).map(|batch| -> Vec<_> {
            batch
                .par_iter()
                .copied()
                .filter(|_| !observer.is_cancelled())
                .filter_map(trace)
                .collect()
        });
        let traced =
            batches.take_while(|batch| batch.iter().any(vet::has_merit)).flatten().collect();
        in_reading_order(vet::pieces_among(traced, trace))
    });
    observer.check()?;
    let pieces = observer
        .stage("find-built-areas", || built::with_built_areas(photo, index, pieces, observer));
    observer.check()?;
    stage_pictures::of_cutting(photo, index, &pieces, observer);
    Ok(Findings { flaws: flaws::flaws(&pieces, photo.width(), photo.height()), pieces })
}

/// Rows from the top, each from the left. A row is followed from piece to piece, so it may slope.
fn in_reading_order(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.sort_by(|a, b| a.centre().x.total_cmp(&b.centre().x));
    let mut rows: Vec<Vec<Piece>> = Vec::new();
    for piece in pieces {
        let rise = |row: &[Piece]| (row[row.len() - 1].centre().y - piece.centre().y).abs();
        match rows
            .iter_mut()
            .min_by(|a, b| rise(a).total_cmp(&rise(b)))
            .filter(|row| rise(row) < ROW_RISE * piece.size())
        {
            Some(row) => row.push(piece),
            None => rows.push(vec![piece]),
        }
    }
    let level =
        |row: &[Piece]| row.iter().map(|piece| piece.centre().y).sum::<f32>() / row.len() as f32;
    rows.sort_by(|a, b| level(a).total_cmp(&level(b)));
    rows.concat()
}
