//! A photo of the box's lid: the picture in a border, tilted, in other colours and with glare.

use unpuzzle_vision::{Homography, Point, Rgb, RgbImage};

use super::artwork::Artwork;

/// A piece's side on the lid, in pixels.
const SIDE: f32 = 44.0;
/// The width of the border, and of border and table together, in piece sides.
const MARGINS: [f32; 2] = [0.6, 1.5];
const BORDER: [f32; 3] = [30.0, 50.0, 130.0];
const TABLE: [f32; 3] = [150.0, 120.0, 90.0];
/// What the lid's ink and lamp make of red, green and blue.
const CAST: [f32; 3] = [0.95, 0.85, 0.75];
/// The glare's grey levels at its middle, and its radius as a share of the photo's width.
const GLARE: (f32, f32) = (45.0, 0.2);
/// How far the lid is turned, in radians, and how much smaller its far edge looks.
const TURN: f64 = 0.05;
const PERSPECTIVE: f64 = 0.1;

/// The photo, and the transform to it from the puzzle, whose unit is a piece's side.
pub(super) fn photograph(artwork: &Artwork, rows: usize, cols: usize) -> (RgbImage, Homography) {
    let half = Point::new(cols as f32, rows as f32) / 2.0;
    let middle = (half + Point::new(MARGINS[1], MARGINS[1])) * SIDE;
    let tilt = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, -PERSPECTIVE / rows as f64, 1.0]];
    let photo_from_puzzle = Homography::translation(middle)
        * Homography::scaling(SIDE.into(), SIDE.into())
        * Homography::rotation(TURN)
        * Homography::from_rows(tilt)
        * Homography::translation(-half);
    let puzzle_from_photo = photo_from_puzzle.inverse().unwrap_or_default();
    let pixel = |x: u32, y: u32| {
        let in_photo = Point::new(x as f32 + 0.5, y as f32 + 0.5);
        let at = puzzle_from_photo.apply(in_photo);
        let colour = match ((at.x - half.x).abs() - half.x).max((at.y - half.y).abs() - half.y) {
            ..0.0 => artwork.colour_at(at),
            outside if outside < MARGINS[0] => BORDER,
            _ => TABLE,
        };
        let from_glare = in_photo.distance(middle * 0.7) / (2.0 * middle.x * GLARE.1);
        let glare = GLARE.0 * (-from_glare * from_glare).exp();
        Rgb([0, 1, 2].map(|channel| (colour[channel] * CAST[channel] + glare) as u8))
    };
    (RgbImage::from_fn(2 * middle.x as u32, 2 * middle.y as u32, pixel), photo_from_puzzle)
}
