//! Chains the steps from a photo to its pieces: sight them, trace each, and vet the lot.

use image::RgbImage;
use rayon::prelude::*;
use unpuzzle_vision::stats::median;
use unpuzzle_vision::{Cancelled, Observer};

use super::find::{Peak, Sighting};
use super::flaws::{self, Flaw};
use super::passed_over::{self, PassedOver};
use super::{built, find, stage_pictures, trace, vet};
use crate::piece::{Piece, polyline};

/// Sightings are traced this many at a time, likeliest first, until a whole batch fails: a coarse
/// texture is sighted thousands of times. In real photos no more than six in a row failed before
/// the last piece.
const BATCH: usize = 64;
/// A crowd at a finer scale is traced in full only if so many of its likeliest sightings give at
/// least so many pieces. The words on a page are sighted by the hundred.
const SAMPLE: (usize, usize) = (16, 4);
/// Pieces with less than this share of the sighted radius were sighted in clusters, and most of
/// them not at all.
const LEAST_SHARE_OF_SIGHTED: f32 = 0.72;
/// So many pieces give the usual radius.
const MEASURED_PIECES: usize = 16;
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
    pub(crate) passed_over: Vec<PassedOver>,
}

/// Finds the pieces in `photo`, on any plain background. Each remembers `index` as its photo's
/// number.
pub fn find_pieces(
    photo: &RgbImage,
    index: usize,
    observer: &dyn Observer,
) -> Result<Findings, Cancelled> {
    let (sightings, pieces) = loose_pieces(photo, index, observer);
    observer.check()?;
    // Before holes are told from pieces, so that a hole is not passed over.
    let untraced = passed_over::among(&sightings, &pieces);
    let pieces = observer
        .stage("find-built-areas", || built::with_built_areas(photo, index, pieces, observer));
    observer.check()?;
    stage_pictures::of_cutting(photo, index, &pieces, observer);
    Ok(Findings {
        flaws: flaws::flaws(&pieces, photo.width(), photo.height()),
        passed_over: passed_over::still_unexplained(untraced, &pieces),
        pieces,
    })
}

/// The pieces at the first peak of evidence that tracing bears out, and that peak's sightings.
fn loose_pieces(
    photo: &RgbImage,
    index: usize,
    observer: &dyn Observer,
) -> (Vec<Sighting>, Vec<Piece>) {
    let mut peaks = find::peaks_of_evidence(photo);
    let mut next_peak = || observer.stage("find-pieces", || peaks.next());
    let pieces_at = |sightings: &[Sighting]| {
        observer.stage("trace-pieces", || traced(photo, index, sightings, observer))
    };
    let Some(mut peak) = next_peak() else { return Default::default() };
    let mut pieces = pieces_at(&peak.sightings);
    while !bear_out(&pieces, &peak) && !observer.is_cancelled() {
        // Only a crowd makes a false peak, so anything less at a finer scale is print or grain.
        let Some(finer) = next_peak().filter(Peak::has_many) else { break };
        let likeliest = &finer.sightings[..SAMPLE.0.min(finer.sightings.len())];
        if pieces_at(likeliest).len() < SAMPLE.1 {
            break;
        }
        let more = pieces_at(&finer.sightings);
        if more.len() <= pieces.len().max(find::MANY) {
            break;
        }
        (peak, pieces) = (finer, more);
    }
    (peak.sightings, pieces)
}

/// Whether pieces were traced, and are about as large as they were sighted.
fn bear_out(pieces: &[Piece], peak: &Peak) -> bool {
    let some = pieces.iter().step_by(pieces.len() / MEASURED_PIECES + 1);
    let radii = some.map(|piece| polyline::enclosing_circle(piece.outline()).1);
    !pieces.is_empty() && median(radii) > LEAST_SHARE_OF_SIGHTED * peak.radius
}

fn traced(
    photo: &RgbImage,
    index: usize,
    sightings: &[Sighting],
    observer: &dyn Observer,
) -> Vec<Piece> {
    let trace = |sighting| trace::trace(photo, index, sighting);
    let batches = sightings.chunks(BATCH).map(|batch| -> Vec<_> {
        batch.par_iter().copied().filter(|_| !observer.is_cancelled()).filter_map(trace).collect()
    });
    let traced = batches.take_while(|batch| batch.iter().any(vet::has_merit)).flatten().collect();
    in_reading_order(vet::pieces_among(traced, trace))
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
