//! One convolution layer.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};

use super::finish::Finish;
use super::map::Map;
use super::multiply::{Band, LANES, PIXELS, accumulate, load};
use super::winograd;

/// A 1x1 or 3x3 convolution with a multiple of 8 outputs.
pub struct Convolution {
    outputs: usize,
    kernel: usize,
    stride: usize,
    /// Ordered by kernel row, kernel column and input; or as `winograd` needs them.
    bands: Vec<Band>,
    by_tiles: bool,
}

impl Convolution {
    /// The layers of a weights file. Each is four little-endian `u32` (outputs, inputs, kernel,
    /// stride), then `f32` weights by kernel row, kernel column, input and output, then `f32`
    /// biases.
    pub fn read_all(mut bytes: &[u8]) -> Vec<Self> {
        std::iter::from_fn(|| Self::read(&mut bytes)).collect()
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let header = bytes.split_off(..16)?.as_chunks().0;
        let [outputs, inputs, kernel, stride] =
            [0, 1, 2, 3].map(|i| u32::from_le_bytes(header[i]) as usize);
        let values = bytes.split_off(..4 * outputs * (kernel * kernel * inputs + 1))?;
        let values: Vec<f32> =
            values.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value)).collect();
        let (weights, biases) = values.split_at(values.len() - outputs);
        // The widest layers have few pixels, and would spend longer fetching the tiles' larger
        // weights than they save.
        let by_tiles = kernel == 3 && stride == 1 && outputs < 64;
        let bands = if by_tiles {
            Band::split(&winograd::transformed(weights), biases)
        } else {
            Band::split(weights, biases)
        };
        Some(Self { outputs, kernel, stride, bands, by_tiles })
    }

    /// The output's width must come to a multiple of 4; for a 3x3 kernel without a stride, its
    /// height too.
    pub fn apply(&self, level: Level, input: &Map, finish: Finish) -> Map {
        let mut output =
            Map::unfilled(input.width / self.stride, input.height / self.stride, self.outputs);
        if self.by_tiles {
            dispatch!(level, simd =>
                winograd::convolve(simd, &self.bands, input, &mut output, finish)
            );
            return output;
        }
        for band in &self.bands {
            match band.biases.len() / LANES {
                1 => {
                    dispatch!(level, simd => self.fill::<_, 1>(simd, band, input, &mut output, finish))
                }
                2 => {
                    dispatch!(level, simd => self.fill::<_, 2>(simd, band, input, &mut output, finish))
                }
                _ => {
                    dispatch!(level, simd => self.fill::<_, 3>(simd, band, input, &mut output, finish))
                }
            }
        }
        output
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn fill<S: Simd, const VECTORS: usize>(
        &self,
        simd: S,
        band: &Band,
        input: &Map,
        output: &mut Map,
        finish: Finish,
    ) {
        let (span, hop) = (self.kernel * input.channels, self.stride * input.channels);
        let row = (input.width + 2) * input.channels;
        let back = if self.kernel == 1 { 0 } else { row + input.channels };
        let mut biases = [f32x8::splat(simd, 0.0); VECTORS];
        for v in 0..VECTORS {
            biases[v] = load(simd, &band.biases, v * LANES);
        }
        let (weights, values) = (band.rows(), &*input.values);
        for y in 0..output.height {
            for x in (0..output.width).step_by(PIXELS) {
                let mut sums = [biases; PIXELS];
                let corner = input.start_of(x * self.stride, y * self.stride) - back;
                for line in 0..self.kernel {
                    accumulate(
                        simd,
                        &mut sums,
                        &values[corner + line * row..],
                        hop,
                        &weights[line * span..][..span],
                    );
                }
                let (at, results) = (output.start_of(x, y) + band.first, &mut *output.values);
                for p in 0..PIXELS {
                    for v in 0..VECTORS {
                        finish.store(
                            simd,
                            sums[p][v],
                            values,
                            results,
                            at + p * self.outputs + v * LANES,
                        );
                    }
                }
            }
        }
    }
}
