//! Measuring and resampling paths and rings. A ring is a closed path whose first point is not
//! repeated.

use unpuzzle_vision::Point;
pub use unpuzzle_vision::polygon::{contains, signed_area as area};

/// In pixels: a smaller ring has no shape, and a larger fits in no photo.
const AREAS: std::ops::Range<f32> = 16.0..1e12;

/// The mean of the points.
pub fn mean(points: &[Point]) -> Point {
    points.iter().copied().sum::<Point>() / points.len() as f32
}

/// The length of an open path.
pub fn length(path: &[Point]) -> f32 {
    path.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum()
}

/// The outward direction where a clockwise ring runs along `tangent`.
#[inline]
pub fn outward(tangent: Point) -> Point {
    Point::new(tangent.y, -tangent.x).normalized()
}

/// The angle from `a` to `b`, positive clockwise on the screen.
#[inline]
pub fn angle(a: Point, b: Point) -> f32 {
    a.cross(b).atan2(a.dot(b))
}

/// `point` turned by the angle whose cosine and sine are `by`, and scaled by its length.
#[inline]
pub fn turned(point: Point, by: Point) -> Point {
    Point::new(point.x * by.x - point.y * by.y, point.x * by.y + point.y * by.x)
}

/// `steps` points at equal distances along `path`, from its start to one step short of its end.
pub fn resampled(path: &[Point], steps: usize) -> Vec<Point> {
    let step = length(path) / steps as f32;
    let mut points = Vec::with_capacity(steps);
    let mut travelled = 0.0;
    for pair in path.windows(2) {
        let span = (pair[1] - pair[0]).length();
        while points.len() < steps && step * (points.len() as f32) < travelled + span {
            points.push(
                pair[0] + (pair[1] - pair[0]) * ((step * points.len() as f32 - travelled) / span),
            );
        }
        travelled += span;
    }
    points.resize(steps, path[path.len() - 1]);
    points
}

/// The ring, clockwise and in equal steps; `None` if it encloses next to nothing.
pub fn clockwise_ring(ring: &[Point], steps: usize) -> Option<Vec<Point>> {
    let enclosed = area(ring);
    let mut path = [ring, ring.get(..1)?].concat();
    if enclosed < 0.0 {
        path.reverse();
    }
    (AREAS).contains(&enclosed.abs()).then(|| resampled(&path, steps))
}

/// The outward direction at each point of a clockwise ring, from the points `reach` steps either
/// way.
pub fn ring_normals(ring: &[Point], reach: usize) -> Vec<Point> {
    let count = ring.len();
    (0..count)
        .map(|i| outward(ring[(i + reach) % count] - ring[(i + count - reach) % count]))
        .collect()
}

/// Nearly the smallest circle around the points: its centre steps ever less far towards the
/// farthest one.
pub fn enclosing_circle(points: &[Point]) -> (Point, f32) {
    let farthest = |from: Point| {
        let (mut reach, mut offset) = (-1.0, from);
        for &point in points {
            if (point - from).length_squared() >= reach {
                (reach, offset) = ((point - from).length_squared(), point - from);
            }
        }
        offset
    };
    let centre = (8..60).fold(mean(points), |centre, step| centre + farthest(centre) / step as f32);
    (centre, farthest(centre).length())
}
