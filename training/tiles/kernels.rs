//! The loops that NumPy is too slow for. `kernels.py` compiles and calls them.

#![allow(dead_code)]

#[path = "../../crates/fragments/src/tiles/band.rs"]
mod band;

use std::array::from_fn;
use std::slice::{from_raw_parts, from_raw_parts_mut};

use band::{Band, TRAITS, Window};

/// A window's traits and their variances. Also the two weights of each trait.
type Pair = [[f32; TRAITS]; 2];

/// The windows of each square tile's top side, clockwise, and then of each bottom side, backwards.
#[unsafe(no_mangle)]
unsafe extern "C" fn windows(tiles: *const [u8; 3], count: usize, size: usize, out: *mut Window) {
    let tiles = unsafe { from_raw_parts(tiles, count * size * size) }.chunks(size * size);
    let tops = tiles.clone().map(|tile| Band::read(size, size, |x, y| tile[y * size + x]));
    let bottoms =
        tiles.map(|tile| Band::read(size, size, |x, y| tile[(size - y) * size - 1 - x]));
    let bands: Vec<Band> = tops.chain(bottoms).collect();
    let bleeds: Vec<_> = bands.iter().step_by(3).map(Band::bleed).collect();
    let bleed = from_fn(|i| bleeds.iter().map(|bleed| bleed[i]).sum::<f32>() / bleeds.len() as f32);
    let all = bands.iter().enumerate().flat_map(|(side, band)| band.windows(side >= count, bleed));
    all.enumerate().for_each(|(index, window)| unsafe { out.add(index).write(window) });
}

/// The logarithm to base 2 as `misfit.rs` takes it: from the bits of the float.
fn log(value: f32) -> f32 {
    (value.to_bits() as i32 - 1.0_f32.to_bits() as i32) as f32 / (1 << 23) as f32
}

/// The misfit of each of the first `count` sides with each of the second `count`.
#[unsafe(no_mangle)]
unsafe extern "C" fn misfits(
    sides: *const Pair,
    count: usize,
    windows: usize,
    weights: &Pair,
    out: *mut f32,
) {
    let sides = unsafe { from_raw_parts(sides, 2 * count * windows) };
    let out = unsafe { from_raw_parts_mut(out, count * count) };
    for (index, out) in out.iter_mut().enumerate() {
        let side = |side: usize| &sides[side * windows..][..windows];
        *out = misfit(side(index / count), side(count + index % count), weights);
    }
}

#[inline(never)]
fn misfit(first: &[Pair], second: &[Pair], weights: &Pair) -> f32 {
    let (mut wide, mut narrow) = ([0_i32; TRAITS], [0_i32; TRAITS]);
    let bits = |value: f32| (value.to_bits() as i32 - 1.0_f32.to_bits() as i32) >> 8;
    for (a, b) in first.iter().zip(second) {
        for k in 0..TRAITS {
            let (miss, variance) = (a[0][k] - b[0][k], a[1][k] + b[1][k]);
            wide[k] += bits(variance + miss * miss);
            narrow[k] += bits(variance);
        }
    }
    let mut terms = [0.0; TRAITS];
    for k in 0..TRAITS {
        terms[k] = weights[0][k] * wide[k] as f32 - weights[1][k] * narrow[k] as f32;
    }
    terms.iter().sum::<f32>() / (1 << 15) as f32
}

/// From the loss's slope by each misfit, adds up its slopes by the sides and by the weights.
#[unsafe(no_mangle)]
unsafe extern "C" fn slopes(
    sides: *const Pair,
    count: usize,
    windows: usize,
    weights: &Pair,
    by_misfit: *const f32,
    by_side: *mut Pair,
    by_weight: &mut Pair,
) {
    let sides = unsafe { from_raw_parts(sides, 2 * count * windows) };
    let by_side = unsafe { from_raw_parts_mut(by_side, 2 * count * windows) };
    let (by_first, by_second) = by_side.split_at_mut(count * windows);
    let by_misfit = unsafe { from_raw_parts(by_misfit, count * count) };
    for (index, &slope) in by_misfit.iter().enumerate().filter(|(_, slope)| **slope != 0.0) {
        for window in 0..windows {
            let [i, j] = [index / count, index % count].map(|side| side * windows + window);
            let (a, b) = (&sides[i], &sides[count * windows + j]);
            add_slopes([a, b], weights, slope, &mut by_first[i], &mut by_second[j], by_weight);
        }
    }
}

#[inline(never)]
fn add_slopes(
    [a, b]: [&Pair; 2],
    weights: &Pair,
    slope: f32,
    by_a: &mut Pair,
    by_b: &mut Pair,
    by_weight: &mut Pair,
) {
    let (a, b, in_bits) = (*a, *b, slope * std::f32::consts::LOG2_E);
    for k in 0..TRAITS {
        let (miss, variance) = (a[0][k] - b[0][k], a[1][k] + b[1][k]);
        let wide = variance + miss * miss;
        let by_wide = in_bits * weights[0][k] / wide;
        let by_variance = by_wide - in_bits * weights[1][k] / variance;
        by_a[0][k] += 2.0 * miss * by_wide;
        by_b[0][k] -= 2.0 * miss * by_wide;
        by_a[1][k] += by_variance;
        by_b[1][k] += by_variance;
        by_weight[0][k] += slope * log(wide);
        by_weight[1][k] -= slope * log(variance);
    }
}
