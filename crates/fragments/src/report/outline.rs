//! Outlines as they are shown.

use unpuzzle_vision::{Point, polygon};

/// In pixels: how far a shown outline may stray from the one that was found.
const TOLERANCE: f32 = 0.5;

/// The outline without the points that lie nearly in line with their neighbours.
pub fn simplified(outline: &[Point]) -> Vec<Point> {
    let mut kept = vec![outline[0]];
    // A stack of stretches, the one that comes next on top. Two, since a ring has no chord.
    let mut stretches = vec![(outline.len() / 2, outline.len()), (0, outline.len() / 2)];
    while let Some((from, to)) = stretches.pop() {
        let (start, end) = (outline[from], outline[to % outline.len()]);
        let stray = |index: usize| polygon::distance_to_segment(outline[index], start, end);
        match (from + 1..to).max_by(|&a, &b| stray(a).total_cmp(&stray(b))) {
            Some(far) if stray(far) > TOLERANCE => stretches.extend([(far, to), (from, far)]),
            _ => kept.push(end),
        }
    }
    kept.pop();
    if kept.len() < 3 { outline.to_vec() } else { kept }
}

/// The centre of its area.
pub fn centre_of(outline: &[Point]) -> Point {
    let (mut sum, mut area) = (Point::ZERO, 0.0);
    for (from, to) in polygon::edges(outline) {
        let (from, to) = (from - outline[0], to - outline[0]);
        sum += (from + to) * from.cross(to);
        area += from.cross(to);
    }
    if area == 0.0 { outline[0] } else { outline[0] + sum / (3.0 * area) }
}

#[cfg(test)]
mod tests {
    use unpuzzle_pieces::polyline;

    use super::*;

    #[test]
    fn a_finely_traced_rectangle_keeps_its_corners_and_centre() {
        let corners = [(10.0, 0.0), (50.0, 0.0), (50.0, 20.0), (10.0, 20.0)];
        let corners = corners.map(|(x, y)| Point::new(x, y));
        let traced = polyline::clockwise_ring(&corners, 120).unwrap();
        assert_eq!(simplified(&traced), corners);
        assert!(centre_of(&traced).distance(Point::new(30.0, 10.0)) < 0.01);
    }
}
