//! Decides which tracings are pieces: one for each, and no clutter.

use unpuzzle_vision::Point;
use unpuzzle_vision::stats::median;

use super::find::Sighting;
use super::trace::Traced;
use crate::piece::{Piece, SideKind, polyline};

/// Pieces of one puzzle, even under a tilted camera, stay within these shares of their neighbours'
/// size.
const USUAL_SIZES: std::ops::Range<f32> = 0.62..1.6;
/// Two touching tracings that together cover less than this many usual pieces may be the halves of
/// one.
const HALVES_AREA: f32 = 1.45;
/// Real pieces that are hard to see score from 0.04; the grain of a table scores under 0.01.
const LEAST_MERIT: f32 = 0.02;
/// How many of the nearest tracings set the usual size.
const NEIGHBOURS: usize = 12;
/// The median squareness of a photo's tracings was under 0.4 for cartoons, print and noise, and
/// over 0.6 for real pieces, even free-form ones.
const CHANCE_SQUARENESS: f32 = 0.45;
/// Their median merit was under 0.25 and over 0.55.
const CHANCE_MERIT: f32 = 0.3;
/// A tracing inside one this many times its size is that one's print.
const PRINT_SIZE_RATIO: f32 = 1.8;
/// Unless the larger has less than this share of its merit.
const PRINT_MERIT_RATIO: f32 = 0.8;
/// The share of a half's merit that the whole needs, to replace it.
const WHOLE_MERIT_RATIO: f32 = 0.7;
/// And how much nearer the usual area it must be, as a log ratio.
const WHOLE_GAIN: f32 = 0.1;
/// The log ratio to the usual area that halves a tracing's rank.
const HALVING_ODDNESS: f32 = 0.35;
/// Halves lie closer than this share of their two sides' sum.
const HALVES_DISTANCE: f32 = 0.8;
/// Tracings with this share of the best merit set the usual size.
const TYPICAL_MERIT_RATIO: f32 = 0.3;
/// Probes lie this share of the way from the centre to the outline, clear of the locks.
const PROBE_DEPTH: f32 = 0.6;
/// Centres further apart than this, in piece sides, cannot overlap much.
const FARTHEST_COVER: f32 = 1.3;
/// Of 32: about a third.
const COVERED_PROBES: usize = 10;
/// The length of outline that crosses a waist: a quarter of a side.
const WAIST_POINTS: usize = 16;

/// `retrace` traces whatever lies at a sighting.
pub fn pieces_among(
    mut traced: Vec<Traced>,
    retrace: impl Fn(Sighting) -> Option<Traced>,
) -> Vec<Piece> {
    // What lies within a much larger piece is its print.
    let is_print = |found: &Traced| {
        let holds = |other: &Traced| {
            other.piece.size() > PRINT_SIZE_RATIO * found.piece.size()
                && covers(&other.piece, &found.piece)
        };
        traced.iter().any(|other| other.merit() > PRINT_MERIT_RATIO * found.merit() && holds(other))
    };
    let mut print = traced.iter().map(is_print).collect::<Vec<_>>().into_iter();
    traced.retain(|_| print.next() == Some(false));
    let mut kept = without_repeats(traced);
    // A long piece with a narrow waist can be sighted as two, or as one of its halves.
    let wholes: Vec<Traced> =
        pairs_of_halves(&kept).chain(lone_halves(&kept)).filter_map(retrace).collect();
    for whole in wholes {
        let is_better = |part: &Traced| {
            whole.merit() > WHOLE_MERIT_RATIO * part.merit()
                && oddness(&whole, &kept) + WHOLE_GAIN < oddness(part, &kept)
        };
        let parts = || kept.iter().filter(|part| covers(&whole.piece, &part.piece));
        if parts().count() > 0 && parts().all(is_better) {
            kept.retain(|part| !covers(&whole.piece, &part.piece));
            kept.push(whole);
        }
    }
    let is_piece = |found: &&Traced| {
        let size = (found.area / usual_area(&kept, found.piece.centre())).sqrt();
        has_lock(found) && USUAL_SIZES.contains(&size) && has_merit(found)
    };
    let pieces: Vec<&Traced> = kept.iter().filter(is_piece).collect();
    if are_chance_shapes(&pieces) {
        return Vec::new();
    }
    pieces.into_iter().map(|found| found.piece.clone()).collect()
}

/// One shape in a drawing or in noise can pass for a poorly seen piece, but not a photo full of
/// them: real pieces are mostly square, or else mostly clear.
fn are_chance_shapes(found: &[&Traced]) -> bool {
    found.len() > 1
        && median(found.iter().map(|found| found.piece.squareness)) < CHANCE_SQUARENESS
        && median(found.iter().map(|found| found.merit())) < CHANCE_MERIT
}

pub fn has_lock(found: &Traced) -> bool {
    found.piece.sides() != [SideKind::Flat; 4]
}

pub fn has_merit(found: &Traced) -> bool {
    found.merit() > LEAST_MERIT
}

/// Of tracings that overlap, keeps the best. Two touching pieces traced as one lose by their size.
fn without_repeats(traced: Vec<Traced>) -> Vec<Traced> {
    let rank = |found: &Traced| {
        found.merit() / (1.0 + (oddness(found, &traced) / HALVING_ODDNESS).powi(2))
    };
    let ranks: Vec<f32> = traced.iter().map(rank).collect();
    let mut ranked: Vec<(f32, Traced)> = ranks.into_iter().zip(traced).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut kept: Vec<Traced> = Vec::new();
    for (_, found) in ranked {
        if !kept
            .iter()
            .any(|other| covers(&other.piece, &found.piece) || covers(&found.piece, &other.piece))
        {
            kept.push(found);
        }
    }
    kept
}

fn pairs_of_halves(kept: &[Traced]) -> impl Iterator<Item = Sighting> {
    let pairs =
        kept.iter().enumerate().flat_map(|(index, a)| kept[..index].iter().map(move |b| (a, b)));
    let close = pairs.filter(|(Traced { piece: a, .. }, Traced { piece: b, .. })| {
        a.centre().distance(b.centre()) < HALVES_DISTANCE * (a.size() + b.size())
    });
    close.filter(|(a, b)| a.area + b.area < HALVES_AREA * usual_area(kept, a.piece.centre())).map(
        |(Traced { piece: a, .. }, Traced { piece: b, .. })| {
            let (centre, radius) = polyline::enclosing_circle(&[a.outline(), b.outline()].concat());
            Sighting { centre, radius, score: 1.0 }
        },
    )
}

/// The faintest stretch of a half's outline is the waist, which is the middle of the whole.
fn lone_halves(kept: &[Traced]) -> impl Iterator<Item = Sighting> {
    let pieces = kept.iter().filter(|found| has_merit(found));
    pieces
        .filter(|found| found.area < HALVES_AREA / 2.0 * usual_area(kept, found.piece.centre()))
        .filter_map(|Traced { piece, .. }| {
            let faintness =
                |stretch: &[u8]| stretch.iter().map(|&clarity| u32::from(!clarity)).sum::<u32>();
            let (start, _) = piece
                .clarity
                .windows(WAIST_POINTS)
                .enumerate()
                .max_by_key(|&(_, stretch)| faintness(stretch))?;
            let centre = piece.outline()[start + WAIST_POINTS / 2];
            Some(Sighting {
                centre,
                radius: piece
                    .outline()
                    .iter()
                    .map(|point| point.distance(centre))
                    .fold(0.0, f32::max),
                score: 1.0,
            })
        })
}

/// How far a piece's area is from the usual, as a log ratio.
fn oddness(found: &Traced, among: &[Traced]) -> f32 {
    (found.area / usual_area(among, found.piece.centre())).ln().abs()
}

fn usual_area(traced: &[Traced], near: Point) -> f32 {
    let best = traced.iter().map(Traced::merit).fold(0.0, f32::max);
    let mut areas: Vec<(f32, f32)> = traced
        .iter()
        .filter(|found| found.merit() >= TYPICAL_MERIT_RATIO * best)
        .map(|found| ((found.piece.centre() - near).length_squared(), found.area))
        .collect();
    if areas.len() > NEIGHBOURS {
        areas.select_nth_unstable_by(NEIGHBOURS, |a, b| a.0.total_cmp(&b.0));
    }
    median(areas.into_iter().take(NEIGHBOURS).map(|(_, area)| area))
}

/// Whether a good part of `other` lies inside `piece`.
fn covers(piece: &Piece, other: &Piece) -> bool {
    let centre = other.centre();
    let probes = other.outline().iter().step_by(8).map(|&point| centre.lerp(point, PROBE_DEPTH));
    centre.distance(piece.centre()) < FARTHEST_COVER * piece.size()
        && probes.filter(|&probe| polyline::contains(piece.outline(), probe)).count()
            >= COVERED_PROBES
}
