//! The stage pictures.

use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::stats::logistic;
use unpuzzle_vision::{Rgb, RgbImage, draw};

use super::order::{self, Gains};
use super::spine::Spine;

/// The longer side of a picture of outlines, and about that of a table of gains, in pixels.
const SIDE: f32 = 1600.0;
/// In the table, a gain of this many nats is three quarters of the way to white.
const BRIGHT_GAIN: f32 = 12.0;

/// A picture with each strip's edges, as they are followed, and its spine.
pub fn spines(picture: &RgbImage, spines: &[(usize, Spine)]) -> RgbImage {
    /// Points on each line.
    const POINTS: usize = 400;
    let step = (picture.width().max(picture.height()) as f32 / SIDE).max(1.0);
    let [width, height] = [picture.width(), picture.height()].map(|side| side as f32 / step);
    let mut canvas = RgbImage::from_fn(width.ceil() as u32, height.ceil() as u32, |x, y| {
        let at = unpuzzle_vision::Point::new(x as f32 + 0.5, y as f32 + 0.5) * step;
        Rgb(sample_rgb(picture, at).map(|value| value as u8))
    });
    for (_, spine) in spines {
        let mut line = |x: &dyn Fn(f32) -> f32, colour: [u8; 3]| {
            let ys = (0..=POINTS).map(|i| spine.length * i as f32 / POINTS as f32);
            let points: Vec<_> = ys.map(|y| spine.point(x(y), y) / step).collect();
            draw::polyline(&mut canvas, &points, 1.0, colour);
        };
        line(&|y| -spine.reach(0, y), [0, 90, 255]);
        line(&|_| 0.0, [255, 0, 160]);
        line(&|y| spine.reach(1, y), [0, 190, 0]);
    }
    canvas
}

/// The gain of each strip's right side (rows) with each left side (columns), in the order found.
/// A clear result is a bright line beside the diagonal.
pub fn gains(gains: &Gains, partners: &[Option<usize>]) -> RgbImage {
    let lefts = order::chains(partners).concat();
    let cell = (SIDE as usize / 2 / lefts.len().max(1)).max(1) as u32;
    let side = cell * lefts.len() as u32;
    RgbImage::from_fn(side, side, |x, y| {
        let gain = gains.get(lefts[(y / cell) as usize] ^ 1, lefts[(x / cell) as usize]);
        Rgb([(255.0 * logistic(gain / BRIGHT_GAIN)) as u8; 3])
    })
}
