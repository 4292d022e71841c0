//! 3x3 convolutions by Winograd's method: a 4x4 tile of outputs from 36 products a channel pair,
//! not 144.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::buffer::Buffer;
use super::finish::Finish;
use super::map::Map;
use super::multiply::{Band, LANES, PIXELS, accumulate, load};

const TILE: usize = 4;
/// The side of a tile's inputs, and of its transform.
const PATCH: usize = 6;
const PRODUCTS: usize = PATCH * PATCH;
/// Tiles transformed together: few enough to stay in the first-level cache.
const BATCH: usize = 2 * PIXELS;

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
    // Ordered by product, tile and channel. The padding keeps the products out of each other's
    // cache sets.
    let (in_pitch, out_pitch) =
        (BATCH * input.channels + 2 * LANES, BATCH * output.channels + 2 * LANES);
    let (mut spread, mut products) =
        (Buffer::new(PRODUCTS * in_pitch), Buffer::new(PRODUCTS * out_pitch));
    let (spread, products) = (&mut *spread, &mut *products);
    for first in (0..tiles).step_by(BATCH) {
        let batch = first..tiles.min(first + BATCH);
        for tile in batch.clone() {
            let into = &mut spread[(tile - first) * input.channels..];
            spread_tile(simd, input, (tile % across * TILE, tile / across * TILE), into, in_pitch);
        }
        for band in bands {
            let shape = [(input.channels, in_pitch), (output.channels, out_pitch)];
            match band.biases.len() / LANES {
                1 => multiply::<S, 1>(simd, band, spread, products, shape),
                2 => multiply::<S, 2>(simd, band, spread, products, shape),
                _ => multiply::<S, 3>(simd, band, spread, products, shape),
            }
        }
        for tile in batch {
            let corner = output.start_of(tile % across * TILE, tile / across * TILE);
            let (row, step) = ((output.width + 2) * output.channels, output.channels);
            let (values, results) = (&*input.values, &mut *output.values);
            for band in bands {
                for lane in (0..band.biases.len()).step_by(LANES) {
                    let sums = gather_tile(
                        simd,
                        &products[(tile - first) * step + band.first + lane..],
                        out_pitch,
                    );
                    let bias = load(simd, &band.biases, lane);
                    for y in 0..TILE {
                        for x in 0..TILE {
                            let at = corner + y * row + x * step + band.first + lane;
                            finish.store(simd, sums[y][x] + bias, values, results, at);
                        }
                    }
                }
            }
        }
    }
}

// A browser optimises a function only between its calls, and a small one sooner.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
#[cfg_attr(target_family = "wasm", inline(never))]
fn spread_tile<S: Simd>(
    simd: S,
    input: &Map,
    (x, y): (usize, usize),
    into: &mut [f32],
    pitch: usize,
) {
    let (step, row) = (input.channels, (input.width + 2) * input.channels);
    let values = &*input.values;
    for lane in (0..step).step_by(LANES) {
        let corner = input.start_of(x, y) - row - step + lane;
        let mut lines = [[f32x8::splat(simd, 0.0); PATCH]; PATCH];
        for line in 0..PATCH {
            lines[line] = spread(six(simd, &values[corner + line * row..], step));
        }
        for column in 0..PATCH {
            let spread = spread([
                lines[0][column],
                lines[1][column],
                lines[2][column],
                lines[3][column],
                lines[4][column],
                lines[5][column],
            ]);
            for line in 0..PATCH {
                spread[line]
                    .store_slice(&mut into[(line * PATCH + column) * pitch + lane..][..LANES]);
            }
        }
    }
}

/// `shape` has the channels and the pitch of `spread`, then of `products`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
#[cfg_attr(target_family = "wasm", inline(never))]
fn multiply<S: Simd, const VECTORS: usize>(
    simd: S,
    band: &Band,
    spread: &[f32],
    products: &mut [f32],
    shape: [(usize, usize); 2],
) {
    let [(inputs, in_pitch), (outputs, out_pitch)] = shape;
    for (product, weights) in band.rows::<VECTORS>().chunks_exact(inputs).enumerate() {
        for tile in (0..BATCH).step_by(PIXELS) {
            let mut sums = [[f32x8::splat(simd, 0.0); VECTORS]; PIXELS];
            accumulate(
                simd,
                &mut sums,
                &spread[product * in_pitch + tile * inputs..],
                inputs,
                weights,
            );
            for p in 0..PIXELS {
                let into = &mut products[product * out_pitch + (tile + p) * outputs + band.first..]
                    [..VECTORS * LANES];
                for v in 0..VECTORS {
                    sums[p][v].store_slice(&mut into[v * LANES..][..LANES]);
                }
            }
        }
    }
}

#[inline(always)]
fn gather_tile<S: Simd>(simd: S, products: &[f32], pitch: usize) -> [[f32x8<S>; TILE]; TILE] {
    let mut columns = [[f32x8::splat(simd, 0.0); TILE]; PATCH];
    for column in 0..PATCH {
        columns[column] = gather(six(simd, &products[column * pitch..], PATCH * pitch));
    }
    let mut sums = [[f32x8::splat(simd, 0.0); TILE]; TILE];
    for y in 0..TILE {
        sums[y] = gather([
            columns[0][y],
            columns[1][y],
            columns[2][y],
            columns[3][y],
            columns[4][y],
            columns[5][y],
        ]);
    }
    sums
}

#[inline(always)]
fn six<S: Simd>(simd: S, values: &[f32], step: usize) -> [f32x8<S>; PATCH] {
    let mut six = [f32x8::splat(simd, 0.0); PATCH];
    for i in 0..PATCH {
        six[i] = load(simd, values, i * step);
    }
    six
}

#[inline(always)]
fn spread<S: Simd>(d: [f32x8<S>; PATCH]) -> [f32x8<S>; PATCH] {
    let (even_1, odd_1) = (d[2].mul_add(-4.0, d[4]), d[1].mul_add(-4.0, d[3]));
    let (even_2, odd_2) = (d[4] - d[2], d[3] - d[1]);
    [
        (d[0] - d[2]).mul_add(4.0, even_2),
        even_1 + odd_1,
        even_1 - odd_1,
        odd_2.mul_add(2.0, even_2),
        odd_2.mul_add(-2.0, even_2),
        odd_2.mul_add(-4.0, d[5] - d[3]),
    ]
}

#[inline(always)]
fn gather<S: Simd>(m: [f32x8<S>; PATCH]) -> [f32x8<S>; TILE] {
    let (even_1, odd_1, even_2, odd_2) = (m[1] + m[2], m[1] - m[2], m[3] + m[4], m[3] - m[4]);
    [
        m[0] + even_1 + even_2,
        odd_2.mul_add(2.0, odd_1),
        even_2.mul_add(4.0, even_1),
        odd_2.mul_add(8.0, odd_1 + m[5]),
    ]
}
