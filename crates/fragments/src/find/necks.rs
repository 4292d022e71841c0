//! Parts a region where it is pinched: where two fragments touch at a corner or along a short
//! stretch, or where a hair or a scanner's streak runs into one.

use unpuzzle_pieces::polyline::area;
use unpuzzle_vision::Point;
use unpuzzle_vision::stats::best_by;

/// A neck is narrower than this share of the region's thickness. That of a jigsaw's knob is about
/// three times as wide.
const WIDEST: f32 = 0.2;
/// The outline beyond a neck is this many times as long as the neck is wide. That spares the tip of
/// a fragment, down to an angle of 7 degrees.
const LEAST_BEYOND: f32 = 16.0;
/// Two fragments that lie against each other leave a sharp notch at each end of their contact: the
/// outline turns by this many radians within this many pixels. A jigsaw's socket is rounder.
const NOTCH_TURN: f32 = 1.2;
const NOTCH_REACH: usize = 4;
/// A contact is shorter than this share of the thinner part's thickness.
const CONTACT: f32 = 0.8;
/// That part has at least this share of the region's thickness, which a knob has not.
const LEAST_PART: f32 = 0.55;
/// Necks are sought between at most this many points of a ring.
const POINTS: usize = 500;
/// A region that is pinched more often is no paper.
const MOST_PARTS: usize = 64;

/// Twice the area over the perimeter: the width of a strip, or the radius of a disc.
pub fn thickness(ring: &[Point]) -> f32 {
    2.0 * area(ring) / ring.len() as f32
}

/// The parts of a clockwise ring whose points are about a pixel apart.
pub fn parted(ring: Vec<Point>) -> Vec<Vec<Point>> {
    let (mut parts, mut pending) = (Vec::new(), vec![ring]);
    while let Some(ring) = pending.pop() {
        match (parts.len() + pending.len() < MOST_PARTS).then(|| neck(&ring)).flatten() {
            Some((from, to)) => pending.extend([
                closed(ring[from..=to].to_vec()),
                closed([&ring[to..], &ring[..=from]].concat()),
            ]),
            None => parts.push(ring),
        }
    }
    parts
}

fn closed(mut path: Vec<Point>) -> Vec<Point> {
    let (first, last) = (path[0], path[path.len() - 1]);
    let steps = last.distance(first) as usize;
    path.extend((1..steps).map(|step| last.lerp(first, step as f32 / steps as f32)));
    path
}

/// The two points, by index, between which the ring is best parted.
fn neck(ring: &[Point]) -> Option<(usize, usize)> {
    let (count, widest) = (ring.len(), WIDEST * thickness(ring));
    let is_notch = |index: usize| {
        let [before, after] =
            [count - NOTCH_REACH, NOTCH_REACH].map(|by| ring[(index + by) % count]);
        let (into, out) = (ring[index] - before, after - ring[index]);
        into.cross(out).atan2(into.dot(out)) < -NOTCH_TURN
    };
    if count <= 2 * NOTCH_REACH {
        return None;
    }
    let notches: Vec<usize> = (0..count).filter(|&index| is_notch(index)).collect();
    let notches: Vec<_> = notches.iter().step_by(notches.len().div_ceil(POINTS).max(1)).collect();
    let stride = count.div_ceil(POINTS);
    // Twice the area that is swept from the first point up to each.
    let mut swept = vec![0.0];
    for pair in ring.windows(2) {
        swept.push(swept[swept.len() - 1] + (pair[0] - ring[0]).cross(pair[1] - ring[0]));
    }
    let part_between = |from: usize, to: usize| {
        swept[to] - swept[from] + (ring[to] - ring[0]).cross(ring[from] - ring[0])
    };
    let mut best = (0.0, None);
    for from in (0..count).step_by(stride) {
        for to in (from + stride..count).step_by(stride) {
            let squared = (ring[to] - ring[from]).length_squared();
            if squared > widest * widest {
                continue;
            }
            let (width, beyond) = (squared.sqrt(), (to - from).min(count + from - to) as f32);
            let part = part_between(from, to);
            // Across a gap, and not through paper, one part would have a negative area.
            let is_through_paper = part > 0.0 && part < swept[count - 1];
            let merit = beyond - LEAST_BEYOND / 2.0 * width;
            if is_through_paper && beyond > LEAST_BEYOND * (width + 1.0) && merit > best.0 {
                best = (merit, Some((from, to)));
            }
        }
    }
    let contacts = notches
        .iter()
        .enumerate()
        .flat_map(|(index, &&from)| notches[index + 1..].iter().map(move |&&to| (from, to)));
    let narrowness = |&(from, to): &(usize, usize)| {
        let (part, width) = (part_between(from, to), ring[to].distance(ring[from]));
        let thicknesses = [(part, to - from), (swept[count - 1] - part, count + from - to)]
            .map(|(twice_area, length)| twice_area / (length as f32 + width));
        let thinner = thicknesses[0].min(thicknesses[1]);
        let is_of_fragments = thinner > LEAST_PART * widest / WIDEST;
        if is_of_fragments { thinner / (width + 1.0) } else { 0.0 }
    };
    best.1.or_else(|| best_by(contacts, narrowness).filter(|it| narrowness(it) > 1.0 / CONTACT))
}
