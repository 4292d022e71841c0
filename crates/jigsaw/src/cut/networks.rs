//! The two small U-Nets, trained by `training/jigsaw`, whose `network.py` this mirrors.

use std::sync::LazyLock;

use fearless_simd::f32x4;
use fearless_simd::prelude::*;
use unpuzzle_vision::net::{Convolution, Finish, Level, Map, Rows};

/// The difference, of a full range of 1, that [`soft_sign`] takes to a half. Training uses the
/// same.
const HALF_CONTRAST: f32 = 0.05;
/// ARM multiplies floats as quickly as 16-bit integers.
const IN_INTEGERS: bool = !cfg!(target_arch = "aarch64");

/// Finds pieces 9 to 22 pixels in radius. Channel 0 is the logit of a centre, channel 1 is
/// ln(radius / 14).
pub static FINDER: LazyLock<UNet> =
    LazyLock::new(|| UNet::read(include_bytes!("../../models/finder.bin")));
/// Traces the piece in the middle of a window. Channels 0 to 3 are the logits of its face in a 2x2
/// block of pixels, and 4 to 7 those of its corners.
pub static TRACER: LazyLock<UNet> =
    LazyLock::new(|| UNet::read(include_bytes!("../../models/tracer.bin")));

pub struct UNet {
    layers: Vec<Convolution>,
}

impl UNet {
    fn read(bytes: &[u8]) -> Self {
        Self { layers: Convolution::read_all_as(bytes, IN_INTEGERS) }
    }

    /// The output has half the input's size. At the coarsest level the sides must still be
    /// multiples of 4.
    pub fn run(&self, input: &Rows) -> Map {
        self.run_with(Level::new(), input)
    }

    fn run_with(&self, simd: Level, input: &Rows) -> Map {
        let levels = self.layers.len() / 4;
        let (down, rest) = self.layers.split_at(2 * levels);
        let (bottom, up, head) = (&rest[0], &rest[1..rest.len() - 1], &rest[rest.len() - 1]);
        let mut skips: Vec<Map> = Vec::new();
        for [halve, refine] in down.as_chunks().0 {
            let halved = match skips.last() {
                Some(finer) => halve.apply(simd, finer, Finish::Rectified),
                None => halve.apply_to_rows(simd, input),
            };
            skips.push(refine.apply(simd, &halved, Finish::Residual));
        }
        let mut x = bottom.apply(simd, &skips.remove(levels - 1), Finish::Residual);
        for ([narrow, refine], mut skip) in up.as_chunks().0.iter().zip(skips.into_iter().rev()) {
            skip.add_doubled(&narrow.apply(simd, &x, Finish::Rectified));
            x = refine.apply(simd, &skip, Finish::Residual);
        }
        head.apply(simd, &x, Finish::Linear)
    }
}

/// Keeps faint contrast, such as dark print on black cloth, as visible as strong contrast.
#[inline(always)]
pub fn soft_sign<S: Simd>(difference: f32x4<S>) -> f32x4<S> {
    difference / (difference.abs() + HALF_CONTRAST)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As `probe` in `training/jigsaw/reference.py`.
    fn probe(channels: usize, y: usize, row: &mut [f32]) {
        for (index, value) in row.iter_mut().enumerate() {
            let (x, c) = (index / channels, index % channels);
            *value = ((x / 5 * 7 + y / 3 * 13 + c * 29 + x * y) % 64) as f32 / 32.0 - 1.0;
        }
    }

    /// Each width of register that this processor has.
    fn levels() -> impl Iterator<Item = Level> {
        #[cfg(target_arch = "x86_64")]
        let middle = Level::new().as_avx2().map(Level::Avx2);
        #[cfg(not(target_arch = "x86_64"))]
        let middle = None;
        [Level::new(), Level::baseline()].into_iter().chain(middle)
    }

    #[test]
    fn both_networks_give_what_pytorch_gives_in_floats_and_in_integers() {
        let expected: [Vec<f32>; 2] =
            serde_json::from_str(include_str!("../../models/reference.json")).unwrap();
        let finder = (&include_bytes!("../../models/finder.bin")[..], [96, 32, 6]);
        let tracer = (&include_bytes!("../../models/tracer.bin")[..], [64, 64, 8]);
        for ((file, [width, height, channels]), expected) in
            [finder, tracer].into_iter().zip(expected)
        {
            let fill = |y: usize, row: &mut [f32]| probe(channels, y, row);
            let input = Rows { width, height, channels, largest: 1.0, fill: &fill };
            for (level, integers) in levels().flat_map(|it| [(it, false), (it, true)]) {
                let net = UNet { layers: Convolution::read_all_as(file, integers) };
                let output = net.run_with(level, &input);
                let places = (0..output.height)
                    .step_by(5)
                    .flat_map(|y| (0..output.width).step_by(15).map(move |x| (x, y)));
                let actual: Vec<f32> =
                    places.flat_map(|(x, y)| output.pixel(x, y).to_vec()).collect();
                assert_eq!(actual.len(), expected.len());
                for (actual, expected) in actual.iter().zip(&expected) {
                    assert!((actual - expected).abs() < 0.01, "{actual} is not {expected}");
                }
            }
        }
    }
}
