//! Repeatable noise that can be read at any point, in any order.

use unpuzzle_vision::Point;

/// Brings the sum of the octaves back to about the range of one.
const FRACTAL_SCALE: f32 = 0.7;

/// Well-mixed bits for a lattice point.
#[inline]
pub(super) fn hash(seed: u32, x: u32, y: u32) -> u32 {
    let mut bits = seed ^ x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77);
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

/// Smooth noise from -1 to 1 with features about one unit wide, for coordinates that are not
/// negative.
#[inline]
pub(super) fn smooth(seed: u32, at: Point) -> f32 {
    let (x, y) = (at.x as u32, at.y as u32);
    let ease = |t: f32| t * t * (3.0 - 2.0 * t);
    let (across, down) = (ease(at.x - x as f32), ease(at.y - y as f32));
    let value = |x, y| hash(seed, x, y) as i32 as f32 / i32::MAX as f32;
    let row = |y| value(x, y) + (value(x + 1, y) - value(x, y)) * across;
    row(y) + (row(y + 1) - row(y)) * down
}

/// Smooth noise with ever finer detail, roughly from -1 to 1.
pub(super) fn fractal(seed: u32, at: Point, octaves: u32) -> f32 {
    let octave = |level: u32| {
        smooth(seed.wrapping_add(level), at * (1 << level) as f32) / (1 << level) as f32
    };
    FRACTAL_SCALE * (0..octaves).map(octave).sum::<f32>()
}
