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

/// `retrace` traces whatever lies at a sighting.
pub fn pieces_among(
    mut traced: Vec<Traced>,
    retrace: impl Fn(Sighting) -> Option<Traced>,
) -> Vec<Piece> {
    // What lies within a much larger piece is its print.
    let is_print = |found: &Traced| {
        let holds = |other: &Traced| {
            other.piece.size() > 1.8 * found.piece.size() && covers(&other.piece, &found.piece)
        };
        traced.iter().any(|other| other.merit() > 0.8 * found.merit() && holds(other))
    };
    let mut print = traced.iter().map(is_print).collect::<Vec<_>>().into_iter();
    traced.retain(|_| print.next() == Some(false));
    let mut kept = without_repeats(traced);
    // A long piece with a narrow waist can be sighted as two, or as one of its halves.
    let wholes: Vec<Traced> =
        pairs_of_halves(&kept).chain(lone_halves(&kept)).filter_map(retrace).collect();
    for whole in wholes {
        let is_better = |part: &Traced| {
            whole.merit() > 0.7 * part.merit()
                && oddness(&whole.piece, &kept) + 0.1 < oddness(&part.piece, &kept)
        };
        let parts = || kept.iter().filter(|part| covers(&whole.piece, &part.piece));
        if parts().count() > 0 && parts().all(is_better) {
            kept.retain(|part| !covers(&whole.piece, &part.piece));
            kept.push(whole);
        }
    }
    let is_piece = |found: &&Traced| {
        let locks = found.piece.sides().iter().filter(|&&kind| kind != SideKind::Flat).count();
        let size = (area(&found.piece) / usual_area(&kept, found.piece.centre())).sqrt();
        locks > 0 && USUAL_SIZES.contains(&size) && has_merit(found)
    };
    kept.iter().filter(is_piece).map(|found| found.piece.clone()).collect()
}

pub fn has_merit(found: &Traced) -> bool {
    found.merit() > LEAST_MERIT
}

/// Of tracings that overlap, keeps the best. Two touching pieces traced as one lose by their size.
fn without_repeats(traced: Vec<Traced>) -> Vec<Traced> {
    let rank =
        |found: &Traced| found.merit() / (1.0 + (oddness(&found.piece, &traced) / 0.35).powi(2));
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
    let pairs = kept
        .iter()
        .enumerate()
        .flat_map(|(index, a)| kept[..index].iter().map(move |b| (&a.piece, &b.piece)));
    let close =
        pairs.filter(|(a, b)| a.centre().distance(b.centre()) < 0.8 * (a.size() + b.size()));
    close.filter(|(a, b)| area(a) + area(b) < HALVES_AREA * usual_area(kept, a.centre())).map(
        |(a, b)| {
            let (centre, radius) = polyline::enclosing_circle(&[a.outline(), b.outline()].concat());
            Sighting { centre, radius, score: 1.0 }
        },
    )
}

/// The faintest stretch of a half's outline is the waist, which is the middle of the whole.
fn lone_halves(kept: &[Traced]) -> impl Iterator<Item = Sighting> {
    let pieces = kept.iter().filter(|found| has_merit(found)).map(|found| &found.piece);
    pieces
        .filter(|piece| area(piece) < HALVES_AREA / 2.0 * usual_area(kept, piece.centre()))
        .filter_map(|piece| {
            let faintness =
                |stretch: &[u8]| stretch.iter().map(|&clarity| u32::from(!clarity)).sum::<u32>();
            let (start, _) = piece
                .clarity
                .windows(16)
                .enumerate()
                .max_by_key(|&(_, stretch)| faintness(stretch))?;
            let centre = piece.outline()[start + 8];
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

fn area(piece: &Piece) -> f32 {
    polyline::area(piece.outline())
}

/// How far a piece's area is from the usual, as a log ratio.
fn oddness(piece: &Piece, among: &[Traced]) -> f32 {
    (area(piece) / usual_area(among, piece.centre())).ln().abs()
}

fn usual_area(traced: &[Traced], near: Point) -> f32 {
    let best = traced.iter().map(Traced::merit).fold(0.0, f32::max);
    let mut pieces: Vec<&Piece> = traced
        .iter()
        .filter(|found| found.merit() >= 0.3 * best)
        .map(|found| &found.piece)
        .collect();
    if pieces.len() > NEIGHBOURS {
        pieces.select_nth_unstable_by(NEIGHBOURS, |a, b| {
            a.centre().distance(near).total_cmp(&b.centre().distance(near))
        });
    }
    median(pieces.into_iter().take(NEIGHBOURS).map(area))
}

/// Whether a good part of `other` lies inside `piece`.
fn covers(piece: &Piece, other: &Piece) -> bool {
    let centre = other.centre();
    let probes = other.outline().iter().step_by(8).map(|&point| centre.lerp(point, 0.6));
    centre.distance(piece.centre()) < 1.3 * piece.size()
        && probes.filter(|&probe| polyline::contains(piece.outline(), probe)).count() >= 10
}
