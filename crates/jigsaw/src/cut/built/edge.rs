//! The locks and the straight runs along the edge of each blob of a mask, its holes included.

use std::collections::BTreeMap;
use std::f32::consts::PI;
use std::ops::Range;

use unpuzzle_vision::Point;

use super::mask::Mask;
use crate::cut::contour;
use crate::cut::raster::Raster;
use crate::piece::polyline;

/// A ring with fewer points, each about a pixel of the mask, is a speck.
const SHORTEST_RING: usize = 32;
/// A lock is a bump between two shoulders in line. The way over it is this many times as long as
/// the way across; a half circle has 1.57, and its feet take a little off that.
const LEAST_DETOUR: f32 = 1.5;
/// Each shoulder is this share as long as the way over the bump.
const SHOULDER: f32 = 0.13;
/// The cosine of the most that a shoulder may be turned from the line across: 35 degrees.
const LEVEL: f32 = 0.82;
/// 4π area / perimeter², which is 1 for a disc. A lock with its feet has a half or so.
const LEAST_ROUNDNESS: f32 = 0.35;
/// What roundness counts for in a bump, beside the cosine of its worse shoulder.
const ROUND_WORTH: f32 = 0.25;
/// How well a blob's straight runs must agree on two directions at right angles, from 0 to 1.
const LEAST_SQUARE: f32 = 0.35;
/// The lengths of the way over a bump that are tried, in points of the ring: the least, the most,
/// and the ratio of one to the next.
const ARCS: (f32, f32, f32) = (11.0, 170.0, 1.1);
/// The widths, in the mask's pixels, of heads that are large enough to trust and small enough not
/// to be broken up by the roughness of the edge.
pub const HEADS: Range<f32> = 3.5..44.0;
/// Locks of one puzzle are within these shares of their usual width.
const USUAL_HEADS: Range<f32> = 0.55..1.7;
/// A run is straight if it is this share as long as the way along it.
const STRAIGHTNESS: f32 = 0.96;
/// A blob is slender if its edge spreads this many times as far along it as across: a rectangle of
/// about five to one, which is longer than any panorama.
const SLENDER: f32 = 3.0;
/// A row of border pieces has about six runs for each lock, and the mask may miss half the locks.
const RUNS_PER_LOCK: usize = 13;

/// A tab or a blank. Lengths are in photo pixels.
#[derive(Clone, Copy)]
pub struct Lock {
    /// The middle of its neck, on the line of its side.
    pub neck: Point,
    /// The way that its side faces: from the card towards the table.
    pub outward: Point,
    pub width: f32,
}

/// A short straight stretch. There is one for each lock's width of edge.
#[derive(Clone, Copy)]
pub struct Run {
    pub at: Point,
    pub outward: Point,
}

/// A connected part of a mask that has two locks or more, and an edge mostly at right angles.
pub struct Blob {
    pub label: u32,
    pub locks: Vec<Lock>,
    pub runs: Vec<Run>,
    /// The usual width of its locks.
    pub head: f32,
    /// Every point of its edge.
    pub edge: Vec<Point>,
}

/// The blobs of a mask, and the label of each pixel. No lock is wider than `widest` photo pixels.
pub fn blobs(mask: &Mask, widest: f32) -> (Vec<Blob>, Raster<u32>) {
    let labels = mask.blobs().0;
    let mut rings: BTreeMap<u32, Vec<Vec<Point>>> = BTreeMap::new();
    for (start, mut ring) in contour::all(&mask.share) {
        if ring.len() >= SHORTEST_RING {
            ring.push(ring[0]);
            let even = polyline::resampled(&ring, polyline::length(&ring) as usize + 1);
            let in_photo = even.into_iter().map(|point| point * mask.step).collect();
            rings.entry(labels.pixels[start]).or_default().push(in_photo);
        }
    }
    (
        rings.into_iter().filter_map(|(label, rings)| blob(mask, label, rings, widest)).collect(),
        labels,
    )
}

fn blob(mask: &Mask, label: u32, rings: Vec<Vec<Point>>, widest: f32) -> Option<Blob> {
    let is_seen =
        |lock: &Lock| HEADS.contains(&(lock.width / mask.step)) && mask.shows(lock.neck, 2.0);
    let mut found: Vec<_> = rings.iter().map(|ring| locks_of(ring, widest)).collect();
    found.iter_mut().for_each(|locks| locks.retain(|(lock, _)| is_seen(lock)));
    let head = usual_width(found.iter().flatten().map(|(lock, _)| lock.width).collect())?;
    let (mut locks, mut runs) = (Vec::new(), Vec::new());
    for (ring, mut found) in rings.iter().zip(found) {
        found.retain(|(lock, _)| USUAL_HEADS.contains(&(lock.width / head)));
        let straight = runs_of(ring, &found, (head / mask.step) as usize);
        runs.extend(straight.into_iter().filter(|run| mask.shows(run.at, 1.5)));
        locks.extend(found.into_iter().map(|(lock, _)| lock));
    }
    // Four times the angle is the same for all four directions.
    let votes: Point = runs.iter().map(|run| Point::from_angle(4.0 * run.outward.angle())).sum();
    let is_square = votes.length() > LEAST_SQUARE * (runs.len() + locks.len()) as f32;
    let blob = Blob { label, locks, runs, head, edge: rings.concat() };
    (blob.locks.len() >= 2 && is_square && !is_strip(&blob)).then_some(blob)
}

/// A long, thin area has a lock on nearly every piece, even along the border. A strip of paper has
/// only a few nicks.
fn is_strip(blob: &Blob) -> bool {
    let middle = polyline::mean(&blob.edge);
    let offsets = || blob.edge.iter().map(|&point| point - middle);
    // Twice the angle is the same for both ways along an axis.
    let lead = offsets().map(|offset| polyline::turned(offset, offset)).sum::<Point>().length();
    let both: f32 = offsets().map(Point::length_squared).sum();
    both + lead > SLENDER.powi(2) * (both - lead)
        && blob.runs.len() > RUNS_PER_LOCK * blob.locks.len()
}

/// The median, with each counting by its width: roughness makes many tiny bumps.
fn usual_width(mut widths: Vec<f32>) -> Option<f32> {
    widths.sort_by(f32::total_cmp);
    let mut left = widths.iter().sum::<f32>() / 2.0;
    widths.into_iter().find(|width| {
        left -= width;
        left <= 0.0
    })
}

/// The locks of a ring in equal steps with the card on its right, each with its stretch of the
/// ring, which may run past the end.
pub fn locks_of(ring: &[Point], widest: f32) -> Vec<(Lock, Range<usize>)> {
    let count = ring.len();
    let thrice = [ring; 3].concat();
    let step = polyline::length(ring) / count.saturating_sub(1) as f32;
    let lengths = std::iter::successors(Some(ARCS.0), |length| Some(length * ARCS.2));
    let mut bumps = Vec::new();
    for length in lengths.take_while(|&length| length < ARCS.1.min(count as f32 / 2.0)) {
        let starts = (count..2 * count).step_by(length as usize / 24 + 1);
        let (length, over) = (length as usize, length.floor() * step);
        let is_detour = |&start: &usize| {
            (thrice[start + length] - thrice[start]).length_squared()
                <= (over / LEAST_DETOUR).powi(2)
        };
        let arcs = starts.filter(is_detour).map(|start| start..start + length);
        bumps.extend(
            arcs.filter_map(|arc| Some((merit_of_bump(&thrice, &arc, over, widest)?, arc))),
        );
    }
    // The hollow under a lock's head is a bump too, and so is a whole piece that juts out. The one
    // stands askew, and the other is not round.
    bumps.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut taken = vec![false; count];
    bumps.retain(|(_, arc)| {
        let is_free = !arc.clone().any(|index| taken[index % count]);
        arc.clone().filter(|_| is_free).for_each(|index| taken[index % count] = true);
        is_free
    });
    bumps.into_iter().map(|(_, arc)| (lock_along(&thrice[arc.start..=arc.end]), arc)).collect()
}

/// `None` if the arc is no bump. `over` is its length.
fn merit_of_bump(path: &[Point], arc: &Range<usize>, over: f32, widest: f32) -> Option<f32> {
    let (start, end, length) = (arc.start, arc.end, arc.len() as f32);
    let chord = path[end] - path[start];
    let (shoulder, across) = (((length * SHOULDER) as usize).max(2), chord.normalized());
    let before = (path[start] - path[start - shoulder]).normalized().dot(across);
    let after = (path[end + shoulder] - path[end]).normalized().dot(across);
    let area = (before > LEVEL && after > LEVEL).then(|| polyline::area(&path[start..=end]))?;
    let roundness = 4.0 * PI * area.abs() / (over + chord.length()).powi(2);
    (roundness > LEAST_ROUNDNESS && width_of(area) < widest)
        .then_some(before.min(after) + ROUND_WORTH * roundness)
}

fn lock_along(arc: &[Point]) -> Lock {
    let outward = polyline::outward(arc[arc.len() - 1] - arc[0]);
    let height = |point: Point| (point - arc[0]).dot(outward);
    // Weighted by height, so that a longer foot on one side does not count.
    let weight: f32 = arc.iter().map(|&point| height(point).abs()).sum();
    let head: Point = arc.iter().map(|&point| point * (height(point).abs() / weight)).sum();
    Lock { neck: head - outward * height(head), outward, width: width_of(polyline::area(arc)) }
}

/// That of a disc.
fn width_of(area: f32) -> f32 {
    2.0 * (area.abs() / PI).sqrt()
}

/// `head` is a lock's width in steps of the ring.
fn runs_of(ring: &[Point], locks: &[(Lock, Range<usize>)], head: usize) -> Vec<Run> {
    let (count, reach) = (ring.len(), (head / 3).max(2));
    let mut in_lock = vec![false; count];
    for (_, stretch) in locks {
        stretch.clone().for_each(|index| in_lock[index % count] = true);
    }
    let run = |index: usize| {
        let path: Vec<Point> = (0..=2 * reach)
            .map(|step| ring[(index + count + step - reach % count) % count])
            .collect();
        let chord = path[2 * reach] - path[0];
        (!in_lock[index] && chord.length() > STRAIGHTNESS * polyline::length(&path))
            .then(|| Run { at: ring[index], outward: polyline::outward(chord) })
    };
    let mut next = 0;
    let spaced = |index: usize| {
        let found = (index >= next).then(|| run(index))??;
        next = index + head;
        Some(found)
    };
    (0..count).filter_map(spaced).collect()
}
