//! One convolution layer.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::finish::Finish;
use super::integers::{Packed, Rows, pack_weights};
use super::map::Map;
use super::multiply::{Band, PIXELS, Sums, accumulate, load, with_band_shape};
use super::winograd;

/// A convolution with a multiple of 8 outputs.
pub struct Convolution {
    outputs: usize,
    kernel: usize,
    stride: usize,
    /// Ordered by kernel row, kernel column and input; or as the method needs them.
    bands: Vec<Band>,
    method: Method,
}

enum Method {
    Plain,
    /// See `winograd`.
    Tiles,
    /// See `integers`. For each output, what 1 stands for in its weights.
    Integers(Vec<f32>),
}

/// The values that a layer reads, laid out as in a [`Map`].
struct Source<'a> {
    values: &'a [f32],
    /// For each pixel.
    count: usize,
    /// For each output, what turns a sum of integers into a float. Empty for floats.
    factors: &'a [f32],
    /// What a residual adds.
    residual: &'a [f32],
}

impl Convolution {
    /// The layers of a weights file. Each is four little-endian `u32` (outputs, inputs, kernel,
    /// stride), then `f32` weights by kernel row, kernel column, input and output, then `f32`
    /// biases.
    pub fn read_all(bytes: &[u8]) -> Vec<Self> {
        Self::read_all_as(bytes, false)
    }

    /// The same. With `integers`, layers that gain by it round their inputs and weights to about 13
    /// bits. That is quicker everywhere but on ARM.
    pub fn read_all_as(mut bytes: &[u8], integers: bool) -> Vec<Self> {
        std::iter::from_fn(|| Self::read(&mut bytes, integers)).collect()
    }

    fn read(bytes: &mut &[u8], integers: bool) -> Option<Self> {
        let header = bytes.split_off(..16)?.as_chunks().0;
        let [outputs, inputs, kernel, stride] =
            [0, 1, 2, 3].map(|i| u32::from_le_bytes(header[i]) as usize);
        let values = bytes.split_off(..4 * outputs * (kernel * kernel * inputs + 1))?;
        let values: Vec<f32> =
            values.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value)).collect();
        let (weights, biases) = values.split_at(values.len() - outputs);
        // The widest layers have few pixels, and would spend longer fetching the tiles' larger
        // weights than they save.
        let (bands, method) =
            if kernel == 3 && stride == 1 && outputs.max(inputs) <= winograd::MOST_CHANNELS {
                (Band::split(&winograd::transformed(weights), biases), Method::Tiles)
            } else if integers && kernel > 1 && inputs.is_multiple_of(2) {
                let (pairs, units) = pack_weights(weights, outputs);
                (Band::split(&pairs, biases), Method::Integers(units))
            } else {
                (Band::split(weights, biases), Method::Plain)
            };
        Some(Self { outputs, kernel, stride, bands, method })
    }

    /// The output's width must come to a multiple of 4; for a 3x3 kernel without a stride, its
    /// height too.
    pub fn apply(&self, level: Level, input: &Map, finish: Finish) -> Map {
        let mut output = self.output_for(input.width, input.height);
        match &self.method {
            Method::Tiles => dispatch!(level, simd =>
                winograd::convolve(simd, &self.bands, input, &mut output, finish)
            ),
            Method::Plain => {
                let (values, count) = (&*input.values, input.channels);
                let source = Source { values, count, factors: &[], residual: values };
                self.fill::<false>(level, &source, input.width, &mut output, finish);
            }
            Method::Integers(units) => {
                let (packed, shape) = (Packed::of(level, input), [input.width, input.channels]);
                self.in_integers(
                    level,
                    (&packed, units),
                    shape,
                    &input.values,
                    &mut output,
                    finish,
                );
            }
        }
        output
    }

    /// [`Self::apply`] for a first layer, which is rectified.
    pub fn apply_to_rows(&self, level: Level, rows: &Rows) -> Map {
        let Method::Integers(units) = &self.method else {
            return self.apply(level, &rows.to_map(), Finish::Rectified);
        };
        let mut output = self.output_for(rows.width, rows.height);
        let (packed, shape) = (Packed::from_rows(level, rows), [rows.width, rows.channels]);
        self.in_integers(level, (&packed, units), shape, &[], &mut output, Finish::Rectified);
        output
    }

    fn output_for(&self, width: usize, height: usize) -> Map {
        Map::unfilled(width / self.stride, height / self.stride, self.outputs)
    }

    fn in_integers(
        &self,
        level: Level,
        (packed, units): (&Packed, &[f32]),
        [width, channels]: [usize; 2],
        residual: &[f32],
        output: &mut Map,
        finish: Finish,
    ) {
        let factors: Vec<f32> = units.iter().map(|unit| unit * packed.unit).collect();
        let source =
            Source { values: &packed.pairs, count: channels / 2, factors: &factors, residual };
        self.fill::<true>(level, &source, width, output, finish);
    }

    /// `width` is the source's.
    fn fill<const PACKED: bool>(
        &self,
        level: Level,
        source: &Source,
        width: usize,
        output: &mut Map,
        finish: Finish,
    ) {
        let row = (width + 2) * source.count;
        dispatch!(level, simd => self.fill_bands::<_, PACKED>(simd, source, row, output, finish));
    }

    #[inline(always)]
    fn fill_bands<S: Simd, const PACKED: bool>(
        &self,
        simd: S,
        source: &Source,
        row: usize,
        output: &mut Map,
        finish: Finish,
    ) {
        for band in &self.bands {
            with_band_shape!(band, S, <V, P>
                self.fill_band::<S, V<S>, P, PACKED>(simd, band, source, row, output, finish)
            );
        }
    }

    /// `row` is the distance from one row of the source to the next.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn fill_band<S: Simd, V: Sums<S>, const P: usize, const PACKED: bool>(
        &self,
        simd: S,
        band: &Band,
        source: &Source,
        row: usize,
        output: &mut Map,
        finish: Finish,
    ) {
        let (span, hop) = (self.kernel * source.count, self.stride * source.count);
        let inset = if self.kernel == 1 { row + source.count } else { 0 };
        let (zero, biases) = (V::splat(simd, 0.0), load::<S, V>(simd, &band.biases, 0));
        let factors = if PACKED { load(simd, source.factors, band.first) } else { zero };
        let (weights, width, height) = (V::rows(&band.weights), output.width, output.height);
        let results: &mut [f32] = &mut output.values;
        let (mut x, mut y) = (0, 0);
        while y < height {
            let (mut starts, mut places) = ([0; P], [0; P]);
            for group in (0..P).step_by(PIXELS) {
                // A group past the end repeats one of the last row.
                let line = y.min(height - 1);
                for p in 0..PIXELS {
                    starts[group + p] = line * self.stride * row + (x + p) * hop + inset;
                    places[group + p] = ((line + 1) * (width + 2) + x + p + 1) * self.outputs;
                }
                (x, y) = if x + PIXELS < width { (x + PIXELS, y) } else { (0, y + 1) };
            }
            let mut sums = [if PACKED { zero } else { biases }; P];
            for line in 0..self.kernel {
                let (inputs, weights) = (&source.values[line * row..], &weights[line * span..]);
                accumulate::<S, V, P, PACKED>(simd, &mut sums, inputs, starts, &weights[..span]);
            }
            for p in 0..P {
                let sum = match PACKED {
                    true => sums[p].integers_to_floats().mul_add(factors, biases),
                    false => sums[p],
                };
                finish.store(simd, sum, source.residual, results, places[p] + band.first);
            }
        }
    }
}
