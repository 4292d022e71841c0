//! Stage 2, the locks searcher: finds the tabs and blanks.

use unpuzzle_vision::Point;

use super::outline::{SIDE_STEPS, SideKind};
use super::polyline;

/// A side that strays less than this from a straight line, in piece sides, is flat. The lowest real
/// tabs reach 0.14.
const FLATNESS: f32 = 0.075;
/// As a share of the head's perimeter. A half disc has 0.39, so this demands a waist.
const WIDEST_NECK: f32 = 0.27;
/// Where a disc has 1: no less round shape is a tab's head.
const LEAST_ROUNDNESS: f32 = 0.72;
/// This much rounder, it surely is.
const ROUNDNESS_RAMP: f32 = 0.15;
/// The ring's length over half a head's, for small, middling and large tabs.
const HALF_HEADS_PER_RING: [usize; 3] = [26, 20, 15];

/// How far a side reaches out from its chord and into the piece, in piece sides.
pub struct Relief {
    pub out: f32,
    pub into: f32,
}

impl Relief {
    pub fn of(side: &[Point], start: Point, end: Point, size: f32) -> Self {
        let outward = polyline::outward(end - start);
        let heights = side.iter().map(|&point| (point - start).dot(outward) / size);
        let (into, out) = heights
            .fold((0.0_f32, 0.0_f32), |(low, high), height| (low.max(-height), high.max(height)));
        Self { out, into }
    }

    fn kind(&self) -> SideKind {
        match self.out.max(self.into) {
            height if height < FLATNESS => SideKind::Flat,
            _ if self.out > self.into => SideKind::Tab,
            _ => SideKind::Blank,
        }
    }
}

pub fn side_kinds(outline: &[Point], corners: &[Point; 4]) -> [SideKind; 4] {
    let size = polyline::area(corners).abs().sqrt();
    std::array::from_fn(|i| {
        // Without its ends, so that the rounded corner of a puzzle is not taken for a tab.
        let middle = &outline[i * SIDE_STEPS..][SIDE_STEPS / 8..=SIDE_STEPS * 7 / 8];
        Relief::of(middle, middle[0], middle[middle.len() - 1], size).kind()
    })
}

/// From 0 to 1, how much a point of a ring looks like the head of a tab: the outline closes in
/// again on both sides of it, round a shape that is nearly a disc. Corners are never there.
pub fn tab_head(ring: &[Point], index: usize) -> f32 {
    let count = ring.len();
    let roundness = |(middle, reach): (usize, usize)| {
        let arc: Vec<Point> = (0..=12)
            .map(|step| ring[(middle + count - reach + step * reach / 6) % count])
            .collect();
        let neck = (arc[12] - arc[0]).length();
        let perimeter = polyline::length(&arc) + neck;
        if neck < WIDEST_NECK * perimeter {
            4.0 * std::f32::consts::PI * polyline::area(&arc) / perimeter.powi(2)
        } else {
            0.0
        }
    };
    let arcs = HALF_HEADS_PER_RING.into_iter().map(|share| count / share).flat_map(|reach| {
        (0..5).map(move |shift| (index + count + shift * reach / 3 - reach * 2 / 3, reach))
    });
    ((arcs.map(roundness).fold(0.0, f32::max) - LEAST_ROUNDNESS) / ROUNDNESS_RAMP).clamp(0.0, 1.0)
}
