//! Parts a region where it is pinched: where two fragments touch at a corner, or where a hair or a
//! scanner's streak runs into one.

use unpuzzle_pieces::polyline::area;
use unpuzzle_vision::Point;

/// A neck is narrower than this share of the region's thickness. That of a jigsaw's knob is about
/// three times as wide.
const WIDEST: f32 = 0.2;
/// The outline beyond a neck is this many times as long as the neck is wide. That spares the tip of
/// a fragment, down to an angle of 7 degrees.
const LEAST_BEYOND: f32 = 16.0;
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
    let stride = count.div_ceil(POINTS);
    // Twice the area that is swept from the first point up to each.
    let mut swept = vec![0.0];
    for pair in ring.windows(2) {
        swept.push(swept[swept.len() - 1] + (pair[0] - ring[0]).cross(pair[1] - ring[0]));
    }
    let mut best = (0.0, None);
    for from in (0..count).step_by(stride) {
        for to in (from + stride..count).step_by(stride) {
            let squared = (ring[to] - ring[from]).length_squared();
            if squared > widest * widest {
                continue;
            }
            let (width, beyond) = (squared.sqrt(), (to - from).min(count + from - to) as f32);
            let part = swept[to] - swept[from] + (ring[to] - ring[0]).cross(ring[from] - ring[0]);
            // Across a gap, and not through paper, one part would have a negative area.
            let is_through_paper = part > 0.0 && part < swept[count - 1];
            let merit = beyond - LEAST_BEYOND / 2.0 * width;
            if is_through_paper && beyond > LEAST_BEYOND * (width + 1.0) && merit > best.0 {
                best = (merit, Some((from, to)));
            }
        }
    }
    best.1
}
