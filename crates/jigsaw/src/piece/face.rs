//! The print on a piece, as a small grid of dots: enough to find it on the box, or in another
//! photo.

use image::RgbImage;
use unpuzzle_vision::{Point, polygon};

use super::polyline;

/// Dots along a piece's side. A lid seldom shows a piece much more sharply.
pub const DOTS_PER_SIDE: f32 = 16.0;
/// Dots from the centre to the grid's edge: a whole side, which takes in the tabs.
const REACH: usize = 16;
/// How far dots keep from the outline, in piece sides: the cut rounds the print off.
const MARGIN: f32 = 0.015;
/// The most pixels that are read along a dot.
const MOST_SAMPLES: usize = 4;
/// Samples are placed in whole numbers, with this many to a pixel.
const GRAIN: f32 = 256.0;

/// The dots that lie wholly on a piece, each as column, row, red, green and blue. Rows run along
/// side 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Face(pub Vec<[u8; 5]>);

/// Along the rows of a face, and one piece side long, in the photo's pixels.
pub fn axis(corners: &[Point; 4]) -> Point {
    let [a, b, c, d] = *corners;
    let direction = (b - a + c - d) - (d - a + c - b).perpendicular();
    direction.normalized() * polyline::area(corners).abs().sqrt()
}

/// A step in the photo, as multiples of `axis` and of the axis turned a quarter.
pub fn along(axis: Point, step: Point) -> Point {
    Point::new(axis.dot(step), axis.cross(step)) / axis.length_squared()
}

impl Face {
    pub fn of(image: &RgbImage, outline: &[Point], corners: &[Point; 4]) -> Self {
        let (centre, axis) = (polyline::mean(corners), axis(corners));
        let (step, middle) = (axis / DOTS_PER_SIDE, Point::new(REACH as f32, REACH as f32));
        let inner: Vec<Point> = (outline.iter().zip(polyline::ring_normals(outline, 2)))
            .map(|(&point, out)| point - out * (MARGIN * axis.length()))
            .map(|point| along(step, point - centre) + middle)
            .collect();
        let inside = inside(&inner);
        let samples = (step.length().ceil() as usize).clamp(1, MOST_SAMPLES);
        let in_dot = |x: f32, y: f32| step * x + step.perpendicular() * y;
        let part = |index: usize| (index as f32 + 0.5) / samples as f32;
        let fixed = |point: Point| [(point.x * GRAIN) as i32, (point.y * GRAIN) as i32];
        let offsets: Vec<[i32; 2]> = (0..samples * samples)
            .map(|sample| fixed(in_dot(part(sample % samples), part(sample / samples))))
            .collect();
        let (pixels, [width, height]) = (image.as_chunks::<3>().0, [image.width(), image.height()]);
        let pixel =
            |at: i32, length: u32| (at / GRAIN as i32).min(length as i32 - 1).max(0) as usize;
        let colour = |col: usize, row: usize| {
            let [x, y] = fixed(centre + in_dot(col as f32 - middle.x, row as f32 - middle.y));
            let mut sum = [offsets.len() as u32 / 2; 3];
            for &[right, down] in &offsets {
                let (x, y) = (x.saturating_add(right), y.saturating_add(down));
                let at = pixel(y, height) * width as usize + pixel(x, width);
                let pixel = pixels.get(at).unwrap_or(&[0; 3]);
                (0..3).for_each(|channel| sum[channel] += u32::from(pixel[channel]));
            }
            let mean = |channel: usize| (sum[channel] / offsets.len() as u32) as u8;
            [mean(0), mean(1), mean(2)]
        };
        let mut dots = Vec::new();
        for row in 0..2 * REACH {
            let corners_inside = inside[row] & inside[row + 1];
            for col in (0..2 * REACH).filter(|col| (corners_inside >> col) & 3 == 3) {
                let [red, green, blue] = colour(col, row);
                dots.push([col as u8, row as u8, red, green, blue]);
            }
        }
        Self(dots)
    }

    /// Each dot's middle, in piece sides from the centre along the [`axis`], and its sRGB colour.
    pub fn dots(&self) -> impl Iterator<Item = (Point, [f32; 3])> + Clone {
        let from_centre = |index: u8| (f32::from(index) + 0.5 - REACH as f32) / DOTS_PER_SIDE;
        self.0.iter().map(move |&[col, row, red, green, blue]| {
            (
                Point::new(from_centre(col), from_centre(row)),
                [red.into(), green.into(), blue.into()],
            )
        })
    }

    /// Whether every dot is on the grid.
    pub fn is_plausible(&self) -> bool {
        self.0.len() <= 4 * REACH * REACH
            && self.0.iter().all(|dot| usize::from(dot[0].max(dot[1])) < 2 * REACH)
    }
}

/// Bit `x` of number `y` is set if the point `(x, y)` is inside the polygon.
fn inside(ring: &[Point]) -> [u64; 2 * REACH + 1] {
    let mut rows = [0; 2 * REACH + 1];
    for (from, to) in polygon::edges(ring) {
        let near = rows.iter_mut().enumerate().take((from.y.max(to.y) + 1.0) as usize);
        for (y, bits) in near.skip(from.y.min(to.y) as usize) {
            if (from.y > y as f32) != (to.y > y as f32) {
                let x = from.x + (y as f32 - from.y) * (to.x - from.x) / (to.y - from.y);
                *bits ^= u64::MAX << (x.ceil() as u32).min(u64::BITS - 1);
            }
        }
    }
    rows
}
