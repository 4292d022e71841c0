//! Finds the built areas that two photos both show, in whole or in part, by their print.
//!
//! Outlines cannot tell, since the cells of any two areas are alike. So each area's print is drawn
//! from its pieces' faces, and these small pictures are registered as overlapping scans are.

use std::collections::BTreeMap;

use rayon::prelude::*;
use unpuzzle_pieces::register::{Plane, View, match_pair};
use unpuzzle_vision::polygon::bounds;
use unpuzzle_vision::stats::{best_by, mean, median, quantile};
use unpuzzle_vision::{Homography, Point};

use super::jigsaw::Jigsaw;
use crate::piece::face::{DOTS_PER_SIDE, axis};
use crate::piece::{Piece, polyline};
use crate::seats::Area;

/// An area is drawn with about so many pixels, as far as `SIDES` allows.
const PIXELS: f32 = 60_000.0;
/// The least and the most pixels to a piece's side. A clump needs more than its faces have dots, to
/// make room for enough patches.
const SIDES: (f32, f32) = (20.0, 56.0);
/// No area that fits in a photo needs more pixels. A damaged project might.
const MOST_PIXELS: f32 = 8e6;
/// The typical patch must correlate this well.
const SAME_PRINT: f32 = 0.8;
/// A piece has print if its dots differ by this many levels, leaving out the darkest third, which
/// may be seams. Seams alone prove nothing, because dies repeat.
const PRINTED: f32 = 8.0;
/// The share of the pieces in an overlap that must have print.
const LEAST_PRINTED: f32 = 0.4;
/// Two sightings of a cell lie within so many piece sides of each other.
const SAME_CELL: f32 = 0.4;

/// The print on one built area.
struct Print {
    pieces: Vec<usize>,
    view: View,
    print_from_photo: Homography,
}

/// The built pieces of a photo that earlier ones show too, each after its earlier sighting.
pub fn cells_seen_before(jigsaw: &Jigsaw, photo: usize) -> Vec<[usize; 2]> {
    let pieces = jigsaw.pieces();
    let mut known: BTreeMap<Area, Vec<usize>> = BTreeMap::new();
    for (index, piece) in pieces.iter().enumerate() {
        if let Some(built) = piece.built.filter(|_| !jigsaw.photos()[piece.photo()].removed) {
            known.entry((piece.photo(), built.area)).or_default().push(index);
        }
    }
    let new = known.split_off(&(photo, 0));
    if known.is_empty() || new.is_empty() {
        return Vec::new();
    }
    let [known, new] = [known, new].map(|areas| {
        let areas: Vec<Vec<usize>> = areas.into_values().collect();
        areas.into_par_iter().filter_map(|area| Print::of(pieces, area)).collect::<Vec<_>>()
    });
    let shared_with = |known| new.iter().filter_map(move |new| shared(pieces, known, new));
    known.par_iter().flat_map_iter(shared_with).flatten_iter().collect()
}

fn shared(pieces: &[Piece], known: &Print, new: &Print) -> Option<Vec<[usize; 2]>> {
    let overlap = match_pair(&known.view, &new.view)
        .filter(|overlap| overlap.is_proven() && overlap.likeness >= SAME_PRINT)?;
    let known_from_new =
        known.print_from_photo.inverse()? * overlap.first_from_second * new.print_from_photo;
    let pair = |&new: &usize| {
        let at = known_from_new.apply(pieces[new].centre());
        let miss = |known: usize| pieces[known].centre().distance(at);
        let known = best_by(known.pieces.iter().copied(), |&known| -miss(known))?;
        (miss(known) < SAME_CELL * pieces[known].size()).then_some([known, new])
    };
    let pairs: Vec<[usize; 2]> = new.pieces.iter().filter_map(pair).collect();
    let printed = mean(pairs.iter().map(|&[_, new]| f32::from(has_print(&pieces[new]))));
    (printed >= LEAST_PRINTED).then_some(pairs)
}

fn has_print(piece: &Piece) -> bool {
    let levels = piece.face.dots().map(|(_, colour)| mean(colour));
    quantile(levels.clone(), 0.9) - quantile(levels, 0.35) >= PRINTED
}

impl Print {
    fn of(all: &[Piece], area: Vec<usize>) -> Option<Self> {
        let pieces = || area.iter().map(|&piece| &all[piece]);
        let side = (PIXELS / area.len() as f32).sqrt().clamp(SIDES.0, SIDES.1);
        let scale = side / median(pieces().map(Piece::size));
        let (low, high) = bounds(&pieces().flat_map(Piece::corners).collect::<Vec<Point>>());
        let extent = (high - low) * scale;
        if !(1.0..MOST_PIXELS).contains(&(extent.x * extent.y)) || !pieces().any(has_print) {
            return None;
        }
        let print_from_photo =
            Homography::scaling(scale.into(), scale.into()) * Homography::translation(-low);
        let dots = pieces().flat_map(|piece| {
            let (centre, axis) = (piece.centre(), axis(&piece.corners()));
            piece.face.dots().map(move |(at, colour)| {
                ((centre + polyline::turned(at, axis) - low) * scale, mean(colour))
            })
        });
        let size = (extent.x.ceil() as u32, extent.y.ceil() as u32);
        let view = View::new(Plane::through(dots, side / DOTS_PER_SIDE, size), size);
        Some(Self { pieces: area, view, print_from_photo })
    }
}
