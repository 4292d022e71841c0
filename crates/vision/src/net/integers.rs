//! A layer's inputs and weights as 16-bit integers, two in the bits of each `f32`. x86 and
//! WebAssembly multiply and add a pair of those as quickly as one float.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i16x16, i32x8};

use super::buffer::Buffer;
use super::map::Map;
use super::multiply::{LANES, load};

/// The integer that the largest input becomes. Weights get the rest of a sum's 31 bits.
const LARGEST_INPUT: f32 = 8191.0;
/// Adding this leaves a float's nearest integer in its low bits.
const ROUNDER: f32 = 12_582_912.0;

/// A [`Map`]'s values, border included.
pub struct Packed {
    pub pairs: Buffer,
    /// What the integer 1 stands for.
    pub unit: f32,
}

impl Packed {
    pub fn of(level: Level, map: &Map) -> Self {
        let largest = dispatch!(level, simd => largest(simd, &map.values));
        let mut packed = Self::unfilled(map.values.len(), largest);
        dispatch!(level, simd => pack(simd, &map.values, packed.unit, &mut packed.pairs));
        packed
    }

    /// Packs each row as soon as it is made, so that the floats never leave the cache.
    pub fn from_rows(level: Level, rows: &Rows) -> Self {
        let length = (rows.width + 2) * rows.channels;
        let mut packed = Self::unfilled(length * (rows.height + 2), rows.largest);
        let mut line = vec![0.0; length];
        for (y, pairs) in packed.pairs.chunks_exact_mut(length / 2).enumerate() {
            if y == 0 || y > rows.height {
                pairs.fill(0.0);
            } else {
                (rows.fill)(y - 1, &mut line[rows.channels..length - rows.channels]);
                dispatch!(level, simd => pack(simd, &line, packed.unit, pairs));
            }
        }
        packed
    }

    fn unfilled(values: usize, largest: f32) -> Self {
        Self { pairs: Buffer::new(values / 2), unit: largest.max(f32::EPSILON) / LARGEST_INPUT }
    }
}

/// A first layer's input, made a row at a time.
pub struct Rows<'a> {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Values for each pixel.
    pub channels: usize,
    /// No value is further from 0.
    pub largest: f32,
    /// Writes the row with this number, pixel by pixel.
    pub fill: &'a dyn Fn(usize, &mut [f32]),
}

impl Rows<'_> {
    pub(super) fn to_map(&self) -> Map {
        let mut map = Map::unfilled(self.width, self.height, self.channels);
        (0..self.height).for_each(|y| (self.fill)(y, map.row_mut(y)));
        map
    }
}

/// Pairs the weights of successive inputs. Also gives what 1 stands for in each output's weights,
/// which is chosen so that no sum can overflow.
pub fn pack_weights(weights: &[f32], outputs: usize) -> (Vec<f32>, Vec<f32>) {
    let unit = |output: usize| {
        let sizes = weights[output..].iter().step_by(outputs).map(|weight| weight.abs());
        // Rounding adds up to a half to each weight.
        let room = i32::MAX as f32 / LARGEST_INPUT - (weights.len() / outputs) as f32;
        let largest = sizes.clone().fold(f32::EPSILON, f32::max);
        (sizes.sum::<f32>() / room).max(largest / f32::from(i16::MAX))
    };
    let units: Vec<f32> = (0..outputs).map(unit).collect();
    let pairs = weights.chunks_exact(2 * outputs).flat_map(|two| {
        let pair = move |(at, unit): (usize, &f32)| pair(two[at] / unit, two[outputs + at] / unit);
        units.iter().enumerate().map(pair)
    });
    (pairs.collect(), units)
}

#[inline(always)]
fn pair(first: f32, second: f32) -> f32 {
    f32::from_bits((first + ROUNDER).to_bits() & 0xffff | (second + ROUNDER).to_bits() << 16)
}

#[inline(always)]
fn largest<S: Simd>(simd: S, values: &[f32]) -> f32 {
    let (blocks, rest) = values.as_chunks::<{ 2 * LANES }>();
    let mut most = [f32x8::splat(simd, 0.0); 2];
    for block in blocks {
        for half in 0..2 {
            most[half] = most[half].max(load::<S, f32x8<S>>(simd, block, half * LANES).abs());
        }
    }
    rest.iter().fold(most[0].max(most[1]).reduce_max(), |most, value| most.max(value.abs()))
}

#[inline(always)]
fn pack<S: Simd>(simd: S, values: &[f32], unit: f32, pairs: &mut [f32]) {
    let (scale, rounder) = (1.0 / unit, f32x8::splat(simd, ROUNDER));
    let (blocks, rest) = values.as_chunks::<{ 2 * LANES }>();
    let (into, last) = pairs.as_chunks_mut::<LANES>();
    for (block, into) in blocks.iter().zip(into) {
        let low: i32x8<S> = load::<S, f32x8<S>>(simd, block, 0).mul_add(scale, rounder).bitcast();
        let high: i32x8<S> =
            load::<S, f32x8<S>>(simd, block, LANES).mul_add(scale, rounder).bitcast();
        let zero: i32x8<S> = rounder.bitcast();
        let both: i16x16<S> = (low - zero).saturating_narrow(high - zero);
        both.bitcast::<f32x8<S>>().store_slice(into);
    }
    for (&[first, second], into) in rest.as_chunks().0.iter().zip(last) {
        *into = pair(first * scale, second * scale);
    }
}
