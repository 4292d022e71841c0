//! Where the corners of an area's pieces are. No die cuts a perfect lattice, so those on the edge
//! are moved onto it, and along it to the seam if one can be seen.

use std::collections::{BTreeMap, BTreeSet};

use image::RgbImage;
use rayon::prelude::*;
use unpuzzle_vision::Point;
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::stats::{best_by, mean, median};

use super::plan::{Plan, middle, step};
use crate::piece::Cell;

/// How far from the lattice's crossing a corner is looked for, in cells.
const REACH: f32 = 0.26;
/// The spread of corners around the lattice's crossings, in cells.
const USUAL_STRAY: f32 = 0.13;
/// A seam is looked for in this many steps either way along the edge, of this length in cells.
const SHIFTS: (i32, f32) = (20, 0.01);
/// The same for its slope.
const SLOPES: (i32, f32) = (4, 0.08);
/// From the edge to about where the seam's lock begins, in cells.
const DEPTHS: [f32; 7] = [0.04, 0.07, 0.1, 0.13, 0.16, 0.19, 0.22];
/// Half the width of a seam with its bevels, in cells.
const SEAM_WIDTH: f32 = 0.02;
/// A seam stands out from the lines beside it by this many levels of 255, summed over the colours.
const FAINTEST_SEAM: f32 = 6.0;

/// The crossing at a cell's corner: 0 is its top left, and so on clockwise. A crossing is named by
/// the cell below and right of it.
pub fn crossing((row, col): Cell, corner: usize) -> Cell {
    [(row, col), (row, col + 1), (row + 1, col + 1), (row + 1, col)][corner % 4]
}

/// Each crossing of the area, in photo pixels.
pub fn junctions(photo: &RgbImage, plan: &Plan) -> BTreeMap<Cell, Point> {
    let crossings: BTreeSet<Cell> = plan
        .filled
        .iter()
        .flat_map(|&cell| (0..4).map(move |corner| crossing(cell, corner)))
        .collect();
    let placed = |at: Cell| (at, plan.lattice.in_photo(junction(photo, plan, at)));
    crossings.into_par_iter().map(placed).collect()
}

fn junction(photo: &RgbImage, plan: &Plan, (row, col): Cell) -> Point {
    let ideal = Point::new(col as f32, row as f32);
    let cells = [(row - 1, col - 1), (row - 1, col), (row, col), (row, col - 1)];
    let filled: Vec<Cell> = cells.into_iter().filter(|cell| plan.filled.contains(cell)).collect();
    let inward = filled.iter().map(|&cell| middle(cell) - ideal).sum::<Point>();
    if inward.length() < 0.1 {
        return ideal;
    }
    let near = plan.edge.iter().copied().filter(|point| point.distance(ideal) < REACH);
    let found = match filled.len() {
        1 => best_by(near, |point| -point.dot(inward)),
        3 => best_by(near, |point| point.dot(inward)),
        _ => {
            let near: Vec<Point> = near.collect();
            let along = (0..4).map(step).find(|way| way.cross(inward) > 0.5).unwrap_or(inward);
            let on_edge = |shift: f32| {
                let miss = |point: &Point| *point - ideal - along * shift;
                let nearest = best_by(near.iter().copied(), |point| {
                    -(miss(point).dot(along).abs() + 0.3 * miss(point).dot(inward).abs())
                });
                ideal
                    + along * shift
                    + inward * nearest.map_or(0.0, |point| miss(&point).dot(inward))
            };
            Some(on_edge(seam_shift(photo, plan, &on_edge, along, inward)))
        }
    };
    found.unwrap_or(ideal)
}

/// How far along the edge a thin line leaves it, or 0 if none does.
fn seam_shift(
    photo: &RgbImage,
    plan: &Plan,
    on_edge: &dyn Fn(f32) -> Point,
    along: Point,
    inward: Point,
) -> f32 {
    let (start, origin) = (on_edge(0.0), plan.lattice.in_photo(on_edge(0.0)));
    let [right, down] =
        [along, inward].map(|way| (plan.lattice.in_photo(start + way * 0.2) - origin) / 0.2);
    let aside = right * SEAM_WIDTH.max(1.5 / right.length());
    let line = |shift: f32| {
        let foot = origin + right * shift + down * (on_edge(shift) - start).dot(inward);
        let strength = |slope: i32| {
            let heading = down + right * (slope as f32 * SLOPES.1);
            let ridges = DEPTHS.map(|depth| ridge(photo, foot + heading * depth, aside));
            // A speck of print is as strong at one depth, but not at most of them.
            (median(ridges) + mean(ridges)) / 2.0
        };
        (shift, (-SLOPES.0..=SLOPES.0).map(strength).fold(0.0, f32::max))
    };
    let lines: Vec<(f32, f32)> =
        (-SHIFTS.0..=SHIFTS.0).map(|step| line(step as f32 * SHIFTS.1)).collect();
    let usual = median(lines.iter().map(|&(_, strength)| strength));
    let merit = |&(shift, strength): &(f32, f32)| {
        (strength - 2.0 * usual) * (-0.5 * (shift / USUAL_STRAY).powi(2)).exp()
    };
    best_by(lines, merit).filter(|line| merit(line) > FAINTEST_SEAM).map_or(0.0, |(shift, _)| shift)
}

/// How far a point's colour is outside the range of those to either side of it.
fn ridge(photo: &RgbImage, point: Point, aside: Point) -> f32 {
    let [left, here, right] = [point - aside, point, point + aside].map(|at| sample_rgb(photo, at));
    (0..3)
        .map(|c| (here[c] - here[c].clamp(left[c].min(right[c]), left[c].max(right[c]))).abs())
        .sum()
}
