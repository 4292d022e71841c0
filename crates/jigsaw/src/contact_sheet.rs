//! Rows of equal tiles, and the colours in which the stages draw what they found.

use image::{Rgb, RgbImage};
use unpuzzle_vision::Point;

/// A tile's side, in pixels.
pub const TILE: u32 = 240;
const PAPER: Rgb<u8> = Rgb([250, 249, 246]);
pub const INK: [u8; 3] = [30, 30, 36];
pub const BLUE: [u8; 3] = [0, 114, 178];
pub const ORANGE: [u8; 3] = [230, 120, 0];
/// A sheet's width over its height, to suit a screen.
const ASPECT: f32 = 1.5;

/// Tiles in rows. `fill` gets each one's index and middle.
pub fn sheet(count: usize, fill: impl Fn(&mut RgbImage, usize, Point)) -> RgbImage {
    let across = (count as f32 * ASPECT).sqrt().ceil().max(1.0) as u32;
    let mut picture =
        RgbImage::from_pixel(across * TILE, (count as u32).div_ceil(across).max(1) * TILE, PAPER);
    for index in 0..count as u32 {
        fill(
            &mut picture,
            index as usize,
            Point::new((index % across) as f32 + 0.5, (index / across) as f32 + 0.5) * TILE as f32,
        );
    }
    picture
}
