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
const MOST_SAMPLES: usize = 6;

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
        let inside: Vec<u64> = (0..=2 * REACH).map(|row| inside_on(&inner, row as f32)).collect();
        let samples = (step.length().ceil() as usize).clamp(1, MOST_SAMPLES);
        let colour = |col: usize, row: usize| {
            let mut sum = [0; 3];
            for sample in 0..samples * samples {
                let [x, y] = [(col, sample % samples), (row, sample / samples)]
                    .map(|(dot, part)| dot as f32 + (part as f32 + 0.5) / samples as f32);
                let at = centre + step * (x - middle.x) + step.perpendicular() * (y - middle.y);
                let [x, y] = [(at.x, image.width()), (at.y, image.height())]
                    .map(|(at, length)| (at as u32).min(length.saturating_sub(1)));
                let pixel = image.get_pixel_checked(x, y).map_or([0; 3], |pixel| pixel.0);
                (0..3).for_each(|channel| sum[channel] += usize::from(pixel[channel]));
            }
            sum.map(|sum| ((sum + samples * samples / 2) / (samples * samples)) as u8)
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
            (Point::new(from_centre(col), from_centre(row)), [red, green, blue].map(f32::from))
        })
    }

    /// Whether every dot is on the grid.
    pub fn is_plausible(&self) -> bool {
        self.0.len() <= 4 * REACH * REACH
            && self.0.iter().all(|dot| usize::from(dot[0].max(dot[1])) < 2 * REACH)
    }
}

/// Bit `x` is set if the point `(x, y)` is inside the polygon.
fn inside_on(ring: &[Point], y: f32) -> u64 {
    let crossing = polygon::edges(ring).filter(|(from, to)| (from.y > y) != (to.y > y));
    crossing.fold(0, |bits, (from, to)| {
        let x = from.x + (y - from.y) * (to.x - from.x) / (to.y - from.y);
        bits ^ (u64::MAX << (x.ceil() as u32).min(u64::BITS - 1))
    })
}
