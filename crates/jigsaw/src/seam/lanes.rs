//! Arithmetic on a seam's samples, written so that the compiler turns it into vector instructions.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use crate::piece::SIDE_STEPS;

/// Points compared along a seam: the odd points of its first side.
pub const SAMPLES: usize = SIDE_STEPS / 2;

pub type Samples = [f32; SAMPLES];

#[inline(always)]
pub fn each(value: impl Fn(usize) -> f32) -> Samples {
    let mut values = [0.0; SAMPLES];
    for (i, out) in values.iter_mut().enumerate() {
        *out = value(i);
    }
    values
}

/// Fractional steps along a side, as the step that each lies in and its share of that.
#[inline(always)]
pub fn steps_and_shares(along: &Samples) -> ([u32; SAMPLES], Samples) {
    // Adding this leaves a float's nearest integer in its low bits.
    const ROUNDER: f32 = 12_582_912.0;
    const LAST: f32 = SIDE_STEPS as f32 - 1.0;
    let rounded = each(|i| if along[i] < LAST { along[i] - 0.5 } else { LAST } + ROUNDER);
    let mut steps = [0; SAMPLES];
    for (step, rounded) in steps.iter_mut().zip(rounded) {
        *step = rounded.to_bits() % SIDE_STEPS as u32;
    }
    (steps, each(|i| along[i] - (rounded[i] - ROUNDER)))
}

/// From four numbers for each sample to the samples of each number.
#[inline(always)]
pub fn transposed<S: Simd>(simd: S, fours: &[[f32; 4]; SAMPLES]) -> [Samples; 4] {
    let mut rows = [[0.0; SAMPLES]; 4];
    for (block, sixteen) in fours.as_flattened().as_chunks::<16>().0.iter().enumerate() {
        let columns = f32x4::load_four_interleaved(simd, sixteen);
        for (row, column) in rows.iter_mut().zip(columns) {
            column.store_slice(&mut row[4 * block..][..4]);
        }
    }
    rows
}

/// Adds in a fixed order that is eight lanes wide.
#[inline(always)]
pub fn sum(value: impl Fn(usize) -> f32) -> f32 {
    let mut lanes = [0.0; 8];
    for (lane, total) in lanes.iter_mut().enumerate() {
        *total = (value(lane) + value(lane + 8)) + (value(lane + 16) + value(lane + 24));
    }
    ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6]))
        + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
}

#[inline(always)]
pub fn mean(value: impl Fn(usize) -> f32) -> f32 {
    sum(value) / SAMPLES as f32
}

/// The natural logarithm of a positive number, within 0.004.
#[inline(always)]
pub fn ln(value: f32) -> f32 {
    let bits = value.to_bits();
    let exponent = ((bits >> 23) as i32 - 127) as f32;
    let fraction = f32::from_bits(bits & 0x007f_ffff | 0x3f80_0000) - 1.0;
    (exponent + fraction + 0.3466 * fraction * (1.0 - fraction)) * std::f32::consts::LN_2
}
