//! Stage 5, the joiner: measures a fitted seam's shape.

use std::f32::consts::PI;

use unpuzzle_vision::Point;

use super::fit::Fit;
use super::lanes::{each, ln, mean, steps_and_shares, sum};
use super::side::Side;
use crate::piece::SIDE_STEPS;

pub const MEASURES: usize = 8;
/// Nats for one unit of each measure, before the puzzle has taught us better.
pub const WEIGHTS: [f32; MEASURES] = [2.6, 1.2, 1.4, 1.6, 0.3, 0.4, 0.5, 4.5];
/// The weight of a point whose edge was not seen at all, where a clear one has 1 more.
const LEAST_TRUST: f32 = 0.1;
/// Each floor is about what tracing leaves on a true seam: in piece sides, of the mean gap where
/// the edge is clear,
const CLEAR_GAP_FLOOR: f32 = 0.001;
/// of the gap at one point,
const GAP_FLOOR: f32 = 0.002;
/// of the error before fitting,
const COARSE_FLOOR: f32 = 0.004;
/// of the distance between corners,
const CORNER_FLOOR: f32 = 0.012;
/// and of the difference in length;
const LENGTH_FLOOR: f32 = 0.006;
/// as a share, of the difference in scale;
const SCALE_FLOOR: f32 = 0.004;
/// and in radians, of the kink at a crossing.
const ANGLE_FLOOR: f32 = 0.1;
/// Where a side's end is only guessed, a miss along the side counts this share.
const GUESSED_END: f32 = 0.3;
/// Such a seam's error before fitting says nothing, and is taken as this many times its gap.
const COARSE_PER_GAP: f32 = 2.5;

/// Larger is better. Gaps count by their logarithm, above the floor that tracing leaves on any
/// seam.
#[inline(always)]
pub fn measures(a: &Side, b: &Side, fit: &Fit) -> [f32; MEASURES] {
    let nearest = steps_and_shares(&each(|i| fit.opposite[i] + 0.5)).0;
    let opposite = each(|i| b.clarity[nearest[i] as usize % SIDE_STEPS]);
    let own = each(|i| a.clarity[2 * i + 1]);
    let trust =
        each(|i| LEAST_TRUST + if own[i] < opposite[i] { own[i] } else { opposite[i] }.powi(2));
    let trusted_gap = sum(|i| trust[i] * fit.gaps[i].abs()) / sum(|i| trust[i]);
    let length = |corners: [Point; 2]| corners[0].distance(corners[1]);
    let both_ends = |measure: &dyn Fn(usize, usize) -> f32| measure(0, 1) + measure(1, 0);
    let is_seen = |here: usize, there: usize| a.has_corner[here] && b.has_corner[there];
    let corner_gap = |here: usize, there: usize| {
        let miss = fit.first_from_second(b.corners[there]) - a.corners[here];
        if is_seen(here, there) {
            return miss.length();
        }
        let along = (a.corners[1] - a.corners[0]).normalized();
        Point::new(GUESSED_END * miss.dot(along), miss.cross(along)).length()
    };
    let kink = |here: usize, there: usize| match is_seen(here, there) {
        true => (a.angles[here] + b.angles[there] - PI).abs(),
        false => ANGLE_FLOOR,
    };
    let (coarse_error, length_weight) = match a.has_corners() && b.has_corners() {
        true => (fit.coarse_error, 1.0),
        false => (fit.coarse_error.min(COARSE_PER_GAP * trusted_gap + COARSE_FLOOR), GUESSED_END),
    };
    let length_gap = (length(a.corners) - length(b.corners) * fit.turn.length()).abs();
    [
        -ln(trusted_gap + CLEAR_GAP_FLOOR),
        -mean(|i| ln(fit.gaps[i].abs() + GAP_FLOOR)),
        -ln(coarse_error + COARSE_FLOOR),
        -both_ends(&|here, there| ln(corner_gap(here, there) + CORNER_FLOOR)),
        -ln(length_weight * length_gap + LENGTH_FLOOR),
        // The scale that the fit had to forgive.
        -ln((fit.turn.length() - 1.0).abs() + SCALE_FLOOR),
        // A cut runs on smoothly through a crossing, so the two corners there make a straight
        // angle.
        -both_ends(&|here, there| ln(kink(here, there) + ANGLE_FLOOR)),
        // The border, too, runs on.
        -both_ends(&|here, there| f32::from(a.border[here] != b.border[there])),
    ]
}
