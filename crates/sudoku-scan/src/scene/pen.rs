//! Digits as a ballpoint writes them, with a hooked 1 and a crossed 7.

use std::ops::Range;

use image::RgbImage;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use unpuzzle_vision::{Point, draw};

// How one written digit differs from the next, as shares of its height.
const SLANTS: Range<f32> = 0.0..0.25;
const WIDTHS: Range<f32> = 0.55..0.72;
const BENDS: Range<f32> = -0.3..0.3;
/// The pen's width, as a share of the digit's height.
const NIB: f32 = 0.075;

/// Smooth strokes, split by `|`, that bend towards points `xy` of a box from 0 to 9 with y down.
const STROKES: [&str; 9] = [
    "33 60|60 59",
    "12 30 80 84 19|19 58 99",
    "11 50 91 73 34|34 85 98 49 18",
    "40 16|16 96|72 69",
    "30 24|24 63 96 69 18|30 90",
    "70 22 07 39 89 85 45 17",
    "10 90|90 64 49|35 95",
    "71 40 01 54 98 49 07 54 81",
    "81 50 11 15 64 81|81 86 69 29",
];

/// Writes a digit from 1 to 9, `height` pixels high.
pub(super) fn write(
    page: &mut RgbImage,
    digit: u8,
    centre: Point,
    height: f32,
    ink: [u8; 3],
    random: &mut ChaCha8Rng,
) {
    let Some(strokes) = STROKES.get(usize::from(digit).wrapping_sub(1)) else { return };
    let (slant, width, bend) =
        (random.random_range(SLANTS), random.random_range(WIDTHS), random.random_range(BENDS));
    let place = |point: &str| {
        let [x, y] = [0, 1].map(|axis| f32::from(point.as_bytes()[axis] - b'0') / 9.0 - 0.5);
        centre + Point::new(x * width - y * slant + bend * y * y, y + bend * x * y) * height
    };
    for stroke in strokes.split('|') {
        let points = (0..3).fold(stroke.split(' ').map(place).collect(), rounded);
        draw::polyline(page, &points, NIB * height, ink);
    }
}

/// Cuts each corner, by Chaikin's rule.
fn rounded(points: Vec<Point>, _round: u32) -> Vec<Point> {
    let cut = points
        .windows(2)
        .flat_map(|pair| [pair[0].lerp(pair[1], 0.25), pair[0].lerp(pair[1], 0.75)]);
    points.first().copied().into_iter().chain(cut).chain(points.last().copied()).collect()
}
