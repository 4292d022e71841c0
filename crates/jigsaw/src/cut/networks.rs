//! The two small U-Nets, trained by `training/jigsaw`, whose `network.py` this mirrors.

use std::sync::LazyLock;

use unpuzzle_vision::net::{Convolution, Finish, Level, Map};

/// The difference, of a full range of 1, that [`soft_sign`] takes to a half. Training uses the
/// same.
const HALF_CONTRAST: f32 = 0.05;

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
        Self { layers: Convolution::read_all(bytes) }
    }

    /// The output has half the input's size. At the coarsest level the sides must still be
    /// multiples of 4.
    pub fn run(&self, input: &Map) -> Map {
        self.run_with(Level::new(), input)
    }

    fn run_with(&self, simd: Level, input: &Map) -> Map {
        let levels = self.layers.len() / 4;
        let (down, rest) = self.layers.split_at(2 * levels);
        let (bottom, up, head) = (&rest[0], &rest[1..rest.len() - 1], &rest[rest.len() - 1]);
        let mut skips: Vec<Map> = Vec::new();
        for [halve, refine] in down.as_chunks().0 {
            let halved = halve.apply(simd, skips.last().unwrap_or(input), Finish::Rectified);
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
pub fn soft_sign(difference: f32) -> f32 {
    difference / (difference.abs() + HALF_CONTRAST)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As `probe` in `training/jigsaw/reference.py`.
    fn probe<const CHANNELS: usize>(width: usize, height: usize) -> Map {
        Map::from_fn(width, height, |x, y| -> [f32; CHANNELS] {
            std::array::from_fn(|c| {
                ((x / 5 * 7 + y / 3 * 13 + c * 29 + x * y) % 64) as f32 / 32.0 - 1.0
            })
        })
    }

    #[test]
    fn both_networks_give_what_pytorch_gives() {
        let expected: [Vec<f32>; 2] =
            serde_json::from_str(include_str!("../../models/reference.json")).unwrap();
        for ((net, input), expected) in
            [(&*FINDER, probe::<6>(96, 32)), (&*TRACER, probe::<8>(64, 64))]
                .into_iter()
                .zip(expected)
        {
            for level in [Level::new(), Level::baseline()] {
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
