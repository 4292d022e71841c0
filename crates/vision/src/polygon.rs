//! Measures of closed polygons. The last point joins the first.

use crate::point::Point;

/// Each edge as its two ends, the closing edge last.
pub fn edges(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// The area: positive when the points run clockwise on screen.
pub fn signed_area(polygon: &[Point]) -> f32 {
    // Measured from a vertex, since products of large coordinates would lose the digits that
    // matter.
    let Some(&origin) = polygon.first() else { return 0.0 };
    edges(polygon).map(|(a, b)| (a - origin).cross(b - origin)).sum::<f32>() / 2.0
}

/// The area, whichever way the points run.
pub fn area(polygon: &[Point]) -> f32 {
    signed_area(polygon).abs()
}

/// The top left and bottom right of the smallest upright box around the points. Both are zero for
/// no points.
pub fn bounds(points: &[Point]) -> (Point, Point) {
    let first = points.first().copied().unwrap_or_default();
    points.iter().fold((first, first), |(low, high), p| {
        (Point::new(low.x.min(p.x), low.y.min(p.y)), Point::new(high.x.max(p.x), high.y.max(p.y)))
    })
}

/// Whether `point` is inside, by the even-odd rule.
pub fn contains(polygon: &[Point], point: Point) -> bool {
    crossings(polygon, point.y).filter(|&x| x > point.x).count() % 2 == 1
}

/// The x of every place where the outline crosses the horizontal line at `y`.
fn crossings(polygon: &[Point], y: f32) -> impl Iterator<Item = f32> + '_ {
    edges(polygon)
        .filter(move |(a, b)| (a.y > y) != (b.y > y))
        .map(move |(a, b)| a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))
}

/// The distance from `point` to the segment between `from` and `to`.
#[inline]
pub fn distance_to_segment(point: Point, from: Point, to: Point) -> f32 {
    let along = to - from;
    let fraction = (point - from).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
    point.distance(from.lerp(to, fraction.clamp(0.0, 1.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn far_rectangle() -> [Point; 4] {
        [[9000.0, 9000.0], [9004.0, 9000.0], [9004.0, 9002.0], [9000.0, 9002.0]].map(Point::from)
    }

    #[test]
    fn measures_a_small_rectangle_far_from_the_origin() {
        let rectangle = far_rectangle();
        assert_eq!(signed_area(&rectangle), 8.0);
        assert_eq!(bounds(&rectangle), (rectangle[0], rectangle[2]));
        assert!(contains(&rectangle, Point::new(9001.0, 9001.0)));
        assert!(!contains(&rectangle, Point::new(8999.0, 9001.0)));
    }
}
