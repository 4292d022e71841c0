//! Stage 3, the aligner: chooses a piece's four corners, which split its outline into sides and
//! stand it upright.

use std::f32::consts::FRAC_PI_2;

use unpuzzle_vision::Point;
use unpuzzle_vision::stats::best_by;

use super::outline::{SIDE_STEPS, is_plausible};
use super::{locks, polyline};

/// Peaks among which the four corners are chosen: 495 ways.
const MOST_CANDIDATES: usize = 12;
/// A peak this many nats behind the fourth best is no candidate.
const OUTCLASSED: f32 = 6.0;
/// The merit lost, in nats, that divides the squareness by e.
const SQUARENESS_NATS: f32 = 12.0;
/// In piece sides: how far a corner's rounding reaches, and so the scale at which bends are
/// measured.
const CORNER_REACH: f32 = 0.07;
/// The bend, in radians, that the tracer's certainty of a corner is worth.
const SEEN_BEND: f32 = 2.0;
/// In radians: gentler bends are no candidates.
const LEAST_BEND: f32 = 0.2;
/// In radians: what a right angle measures once the die has rounded it.
const FULL_BEND: f32 = 1.4;
/// By how many radians true corners usually fall short of that.
const USUAL_BLUNTNESS: f32 = 0.5;
/// What it costs a peak to be on a tab's head.
const TAB_HEAD_NATS: f32 = 2.0;
/// How much a peak's shape counts once the tracer has an opinion.
const SHAPE_WEIGHT: f32 = 0.5;
/// How much the log of that opinion counts.
const SEEN_WEIGHT: f32 = 1.5;
/// Added to the opinion, so that a corner which the tracer missed can still win.
const LEAST_SEEN: f32 = 0.01;
/// An opinion above this adds nothing.
const FULLY_SEEN: f32 = 0.7;
/// Brings a fully seen corner back to 0: about `-SEEN_WEIGHT * ln(FULLY_SEEN)`.
const FULLY_SEEN_NATS: f32 = 0.53;
/// In radians: how far a corner's arm usually points away from the next corner.
const USUAL_STRAY: f32 = 0.45;
/// In radians: how far a corner usually is from a right angle.
const USUAL_SKEW: f32 = 0.22;
/// The usual log ratio of the corners' area to the piece's, which tabs and blanks change.
const USUAL_FILL: f32 = 0.35;
/// The usual log ratio of a piece's length to its width.
const USUAL_STRETCH: f32 = 0.5;
/// The share of a step that a corner may slide, so that it never falls on the next point.
const SHORT_OF_NEXT: f32 = 0.95;

/// An outline that starts at a corner and has `SIDE_STEPS` points on each side.
pub struct Upright {
    pub outline: Vec<Point>,
    pub corners: [Point; 4],
    /// From 0 to 1: how plain the corners are.
    pub squareness: f32,
}

impl Upright {
    /// `None` if the numbers do not make a piece.
    pub fn checked(outline: Vec<Point>, corners: [Point; 4], squareness: f32) -> Option<Self> {
        is_plausible(&outline, &corners).then_some(Self { outline, corners, squareness })
    }
}

/// A point of the ring that may be a corner.
struct Peak {
    index: usize,
    tip: Point,
    /// Directions in which the outline leaves the tip, backwards and forwards.
    arms: [Point; 2],
    /// In nats; 0 is a perfect corner.
    merit: f32,
}

/// `ring` is clockwise in equal steps. `cornerness` has the tracer's opinion of each point, from 0
/// to 1.
pub fn upright(ring: &[Point], cornerness: Option<&[f32]>) -> Option<Upright> {
    let area = polyline::area(ring);
    let peaks = peaks(ring, area.sqrt(), cornerness);
    // The peaks' own merits bound that of the four, so most ways need no closer look.
    let ways =
        quadruples(peaks.len()).map(|[a, b, c, d]| [&peaks[a], &peaks[b], &peaks[c], &peaks[d]]);
    let bound = |four: &[&Peak; 4]| four.iter().map(|peak| peak.merit).sum::<f32>();
    let mut chosen = best_by(ways.clone(), bound)?;
    let mut merit = merit_of(chosen, area);
    for four in ways {
        if bound(&four) > merit && merit_of(four, area) > merit {
            (merit, chosen) = (merit_of(four, area), four);
        }
    }
    let side = |i: usize| {
        let (from, to) = (chosen[i].index, chosen[(i + 1) % 4].index);
        let steps = (to + ring.len() - from) % ring.len();
        let mut path: Vec<Point> =
            (0..=steps).map(|step| ring[(from + step) % ring.len()]).collect();
        (path[0], path[steps]) =
            (nearest_on_ring(ring, chosen[i]), nearest_on_ring(ring, chosen[(i + 1) % 4]));
        polyline::resampled(&path, SIDE_STEPS)
    };
    Upright::checked(
        (0..4).flat_map(side).collect(),
        chosen.map(|peak| peak.tip),
        (merit / SQUARENESS_NATS).exp(),
    )
}

fn quadruples(count: usize) -> impl Iterator<Item = [usize; 4]> + Clone {
    (0..count).flat_map(move |d| {
        (0..d).flat_map(move |c| (0..c).flat_map(move |b| (0..b).map(move |a| [a, b, c, d])))
    })
}

/// Heavy-tailed, so that one odd measure cannot veto the rest.
fn loss(deviation: f32, usual: f32) -> f32 {
    (deviation / usual).powi(2).ln_1p()
}

fn peaks(ring: &[Point], size: f32, cornerness: Option<&[f32]>) -> Vec<Peak> {
    let count = ring.len();
    let step = polyline::length(ring) / count as f32;
    let at = |index: usize, offset: isize| {
        ring[(index as isize + offset).rem_euclid(count as isize) as usize]
    };
    let reach = ((CORNER_REACH * size / step).round() as isize).max(2);
    let bend: Vec<f32> = (0..count)
        .map(|i| polyline::angle(ring[i] - at(i, -reach), at(i, reach) - ring[i]))
        .collect();
    let strength: Vec<f32> =
        (0..count).map(|i| bend[i] + cornerness.map_or(0.0, |seen| SEEN_BEND * seen[i])).collect();
    let is_peak = |&i: &usize| {
        let beats = |offset: usize| {
            strength[i] > strength[(i + offset) % count]
                && strength[i] >= strength[(i + count - offset) % count]
        };
        strength[i] > LEAST_BEND && (1..=reach as usize % count).all(beats)
    };
    let peak = |index: usize| {
        let arm = |sign: isize| {
            let points: Vec<Point> =
                ((reach + 1) / 2..=2 * reach).map(|step| at(index, sign * step)).collect();
            let (near, far) = (&points[..points.len() / 2], &points[points.len().div_ceil(2)..]);
            (polyline::mean(&points), (polyline::mean(far) - polyline::mean(near)).normalized())
        };
        let ((back, backwards), (front, forwards)) = (arm(-1), arm(1));
        let crossing =
            back + backwards * ((front - back).cross(forwards) / backwards.cross(forwards));
        let tip = if (crossing - ring[index]).length() < CORNER_REACH * size {
            crossing
        } else {
            ring[index]
        };
        let shape = -loss((FULL_BEND - bend[index]).max(0.0), USUAL_BLUNTNESS)
            - TAB_HEAD_NATS * locks::tab_head(ring, index);
        let merit = cornerness.map_or(shape, |seen| {
            SHAPE_WEIGHT * shape
                + SEEN_WEIGHT * (seen[index] + LEAST_SEEN).min(FULLY_SEEN).ln()
                + FULLY_SEEN_NATS
        });
        Peak { index, tip, arms: [backwards, forwards], merit }
    };
    let mut peaks: Vec<Peak> = (0..count).filter(is_peak).map(peak).collect();
    peaks.sort_by(|a, b| b.merit.total_cmp(&a.merit));
    peaks.truncate(MOST_CANDIDATES);
    let fourth = peaks.get(3).map_or(f32::MIN, |peak| peak.merit);
    peaks.retain(|peak| peak.merit > fourth - OUTCLASSED);
    peaks.sort_by_key(|peak| peak.index);
    peaks
}

/// How much four peaks look like the corners of a piece of this area.
fn merit_of(peaks: [&Peak; 4], area: f32) -> f32 {
    let tips = peaks.map(|peak| peak.tip);
    let edges: [Point; 4] = std::array::from_fn(|i| tips[(i + 1) % 4] - tips[i]);
    let corner = |i: usize| {
        let (incoming, outgoing) = (edges[(i + 3) % 4], edges[i]);
        let [backwards, forwards] = peaks[i].arms;
        let astray = loss(polyline::angle(backwards, incoming * -1.0), USUAL_STRAY)
            + loss(polyline::angle(forwards, outgoing), USUAL_STRAY);
        peaks[i].merit
            - loss(polyline::angle(incoming, outgoing) - FRAC_PI_2, USUAL_SKEW)
            - 0.5 * astray
    };
    let filled = (polyline::area(&tips).max(1e-3) / area).ln();
    let stretch =
        ((edges[0].length() + edges[2].length()) / (edges[1].length() + edges[3].length())).ln();
    (0..4).map(corner).sum::<f32>() - 2.0 * loss(filled, USUAL_FILL) - loss(stretch, USUAL_STRETCH)
}

/// Where the ring passes closest to a peak's tip, between the points either side of the peak.
fn nearest_on_ring(ring: &[Point], peak: &Peak) -> Point {
    let here = ring[peak.index];
    let towards = |offset: usize| {
        let along = ring[(peak.index + offset) % ring.len()] - here;
        here + along
            * ((peak.tip - here).dot(along) / along.dot(along).max(1e-9)).clamp(0.0, SHORT_OF_NEXT)
    };
    let (before, after) = (towards(ring.len() - 1), towards(1));
    if (before - peak.tip).length() < (after - peak.tip).length() { before } else { after }
}
