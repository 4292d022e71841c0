//! The locks and the straight runs along the edge of each blob of a mask, its holes included.

use std::collections::BTreeMap;
use std::f32::consts::PI;
use std::ops::Range;

use unpuzzle_vision::Point;
use unpuzzle_vision::stats::median;

use super::mask::Mask;
use crate::cut::contour;
use crate::cut::raster::Raster;
use crate::piece::polyline;

/// A ring with fewer points, each about a pixel of the mask, is a speck.
const SHORTEST_RING: usize = 32;
/// The direction of the edge is taken over this many points either way.
const TANGENT_REACH: usize = 2;
/// The edge has changed the way it bends once it has turned back this far, in radians.
const TURNED_BACK: f32 = 0.45;
/// How far the edge turns from one side of a lock's neck to the other, in radians: from a little
/// less than a half circle to most of a whole one.
const LOCK_TURN: Range<f32> = 2.3..5.9;
/// 4π area / perimeter², which is 1 for a disc and 0.75 for half of one.
const LEAST_ROUNDNESS: f32 = 0.72;
/// The widths, in the mask's pixels, of heads that are large enough to trust and small enough not
/// to be broken up by the roughness of the edge.
pub const HEADS: Range<f32> = 4.0..26.0;
/// Locks of one puzzle are within these shares of their usual width.
const USUAL_HEADS: Range<f32> = 0.62..1.6;
/// A run is straight if it is this share as long as the way along it.
const STRAIGHTNESS: f32 = 0.96;

/// A tab or a blank. Lengths are in photo pixels.
#[derive(Clone, Copy)]
pub struct Lock {
    /// The middle of its neck.
    pub neck: Point,
    /// The middle of its head.
    pub head: Point,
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

/// A connected part of a mask that has two locks or more.
pub struct Blob {
    pub label: u32,
    pub locks: Vec<Lock>,
    pub runs: Vec<Run>,
    /// The usual width of its locks.
    pub head: f32,
    /// Every point of its edge.
    pub edge: Vec<Point>,
}

/// The blobs of a mask, and the label of each pixel.
pub fn blobs(mask: &Mask) -> (Vec<Blob>, Raster<u32>) {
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
    (rings.into_iter().filter_map(|(label, rings)| blob(mask, label, rings)).collect(), labels)
}

fn blob(mask: &Mask, label: u32, rings: Vec<Vec<Point>>) -> Option<Blob> {
    let is_seen =
        |lock: &Lock| HEADS.contains(&(lock.width / mask.step)) && mask.shows(lock.head, 2.0);
    let mut found: Vec<_> = rings.iter().map(|ring| locks_of(ring)).collect();
    found.iter_mut().for_each(|locks| locks.retain(|(lock, _)| is_seen(lock)));
    let head = median(found.iter().flatten().map(|(lock, _)| lock.width));
    let (mut locks, mut runs) = (Vec::new(), Vec::new());
    for (ring, mut found) in rings.iter().zip(found) {
        found.retain(|(lock, _)| USUAL_HEADS.contains(&(lock.width / head)));
        let straight = runs_of(ring, &found, (head / mask.step) as usize);
        runs.extend(straight.into_iter().filter(|run| mask.shows(run.at, 1.5)));
        locks.extend(found.into_iter().map(|(lock, _)| lock));
    }
    (locks.len() >= 2).then(|| Blob { label, locks, runs, head, edge: rings.concat() })
}

/// The locks of a ring in equal steps with the card on its right, each with its stretch of the
/// ring, which may run past the end. A corner between two blanks can pass for one, but points
/// along a diagonal.
pub fn locks_of(ring: &[Point]) -> Vec<(Lock, Range<usize>)> {
    let count = ring.len();
    let tangents = polyline::ring_normals(ring, TANGENT_REACH.min(count));
    // Twice round, so that no lock is cut in two, and the first reversal is a true one.
    let mut headings = vec![0.0];
    for index in 1..2 * count {
        let turn = polyline::angle(tangents[(index - 1) % count], tangents[index % count]);
        headings.push(headings[index - 1] + if turn.is_finite() { turn } else { 0.0 });
    }
    let lock = |pair: &[usize]| {
        let (start, end) = (pair[0], pair[1]);
        let turn = headings[end] - headings[start];
        if !(count / 2..count / 2 + count).contains(&start) || !LOCK_TURN.contains(&turn.abs()) {
            return None;
        }
        // Where the neck's walls run straight, the reversal may be anywhere along them.
        let is_bent = |index: usize, from: usize| (headings[index] - headings[from]).abs() > 0.15;
        let start = (start..end).find(|&index| is_bent(index, start))? - 1;
        let end = (start..end).rfind(|&index| is_bent(index, end))? + 1;
        let arc: Vec<Point> = (start..=end).map(|index| ring[index % count]).collect();
        let (area, chord) = (polyline::area(&arc).abs(), ring[end % count] - arc[0]);
        let roundness = 4.0 * PI * area / (polyline::length(&arc) + chord.length()).powi(2);
        let neck = arc[0] + chord / 2.0;
        let lock = Lock {
            neck,
            head: polyline::mean(&arc),
            outward: polyline::outward(chord),
            width: 2.0 * (area / PI).sqrt(),
        };
        (roundness > LEAST_ROUNDNESS).then_some((lock, start..end))
    };
    reversals(&headings).windows(2).filter_map(lock).collect()
}

/// The indices of the peaks and troughs that stand out by [`TURNED_BACK`].
fn reversals(headings: &[f32]) -> Vec<usize> {
    let (mut found, mut extreme, mut sense) = (Vec::new(), 0, 1.0);
    for (index, heading) in headings.iter().enumerate() {
        let onward = (heading - headings[extreme]) * sense;
        if onward < -TURNED_BACK {
            found.push(extreme);
            sense = -sense;
        }
        if !(-TURNED_BACK..=0.0).contains(&onward) {
            extreme = index;
        }
    }
    found
}

/// `head` is a lock's width in steps of the ring.
fn runs_of(ring: &[Point], locks: &[(Lock, Range<usize>)], head: usize) -> Vec<Run> {
    let (count, reach) = (ring.len(), (head / 3).max(2));
    let mut in_lock = vec![false; count];
    for (_, stretch) in locks {
        (stretch.start..stretch.end + 2 * reach)
            .for_each(|index| in_lock[(index + count - reach % count) % count] = true);
    }
    let run = |index: usize| {
        let path: Vec<Point> =
            (0..=2 * reach).map(|step| ring[(index + count + step - reach % count) % count]).collect();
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
