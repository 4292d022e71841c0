//! The innermost loop of every convolution.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16, i16x16, i16x32, i32x8, i32x16};

use super::buffer::Buffer;

/// Every layer's outputs are a multiple of this.
pub const LANES: usize = 8;
/// Pixels are computed together in one or two groups of this many.
pub const PIXELS: usize = 4;
/// The most outputs in a band. In WebAssembly's narrow registers more sums would spill.
const WIDEST_BAND: usize = if cfg!(target_family = "wasm") { LANES } else { 2 * LANES };

/// Those of a layer's output channels that are computed together.
pub struct Band {
    pub first: usize,
    /// The outputs vary fastest.
    pub weights: Buffer,
    pub biases: Vec<f32>,
}

impl Band {
    /// Splits `weights`, in which all the outputs vary fastest, and their biases.
    pub fn split(weights: &[f32], biases: &[f32]) -> Vec<Self> {
        let band = |first: usize| {
            let channels = first..biases.len().min(first + WIDEST_BAND);
            let mut own = Buffer::new(weights.len() / biases.len() * channels.len());
            for (own, all) in own.chunks_mut(channels.len()).zip(weights.chunks(biases.len())) {
                own.copy_from_slice(&all[channels.clone()]);
            }
            Self { first, weights: own, biases: biases[channels].to_vec() }
        };
        (0..biases.len()).step_by(WIDEST_BAND).map(band).collect()
    }

    pub fn is_wide(&self) -> bool {
        WIDEST_BAND > LANES && self.biases.len() > LANES
    }
}

/// Evaluates `$work` with `$V` as the band's vector and `$P` as the number of pixels whose sums
/// fill eight of `$S`'s registers: enough to keep the multipliers busy, and few enough to fit.
macro_rules! with_band_shape {
    ($band:expr, $S:ty, <$V:ident, $P:ident> $work:expr) => {{
        use fearless_simd::{f32x8, f32x16};
        macro_rules! with {
            ($vector:ident) => {{
                type $V<S> = $vector<S>;
                if const { <<$S>::f32s>::LEN >= <$V<$S>>::LEN } {
                    const $P: usize = 2 * PIXELS;
                    $work
                } else {
                    const $P: usize = PIXELS;
                    $work
                }
            }};
        }
        if $band.is_wide() { with!(f32x16) } else { with!(f32x8) }
    }};
}
pub(super) use with_band_shape;

/// One pixel's sums for a band.
pub trait Sums<S: Simd>: SimdFloat<S, Element = f32> {
    fn rows(weights: &[f32]) -> &[Self::Array];
    /// Takes its own bits for 32-bit integers, and those of the factors for pairs of 16-bit ones.
    fn plus_pair_products(self, first: Self, second: Self) -> Self;
    /// Takes its own bits for 32-bit integers.
    fn integers_to_floats(self) -> Self;
}

macro_rules! sums {
    ($floats:ident, $integers:ident, $pairs:ident) => {
        impl<S: Simd> Sums<S> for $floats<S> {
            #[inline(always)]
            fn rows(weights: &[f32]) -> &[Self::Array] {
                weights.as_chunks().0
            }

            #[inline(always)]
            fn plus_pair_products(self, first: Self, second: Self) -> Self {
                let (first, second): ($pairs<S>, $pairs<S>) = (first.bitcast(), second.bitcast());
                (self.bitcast::<$integers<S>>() + first.pairwise_dot_product(second)).bitcast()
            }

            #[inline(always)]
            fn integers_to_floats(self) -> Self {
                self.bitcast::<$integers<S>>().to_float()
            }
        }
    };
}
sums!(f32x8, i32x8, i16x16);
sums!(f32x16, i32x16, i16x32);

/// Adds to each pixel's sums `weights` times the run of `inputs` that has its start. If they are
/// `PACKED`, the sums hold the bits of integers.
#[inline(always)]
pub fn accumulate<S: Simd, V: Sums<S>, const P: usize, const PACKED: bool>(
    simd: S,
    sums: &mut [V; P],
    inputs: &[f32],
    starts: [usize; P],
    weights: &[V::Array],
) {
    let span = weights.len();
    let mut runs = [&inputs[..span]; P];
    for p in 0..P {
        runs[p] = &inputs[starts[p]..][..span];
    }
    for i in 0..span {
        let weight = V::load_array_ref(simd, &weights[i]);
        for p in 0..P {
            let value = V::splat(simd, runs[p][i]);
            sums[p] = match PACKED {
                true => sums[p].plus_pair_products(weight, value),
                false => weight.mul_add(value, sums[p]),
            };
        }
    }
}

#[inline(always)]
pub fn load<S: Simd, V: SimdBase<S, Element = f32>>(simd: S, values: &[f32], at: usize) -> V {
    V::from_slice(simd, &values[at..at + V::LEN])
}

#[inline(always)]
pub fn store<S: Simd, V: SimdBase<S, Element = f32>>(vector: V, values: &mut [f32], at: usize) {
    vector.store_slice(&mut values[at..at + V::LEN]);
}
