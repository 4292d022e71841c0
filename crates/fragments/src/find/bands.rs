//! Removes straight bands along the picture's sides: a scanner's dark edge, its lid beyond a
//! backing sheet, or the floor beyond a table. A band would join every fragment that touches it.

use super::regions::Mask;

/// A band reaches at most this share of the way across the picture.
const DEEPEST: f32 = 0.25;
/// In pixels: how far a band's edge may stray from a straight line.
const WOBBLE: f32 = 1.5;
/// The shares of a side along which the band's edge must be seen, and over which it must stretch.
/// Strips may hide most of it.
const LEAST_SEEN: f32 = 0.12;
const LEAST_STRETCH: f32 = 0.45;
/// The line is sought through pairs of this many places along the side.
const ANCHORS: usize = 24;

/// Clears the bands, and leaves what lies on them cut off at their edges.
pub fn clear(mask: &mut Mask) {
    let (width, height) = (mask.width, mask.height);
    let index = |side: usize, along: usize, depth: usize| match side {
        0 => depth * width + along,
        1 => (height - 1 - depth) * width + along,
        2 => along * width + depth,
        _ => along * width + width - 1 - depth,
    };
    let lines = [0, 1, 2, 3].map(|side| {
        let (length, across) = if side < 2 { (width, height) } else { (height, width) };
        let deepest = (across as f32 * DEEPEST) as usize;
        // A band's own stripes may pass through the ground's colour, but not for long.
        let is_ground =
            |along, depth| (depth..depth + 3).all(|d| !mask.pixels[index(side, along, d)]);
        let depths = (0..length).filter_map(|along| {
            let depth = (0..deepest).find(|&depth| is_ground(along, depth))?;
            Some((along as f32, depth as f32))
        });
        (length, deepest, edge(&depths.collect::<Vec<_>>(), length as f32))
    });
    for (side, (length, deepest, line)) in lines.into_iter().enumerate() {
        let Some((start, slope)) = line else { continue };
        for along in 0..length {
            let depth = (start + slope * along as f32 + WOBBLE + 1.0) as usize;
            (0..depth.min(deepest)).for_each(|d| mask.pixels[index(side, along, d)] = false);
        }
    }
}

/// The depth at the side's start and the slope of the line before which there is no ground.
/// `depths` has the places along the side, each with how far in the ground starts there.
fn edge(depths: &[(f32, f32)], length: f32) -> Option<(f32, f32)> {
    let covered: Vec<_> = depths.iter().filter(|&&(_, depth)| depth > 0.0).collect();
    let anchors: Vec<_> = covered.iter().step_by(covered.len().div_ceil(ANCHORS).max(1)).collect();
    let mut best = (LEAST_SEEN * length, None);
    for (index, from) in anchors.iter().enumerate() {
        for to in anchors[index..].iter().filter(|to| to.0 - from.0 > LEAST_STRETCH * length) {
            let slope = (to.1 - from.1) / (to.0 - from.0);
            let start = from.1 - slope * from.0;
            let votes = depths.iter().map(|&(along, depth)| {
                let line = start + slope * along;
                let is_on_line = depth > 0.0 && (depth - line).abs() <= WOBBLE;
                if depth < line - WOBBLE { -4.0 } else { f32::from(is_on_line) }
            });
            let votes: f32 = votes.sum();
            if votes > best.0 {
                best = (votes, Some((start, slope)));
            }
        }
    }
    best.1
}
