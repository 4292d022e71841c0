//! One piece's pixels, taken from its photo.

use image::imageops::crop_imm;
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::{Homography, Point, RgbImage, polygon, resize};

use super::scale::transformed;
use super::stencil::{Stencil, blend};
use crate::piece::Piece;

/// A seam's filling takes its colour from this far inside the outline, in piece sides.
const GROUT_DEPTH: f32 = 0.04;
/// The filling is this much as bright as the print beside it, so that the cut can still be seen.
const GROUT_LIGHT: f32 = 0.72;
/// The outermost rim is left out, in piece sides: there the photo blends piece and table.
const RIM: f32 = 0.006;
/// In pixels. Below this, outline points lie under a pixel apart.
const SMALL_SIDE: f32 = 40.0;

#[derive(Clone)]
pub(super) struct Cutout {
    pixels: RgbImage,
    cutout_from_photo: Homography,
    /// The piece's side in `pixels`.
    side: f32,
}

impl Cutout {
    /// The box around the piece, shrunk if need be until the piece's side is at most `side` pixels.
    pub fn new(photo: &RgbImage, piece: &Piece, side: f32) -> Self {
        let (low, high) = polygon::bounds(piece.outline());
        let span = |from: f32, to: f32, length: u32| {
            let start = ((from - 2.0) as u32).min(length - 1);
            (start, ((to + 3.0) as u32).clamp(start + 1, length) - start)
        };
        let ((left, width), (top, height)) =
            (span(low.x, high.x, photo.width()), span(low.y, high.y, photo.height()));
        let pixels = crop_imm(photo, left, top, width, height).to_image();
        let cutout_from_photo = Homography::translation(-Point::new(left as f32, top as f32));
        let whole = Self { pixels, cutout_from_photo, side: piece.size() };
        if side < whole.side { whole.shrunk(side) } else { whole }
    }

    /// A copy whose piece has a side of at most `side` pixels, for drawing that small without
    /// aliasing.
    pub fn shrunk(&self, side: f32) -> Self {
        let (scale, (width, height)) = ((side / self.side).min(1.0), self.pixels.dimensions());
        let [new_width, new_height] =
            [width, height].map(|length| (length as f32 * scale).ceil().max(1.0) as u32);
        let scaling = Homography::scaling(
            f64::from(new_width) / f64::from(width),
            f64::from(new_height) / f64::from(height),
        );
        Self {
            pixels: resize(&self.pixels, new_width, new_height),
            cutout_from_photo: scaling * self.cutout_from_photo,
            side: self.side * scale,
        }
    }

    /// The colour at a point of the piece's photo.
    pub fn colour_at(&self, in_photo: Point) -> [f32; 3] {
        sample_rgb(&self.pixels, self.cutout_from_photo.apply(in_photo))
    }

    pub fn paint(&self, picture: &mut RgbImage, piece: &Piece, picture_from_photo: &Homography) {
        let Some(photo_from_picture) = picture_from_photo.inverse() else { return };
        let cutout_from_picture = self.cutout_from_photo * photo_from_picture;
        // A small piece shows no more for having more points.
        let stride = if self.side < SMALL_SIDE { 4 } else { 1 };
        let face = transformed(picture_from_photo, &inset(piece, RIM, stride));
        Stencil::new(&face, picture.dimensions())
            .paint(picture, 1.0, |at| sample_rgb(&self.pixels, cutout_from_picture.apply(at)));
    }

    /// Strokes part of the outline, `reach` piece sides to either hand, in the colours just inside
    /// it.
    ///
    /// Painted under all pieces, this closes the hairlines between them.
    pub fn paint_grout(
        &self,
        picture: &mut RgbImage,
        piece: &Piece,
        stretch: &[Point],
        reach: f32,
        picture_from_photo: &Homography,
    ) {
        let width =
            2.0 * reach * polygon::area(&transformed(picture_from_photo, &piece.corners())).sqrt();
        let depth = GROUT_DEPTH * piece.size();
        for points in stretch.windows(3).step_by(2) {
            let colour = self.colour_at(
                points[1] + (points[2] - points[0]).normalized().perpendicular() * depth,
            );
            let [from, to] = [points[0], points[2]].map(|point| picture_from_photo.apply(point));
            dab(picture, [from, to], width / 2.0, colour.map(|level| level * GROUT_LIGHT));
        }
    }
}

/// A stroke of a few pixels, with round ends. There are a hundred to a piece, and setting up a path
/// for each would take longer than all the rest of the picture.
fn dab(picture: &mut RgbImage, ends: [Point; 2], radius: f32, colour: [f32; 3]) {
    let ((low, high), reach) = (polygon::bounds(&ends), radius + 0.5);
    let span = |low: f32, high: f32, length: u32| {
        (low - reach) as u32..((high + reach + 1.0) as u32).min(length)
    };
    for y in span(low.y, high.y, picture.height()) {
        for x in span(low.x, high.x, picture.width()) {
            let centre = Point::new(x as f32 + 0.5, y as f32 + 0.5);
            let covered = reach - polygon::distance_to_segment(centre, ends[0], ends[1]);
            if covered > 0.0 {
                blend(&mut picture[(x, y)].0, colour, covered.clamp(0.0, 1.0));
            }
        }
    }
}

/// Every `stride`th point of the outline, moved inwards by `depth` piece sides, or outwards if that
/// is negative.
pub(super) fn inset(piece: &Piece, depth: f32, stride: usize) -> Vec<Point> {
    let (outline, depth) = (piece.outline(), depth * piece.size());
    let count = outline.len();
    let inwards = |i: usize| {
        (outline[(i + 2) % count] - outline[(i + count - 2) % count]).normalized().perpendicular()
    };
    (0..count).step_by(stride).map(|i| outline[i] + inwards(i) * depth).collect()
}
