//! Strokes and fills. Widths and radii are in pixels.

use image::RgbImage;

use super::{Paint, columns, rows};
use crate::Point;
use crate::polygon::{bounds, crossings, distance_to_segment, edges};

/// A straight stroke with round ends.
pub fn line(image: &mut RgbImage, from: Point, to: Point, width: f32, paint: impl Into<Paint>) {
    if !from.is_finite() || !to.is_finite() {
        return;
    }
    let (paint, reach) = (paint.into(), width / 2.0 + 0.5);
    for y in rows(image, from.y.min(to.y) - reach, from.y.max(to.y) + reach) {
        let middle = y as f32 + 0.5;
        let (left, right) = stretch_between(from, to, middle - reach, middle + reach);
        for x in columns(image, left - reach, right + reach) {
            let distance = distance_to_segment(Point::new(x as f32 + 0.5, middle), from, to);
            paint.blend(&mut image[(x, y)], reach - distance);
        }
    }
}

/// The least and greatest x of the part of a segment between two heights.
fn stretch_between(from: Point, to: Point, top: f32, bottom: f32) -> (f32, f32) {
    let x_at = |y: f32| from.lerp(to, ((y - from.y) / (to.y - from.y)).clamp(0.0, 1.0)).x;
    let (a, b) = if from.y == to.y { (from.x, to.x) } else { (x_at(top), x_at(bottom)) };
    (a.min(b), a.max(b))
}

/// A stroke through the points, left open.
pub fn polyline(image: &mut RgbImage, points: &[Point], width: f32, paint: impl Into<Paint>) {
    let paint = paint.into();
    for pair in points.windows(2) {
        line(image, pair[0], pair[1], width, paint);
    }
}

/// The outline of a closed polygon.
pub fn polygon(image: &mut RgbImage, points: &[Point], width: f32, paint: impl Into<Paint>) {
    let paint = paint.into();
    for (from, to) in edges(points) {
        line(image, from, to, width, paint);
    }
}

/// A filled circle.
pub fn disc(image: &mut RgbImage, centre: Point, radius: f32, paint: impl Into<Paint>) {
    line(image, centre, centre, 2.0 * radius, paint);
}

/// The outline of a circle.
pub fn circle(
    image: &mut RgbImage,
    centre: Point,
    radius: f32,
    width: f32,
    paint: impl Into<Paint>,
) {
    let (paint, reach) = (paint.into(), width / 2.0 + 0.5);
    let outer = radius + reach;
    for y in rows(image, centre.y - outer, centre.y + outer) {
        for x in columns(image, centre.x - outer, centre.x + outer) {
            let distance = Point::new(x as f32 + 0.5, y as f32 + 0.5).distance(centre);
            paint.blend(&mut image[(x, y)], reach - (distance - radius).abs());
        }
    }
}

/// A filled upright rectangle.
pub fn rectangle(
    image: &mut RgbImage,
    top_left: Point,
    bottom_right: Point,
    paint: impl Into<Paint>,
) {
    let (top_right, bottom_left) =
        (Point::new(bottom_right.x, top_left.y), Point::new(top_left.x, bottom_right.y));
    fill_polygon(image, &[top_left, top_right, bottom_right, bottom_left], paint);
}

/// A filled polygon, by the even-odd rule.
pub fn fill_polygon(image: &mut RgbImage, points: &[Point], paint: impl Into<Paint>) {
    const SCANS_PER_ROW: u8 = 4;
    let (paint, (low, high)) = (paint.into(), bounds(points));
    let span = columns(image, low.x, high.x);
    let mut coverage = vec![0.0f32; span.len()];
    let mut cuts = Vec::new();
    for y in rows(image, low.y, high.y) {
        coverage.fill(0.0);
        for scan in 0..SCANS_PER_ROW {
            cuts.clear();
            cuts.extend(crossings(
                points,
                y as f32 + (f32::from(scan) + 0.5) / f32::from(SCANS_PER_ROW),
            ));
            cuts.sort_by(f32::total_cmp);
            for [enter, leave] in cuts.as_chunks().0 {
                cover(&mut coverage, enter - span.start as f32, leave - span.start as f32);
            }
        }
        for (x, covered) in span.clone().zip(&coverage) {
            paint.blend(&mut image[(x, y)], covered / f32::from(SCANS_PER_ROW));
        }
    }
}

/// Adds to each pixel the share of it that lies between `from` and `to`.
fn cover(coverage: &mut [f32], from: f32, to: f32) {
    for (x, covered) in coverage.iter_mut().enumerate().take(to.ceil() as usize).skip(from as usize)
    {
        *covered += to.min(x as f32 + 1.0) - from.max(x as f32);
    }
}
