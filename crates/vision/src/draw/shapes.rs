//! Strokes and fills, rasterised by `tiny-skia`. Widths and radii are in pixels.

use image::RgbImage;
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Path, PathBuilder, Stroke, Transform};

use super::paint::Paint;
use crate::point::Point;

/// A straight stroke with round ends.
pub fn line(image: &mut RgbImage, from: Point, to: Point, width: f32, paint: impl Into<Paint>) {
    polyline(image, &[from, to], width, paint);
}

/// A stroke through the points, left open.
pub fn polyline(image: &mut RgbImage, points: &[Point], width: f32, paint: impl Into<Paint>) {
    stroke(image, through(points).finish(), width, paint.into());
}

/// The outline of a closed polygon.
pub fn polygon(image: &mut RgbImage, points: &[Point], width: f32, paint: impl Into<Paint>) {
    let mut path = through(points);
    path.close();
    stroke(image, path.finish(), width, paint.into());
}

/// A filled circle.
pub fn disc(image: &mut RgbImage, centre: Point, radius: f32, paint: impl Into<Paint>) {
    fill_polygon(image, &rim(centre, radius), paint);
}

/// The outline of a circle.
pub fn circle(
    image: &mut RgbImage,
    centre: Point,
    radius: f32,
    width: f32,
    paint: impl Into<Paint>,
) {
    polygon(image, &rim(centre, radius), width, paint);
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
    fill(image, through(points).finish(), FillRule::EvenOdd, paint.into());
}

/// A circle's corners. `tiny-skia` would flatten its own circles to a tenth of a pixel inside.
fn rim(centre: Point, radius: f32) -> [Point; 96] {
    let step = std::f32::consts::TAU / 96.0;
    std::array::from_fn(|corner| centre + Point::from_angle(corner as f32 * step) * radius)
}

fn through(points: &[Point]) -> PathBuilder {
    let mut path = PathBuilder::new();
    if let [first, rest @ ..] = points {
        path.move_to(first.x, first.y);
        rest.iter().for_each(|point| path.line_to(point.x, point.y));
    }
    path
}

fn stroke(image: &mut RgbImage, path: Option<Path>, width: f32, paint: Paint) {
    let pen =
        Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
    fill(image, path.and_then(|path| path.stroke(&pen, 1.0)), FillRule::Winding, paint);
}

/// `tiny-skia` paints only RGBA, so it gives the coverage of the path's bounding box instead.
fn fill(image: &mut RgbImage, path: Option<Path>, rule: FillRule, paint: Paint) {
    let Some(path) = path else { return };
    let bounds = path.bounds();
    let span = |from: f32, to: f32, limit: u32| from as u32..(to.ceil() as u32).min(limit);
    let columns = span(bounds.left(), bounds.right(), image.width());
    let rows = span(bounds.top(), bounds.bottom(), image.height());
    let Some(mut mask) = Mask::new(columns.len() as u32, rows.len() as u32) else { return };
    let mask_from_image = Transform::from_translate(-(columns.start as f32), -(rows.start as f32));
    mask.fill_path(&path, rule, true, mask_from_image);
    for (y, row) in rows.zip(mask.data().chunks(columns.len())) {
        for (x, &coverage) in columns.clone().zip(row).filter(|(_, coverage)| **coverage > 0) {
            paint.blend(&mut image[(x, y)], f32::from(coverage) / 255.0);
        }
    }
}
