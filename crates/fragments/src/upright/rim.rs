//! Finds the direction of a sheet's straight margins.

use std::f32::consts::FRAC_PI_2;

use unpuzzle_pieces::polyline;
use unpuzzle_vision::{Point, polygon, stats};

/// Directions that are tried in a quarter turn, and about how many points they are tried on.
const DIRECTIONS: usize = 450;
const POINTS: usize = 3000;
/// How near to a side of the bounding box a point lies on it, as a share of the diagonal, and how
/// much of the sides margins then cover: for a true rectangle, and for a rough one. A circle covers
/// 0.11 and 0.21.
const TRIES: [(f32, f32); 2] = [(0.005, 0.17), (0.018, 0.3)];

/// Along one of the sides of the box that the outlines follow best, if they follow any.
pub fn direction(outlines: &[Vec<Point>]) -> Option<Point> {
    let rings: Vec<Vec<Point>> =
        outlines.iter().map(|o| o.iter().chain(o.first()).copied().collect()).collect();
    let pitch = rings.iter().map(|ring| polyline::length(ring)).sum::<f32>() / POINTS as f32;
    let evenly = |ring: &Vec<Point>| {
        polyline::resampled(ring, (polyline::length(ring) / pitch) as usize + 1)
    };
    let points: Vec<Point> = rings.iter().flat_map(evenly).collect();
    let (low, high) = polygon::bounds(&points);
    let diagonal = low.distance(high);
    let covered = |along: Point, near: f32| {
        let turned: Vec<Point> =
            points.iter().map(|&p| Point::new(along.dot(p), along.cross(p))).collect();
        let (low, high) = polygon::bounds(&turned);
        let to_side =
            |p: &Point| (p.x - low.x).min(p.y - low.y).min(high.x - p.x).min(high.y - p.y);
        let on_sides: f32 = turned.iter().map(|p| (1.0 - to_side(p) / near).max(0.0)).sum();
        on_sides * pitch / (2.0 * (high.x - low.x + high.y - low.y))
    };
    TRIES.into_iter().find_map(|(near, least)| {
        let all =
            (0..DIRECTIONS).map(|k| Point::from_angle(k as f32 * FRAC_PI_2 / DIRECTIONS as f32));
        let covered = |along: &Point| covered(*along, near * diagonal);
        stats::best_by(all, covered).filter(|along| covered(along) > least)
    })
}
