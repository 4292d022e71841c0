//! 3x3 convolutions by Winograd's method: a 4x4 tile of outputs from 36 products a channel pair,
//! not 144.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::buffer::Buffer;
use super::finish::Finish;
use super::map::Map;
use super::multiply::{Band, LANES, PIXELS, Sums, accumulate, load, store, with_band_shape};

const TILE: usize = 4;
/// The side of a tile's inputs, and of its transform.
const PATCH: usize = 6;
const PRODUCTS: usize = PATCH * PATCH;
/// The most tiles that are transformed together. Each batch fetches all the weights anew.
const BATCH: usize = 4 * PIXELS;
/// Up to this many inputs the weights are few, and half a batch stays in the first-level cache.
const FEW_CHANNELS: usize = 16;
/// The most inputs, and the most outputs.
pub const MOST_CHANNELS: usize = 56;
/// From one tile's channels to the next one's: whole cache lines, and the same for all layers, so
/// that the inner loops have fixed offsets.
const PITCH: usize = MOST_CHANNELS.next_multiple_of(2 * LANES);
/// Values for each product. The spare cache line keeps the products out of each other's cache sets.
const SLOTS: usize = BATCH * PITCH + 2 * LANES;

/// A batch's transforms, by product, tile and channel. Its fixed size spares most bounds checks.
type Transforms = [[f32; SLOTS]; PRODUCTS];

/// The kernel's polynomial at 0, ±1, ±2 and infinity, scaled to suit `spread` and `gather`.
const KERNEL_TRANSFORM: [[f32; 3]; PATCH] = [
    [1.0 / 4.0, 0.0, 0.0],
    [-1.0 / 6.0, -1.0 / 6.0, -1.0 / 6.0],
    [-1.0 / 6.0, 1.0 / 6.0, -1.0 / 6.0],
    [1.0 / 24.0, 1.0 / 12.0, 1.0 / 6.0],
    [1.0 / 24.0, -1.0 / 12.0, 1.0 / 6.0],
    [0.0, 0.0, 1.0],
];

/// From 3x3 matrices of weights to 6x6 of them.
pub fn transformed(weights: &[f32]) -> Vec<f32> {
    let size = weights.len() / 9;
    let mut products = vec![0.0; PRODUCTS * size];
    for (product, sums) in products.chunks_mut(size).enumerate() {
        for (tap, matrix) in weights.chunks(size).enumerate() {
            let factor = KERNEL_TRANSFORM[product / PATCH][tap / 3]
                * KERNEL_TRANSFORM[product % PATCH][tap % 3];
            sums.iter_mut().zip(matrix).for_each(|(sum, weight)| *sum += factor * weight);
        }
    }
    products
}

/// The map's sides must be multiples of 4.
#[inline(always)]
pub fn convolve<S: Simd>(simd: S, bands: &[Band], input: &Map, output: &mut Map, finish: Finish) {
    let across = input.width / TILE;
    let tiles = across * (input.height / TILE);
    let mut buffers = [(); 2].map(|()| Buffer::new(PRODUCTS * SLOTS));
    let [spread, products] = buffers
        .each_mut()
        .map(|buffer| -> &mut Transforms { &mut buffer.as_chunks_mut().0.as_chunks_mut().0[0] });
    let (inputs, outputs) = (input.channels, output.channels);
    let (values, results): (&[f32], &mut [f32]) = (&input.values, &mut output.values);
    let (in_row, out_row) = ((input.width + 2) * inputs, (output.width + 2) * outputs);
    // The transforms take a register of channels at a time, which may leave half of a wide one.
    let step = S::f32s::LEN;
    let has_rest = |channels: usize| step > LANES && !channels.is_multiple_of(step);
    let size = if inputs > FEW_CHANNELS { BATCH } else { BATCH / 2 };
    for first in (0..tiles).step_by(size) {
        let batch = first..tiles.min(first + size);
        for tile in batch.clone() {
            let from = &values[TILE * (tile / across * in_row + tile % across * inputs)..];
            let (slot, steps) = ((tile - first) * PITCH, [inputs, in_row]);
            for c in 0..inputs / step {
                spread_tile::<S, S::f32s>(simd, &from[c * step..], steps, spread, slot + c * step);
            }
            if const { S::f32s::LEN > LANES } && has_rest(inputs) {
                let c = inputs - LANES;
                spread_tile::<S, f32x8<S>>(simd, &from[c..], steps, spread, slot + c);
            }
        }
        for band in bands {
            with_band_shape!(band, S, <V, P>
                multiply::<S, V<S>, P>(simd, band, spread, products, inputs, batch.len())
            );
        }
        for tile in batch {
            let (x, y) = (TILE * (tile % across) + 1, TILE * (tile / across) + 1);
            let (slot, corner) = ((tile - first) * PITCH, y * out_row + x * outputs);
            let from = if finish == Finish::Residual { &values[corner..] } else { values };
            let mut to = Target { from, into: &mut results[corner..], outputs, out_row, finish };
            for c in 0..outputs / step {
                gather_tile::<S, S::f32s>(simd, products, slot, c * step, &mut to);
            }
            if const { S::f32s::LEN > LANES } && has_rest(outputs) {
                gather_tile::<S, f32x8<S>>(simd, products, slot, outputs - LANES, &mut to);
            }
        }
    }
}

/// `values` start at the tile's first input, and have these steps to the right and down.
// A browser optimises a function only between its calls, and a small one sooner.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
#[cfg_attr(target_family = "wasm", inline(never))]
fn spread_tile<S: Simd, V: SimdFloat<S, Element = f32>>(
    simd: S,
    values: &[f32],
    [right, down]: [usize; 2],
    into: &mut Transforms,
    slot: usize,
) {
    // Bounded, so that the compiler needs to check only each row's end.
    let (right, slot) = (right.min(PITCH), slot.min(SLOTS - V::LEN));
    let zeros = [V::splat(simd, 0.0); PATCH];
    let mut columns = [zeros; PATCH];
    for line in 0..PATCH {
        let (row, mut six) = (&values[line * down..][..(PATCH - 1) * right + V::LEN], zeros);
        for x in 0..PATCH {
            six[x] = load(simd, row, x * right);
        }
        let spread = spread(simd, six);
        for x in 0..PATCH {
            columns[x][line] = spread[x];
        }
    }
    for x in 0..PATCH {
        let spread = spread(simd, columns[x]);
        for line in 0..PATCH {
            store(spread[line], &mut into[line * PATCH + x], slot);
        }
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
#[cfg_attr(target_family = "wasm", inline(never))]
fn multiply<S: Simd, V: Sums<S>, const P: usize>(
    simd: S,
    band: &Band,
    spread: &Transforms,
    products: &mut Transforms,
    inputs: usize,
    tiles: usize,
) {
    let (inputs, first) = (inputs.min(PITCH), band.first.min(PITCH - V::LEN));
    let (zero, biases) = (V::splat(simd, 0.0), load::<S, V>(simd, &band.biases, 0));
    let (weights, mut starts) = (V::rows(&band.weights), [0; P]);
    for p in 0..P {
        starts[p] = p * PITCH;
    }
    for product in 0..PRODUCTS {
        let weights = &weights[product * inputs..][..inputs];
        for part in 0..tiles.min(BATCH).div_ceil(P) {
            // This product is gathered into every output just once.
            let mut sums = [if product == PATCH + 1 { biases } else { zero }; P];
            let slot = part * P * PITCH;
            accumulate::<S, V, P, false>(
                simd,
                &mut sums,
                &spread[product][slot..],
                starts,
                weights,
            );
            for p in 0..P {
                store(sums[p], &mut products[product], slot + starts[p] + first);
            }
        }
    }
}

/// Where a tile's outputs go. Both slices start at its first pixel.
struct Target<'a> {
    /// What a residual adds.
    from: &'a [f32],
    into: &'a mut [f32],
    outputs: usize,
    out_row: usize,
    finish: Finish,
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
#[cfg_attr(target_family = "wasm", inline(never))]
fn gather_tile<S: Simd, V: SimdFloat<S, Element = f32>>(
    simd: S,
    products: &Transforms,
    slot: usize,
    channel: usize,
    to: &mut Target,
) {
    let (right, slot) = (to.outputs.min(PITCH), (slot + channel).min(SLOTS - V::LEN));
    let zeros = [V::splat(simd, 0.0); PATCH];
    let mut rows = [zeros; TILE];
    for x in 0..PATCH {
        let mut six = zeros;
        for line in 0..PATCH {
            six[line] = load(simd, &products[line * PATCH + x], slot);
        }
        let gathered = gather(simd, six);
        for y in 0..TILE {
            rows[y][x] = gathered[y];
        }
    }
    for y in 0..TILE {
        let (start, length) = (y * to.out_row + channel, (TILE - 1) * right + V::LEN);
        let from = if to.finish == Finish::Residual { &to.from[start..][..length] } else { &[] };
        let (into, sums) = (&mut to.into[start..][..length], gather(simd, rows[y]));
        for x in 0..TILE {
            to.finish.store(simd, sums[x], from, into, x * right);
        }
    }
}

#[inline(always)]
fn spread<S: Simd, V: SimdFloat<S, Element = f32>>(simd: S, d: [V; PATCH]) -> [V; PATCH] {
    let (two, four) = (V::splat(simd, 2.0), V::splat(simd, 4.0));
    let (even_1, odd_1) = (d[2].mul_add(-four, d[4]), d[1].mul_add(-four, d[3]));
    let (even_2, odd_2) = (d[4] - d[2], d[3] - d[1]);
    [
        (d[0] - d[2]).mul_add(four, even_2),
        even_1 + odd_1,
        even_1 - odd_1,
        odd_2.mul_add(two, even_2),
        odd_2.mul_add(-two, even_2),
        odd_2.mul_add(-four, d[5] - d[3]),
    ]
}

#[inline(always)]
fn gather<S: Simd, V: SimdFloat<S, Element = f32>>(simd: S, m: [V; PATCH]) -> [V; TILE] {
    let (even_1, odd_1, even_2, odd_2) = (m[1] + m[2], m[1] - m[2], m[3] + m[4], m[3] - m[4]);
    [
        m[0] + even_1 + even_2,
        odd_2.mul_add(V::splat(simd, 2.0), odd_1),
        even_2.mul_add(V::splat(simd, 4.0), even_1),
        odd_2.mul_add(V::splat(simd, 8.0), odd_1 + m[5]),
    ]
}
