//! The figure network, trained by `training/digits/figures.py`, which this mirrors.

use std::sync::LazyLock;

use unpuzzle_vision::net::{Convolution, Finish, Level, Map};
use unpuzzle_vision::stats::mean;

use crate::sheet::Patch;

/// The window in pixels, and the height of a digit in it.
pub(crate) const WIDTH: usize = 16;
pub(crate) const HEIGHT: usize = 20;
pub(crate) const FIGURE: f32 = 12.0;
/// The figures 0 to 9, and then the letters A to G in either case.
pub(crate) const KINDS: usize = 17;
/// Added to a window's deviation, in levels of 255, so that bare paper is not blown up into noise.
const LEAST_DEVIATION: f32 = 0.02 * 255.0;
/// Dense layers work on this many windows at a time.
const BATCH: usize = 4;

pub(crate) type Window = [f32; WIDTH * HEIGHT];
/// The probability that each kind of figure stands in a window's middle. The rest is for none.
pub(crate) type Figure = [f32; KINDS];

static LAYERS: LazyLock<Vec<Convolution>> = LazyLock::new(|| {
    Convolution::read_all(unpuzzle_vision::include_weights!("../../model/figures.bin"))
});

/// The window with this top left pixel.
pub(crate) fn window(patch: &Patch, left: usize, top: usize) -> Window {
    let mut window = [0.0; WIDTH * HEIGHT];
    for (y, row) in window.as_chunks_mut::<WIDTH>().0.iter_mut().enumerate() {
        row.copy_from_slice(&patch.light[(top + y) * patch.width + left..][..WIDTH]);
    }
    let level = mean(window);
    let deviation = mean(window.iter().map(|light| (light - level).powi(2))).sqrt();
    let scale = 1.0 / (deviation + LEAST_DEVIATION);
    window.map(|light| (level - light) * scale)
}

pub(crate) fn run(windows: &[Window]) -> Vec<Figure> {
    let ([hidden @ .., head], Some(last)) = (&LAYERS[..], windows.len().checked_sub(1)) else {
        return Vec::new();
    };
    let level = Level::new();
    let row = Map::from_fn(windows.len().next_multiple_of(BATCH), 1, |x, _| windows[x.min(last)]);
    let features =
        hidden.iter().fold(row, |map, layer| layer.apply(level, &map, Finish::Rectified));
    let scores = head.apply(level, &features, Finish::Linear);
    let figure = |index: usize| {
        let scores = &scores.pixel(index, 0)[..=KINDS];
        let top = scores.iter().copied().fold(f32::MIN, f32::max);
        let total: f32 = scores.iter().map(|score| (score - top).exp()).sum();
        std::array::from_fn(|kind| (scores[1 + kind] - top).exp() / total)
    };
    (0..windows.len()).map(figure).collect()
}
