//! The innermost loop of every convolution.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::buffer::Buffer;

pub const LANES: usize = 8;
/// Pixels computed together. With three vectors of outputs each, the sums just fit in 16 registers.
pub const PIXELS: usize = 4;

/// One to three vectors of a layer's output channels.
pub struct Band {
    pub first: usize,
    /// The outputs vary fastest.
    weights: Buffer,
    pub biases: Vec<f32>,
}

impl Band {
    /// Splits `weights`, in which all the outputs vary fastest, and their biases.
    pub fn split(weights: &[f32], biases: &[f32]) -> Vec<Self> {
        let (mut bands, mut first) = (Vec::new(), 0);
        while first < biases.len() {
            // WebAssembly's registers are half as wide, and more sums would spill out of them.
            let is_narrow = cfg!(target_family = "wasm");
            let vectors = if is_narrow { 1 } else { (biases.len() - first) / LANES };
            let channels = first..first + LANES * if vectors == 4 { 2 } else { vectors.min(3) };
            let weights: Vec<f32> = weights
                .chunks(biases.len())
                .flat_map(|all| &all[channels.clone()])
                .copied()
                .collect();
            bands.push(Self {
                first,
                weights: Buffer::copy_of(&weights),
                biases: biases[channels.clone()].to_vec(),
            });
            first = channels.end;
        }
        bands
    }

    #[inline(always)]
    pub fn rows<const VECTORS: usize>(&self) -> &[[[f32; LANES]; VECTORS]] {
        self.weights.as_chunks::<LANES>().0.as_chunks::<VECTORS>().0
    }
}

/// Adds to each pixel's sums its run of `inputs` times `weights`. The runs start `hop` apart.
#[inline(always)]
pub fn accumulate<S: Simd, const VECTORS: usize>(
    simd: S,
    sums: &mut [[f32x8<S>; VECTORS]; PIXELS],
    inputs: &[f32],
    hop: usize,
    weights: &[[[f32; LANES]; VECTORS]],
) {
    let span = weights.len();
    let runs = [
        &inputs[..span],
        &inputs[hop..][..span],
        &inputs[2 * hop..][..span],
        &inputs[3 * hop..][..span],
    ];
    for i in 0..span {
        for p in 0..PIXELS {
            let value = f32x8::splat(simd, runs[p][i]);
            for v in 0..VECTORS {
                sums[p][v] = f32x8::from_slice(simd, &weights[i][v]).mul_add(value, sums[p][v]);
            }
        }
    }
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f32], at: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &values[at..at + LANES])
}
