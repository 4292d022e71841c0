//! How well two sides continue each other, by a small network that `training/tiles` trains.
//!
//! The network sees each side alone. For every short window of it, it says what it expects on the
//! seam, as a few traits with a variance for each. Comparing two sides is then only a sum: each
//! miss counts on a log scale, so that an outline which runs along the seam costs little.

use std::array::from_fn;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, i32x16};
use rayon::prelude::*;
use unpuzzle_vision::include_weights;
use unpuzzle_vision::net::{Convolution, Finish, Level, Map};
use unpuzzle_vision::stats::mean;

use super::band::{Band, Bleed, INPUTS, TRAITS};

/// The traits from this one on, such as a slope across the seam, change their sign with the side.
const FIRST_ODD: usize = 12;
/// At most about so many sides are measured for their bleed.
const BLEED_SIDES: usize = 400;

/// A window's traits and their variances. Also the two weights of each trait.
#[repr(align(64))]
#[derive(Clone, Copy)]
struct Pair([[f32; TRAITS]; 2]);

struct Network {
    /// Two hidden layers, the last, and a shortcut from the inputs to the traits.
    layers: Vec<Convolution>,
    weights: Pair,
}

/// One is for clean tiles. The other is for a scrambled JPEG, whose outermost rows are spoiled.
static CLEAN: LazyLock<Network> =
    LazyLock::new(|| Network::new(include_weights!("../../models/tiles.bin")));
static BLED: LazyLock<Network> =
    LazyLock::new(|| Network::new(include_weights!("../../models/bled-tiles.bin")));

/// One side, read one way round.
struct Reading {
    windows: Vec<Pair>,
    /// Log-odds that it adds to any join.
    bias: f32,
    /// Windows err together, so a side twice as long says less than twice as much.
    temper: f32,
}

/// The sides of all tiles, ready to be compared.
pub struct Readings {
    /// For each side, clockwise and then backwards.
    sides: Vec<[Reading; 2]>,
    /// Whether JPEG has bled across the seams of a scrambled picture.
    pub has_bled: bool,
    weights: Pair,
    level: Level,
}

impl Readings {
    pub fn new(bands: &[Band]) -> Self {
        /// Of the first step in brightness or in colour. Clean tiles have about 0.
        const LEAST_BLEED: f32 = 0.35;
        let measured = bands.iter().step_by((bands.len() / BLEED_SIDES) | 1);
        let bleeds: Vec<Bleed> = measured.map(Band::bleed).collect();
        let bleed: Bleed = from_fn(|index| mean(bleeds.iter().map(|bleed| bleed[index])));
        let has_bled = bleed[0].max(bleed[3]) > LEAST_BLEED;
        let (network, level) = (if has_bled { &*BLED } else { &*CLEAN }, Level::new());
        let read =
            |band| [false, true].map(|backwards| network.read(level, band, backwards, bleed));
        Self {
            sides: bands.par_iter().map(read).collect(),
            has_bled,
            weights: network.weights,
            level,
        }
    }

    /// The log-odds that two sides of one length are neighbours, and not both on the picture's
    /// rim. Asked the other way round, it gives a second opinion.
    #[inline(never)]
    pub fn odds(&self, a: usize, b: usize) -> f32 {
        let (a, b) = (&self.sides[a][0], &self.sides[b][1]);
        let misfit =
            dispatch!(self.level, simd => misfit(simd, &a.windows, &b.windows, &self.weights));
        (a.bias + b.bias - misfit) * a.temper
    }
}

impl Network {
    fn new(file: &[u8]) -> Self {
        let (layers, weights) = file.split_at(file.len() - size_of::<Pair>());
        let weight = |index: usize| f32::from_le_bytes(weights.as_chunks().0[index]);
        Self {
            layers: Convolution::read_all(layers),
            weights: Pair(from_fn(|row| from_fn(|index| weight(row * TRAITS + index)))),
        }
    }

    fn read(&self, level: Level, band: &Band, is_backwards: bool, bleed: Bleed) -> Reading {
        let windows = band.windows(is_backwards, bleed);
        let inputs = Map::from_fn(windows.len().next_multiple_of(4), 1, |x, _| {
            windows.get(x).map_or([0.0; INPUTS], |window| window.inputs)
        });
        let hidden = self.layers[0].apply(level, &inputs, Finish::Rectified);
        let hidden = self.layers[1].apply(level, &hidden, Finish::Rectified);
        let out = self.layers[2].apply(level, &hidden, Finish::Linear);
        let shortcut = self.layers[3].apply(level, &inputs, Finish::Linear);
        let pairs = windows.iter().enumerate().map(|(x, window)| {
            let (out, shortcut) = (out.pixel(x, 0), shortcut.pixel(x, 0));
            let sign = |k: usize| if is_backwards && k >= FIRST_ODD { -1.0 } else { 1.0 };
            Pair([
                from_fn(|k| window.bases[k] + sign(k) * window.units[k] * (out[k] + shortcut[k])),
                from_fn(|k| window.units[k].powi(2) * out[TRAITS + k].clamp(-12.0, 12.0).exp()),
            ])
        });
        Reading {
            windows: pairs.collect(),
            bias: (0..windows.len()).map(|x| out.pixel(x, 0)[2 * TRAITS]).sum(),
            temper: (14.0 / windows.len() as f32).powf(0.3),
        }
    }
}

/// The bits of a float are nearly its logarithm, and can be summed a vector at a time.
#[inline(always)]
fn misfit<S: Simd>(simd: S, first: &[Pair], second: &[Pair], Pair(weights): &Pair) -> f32 {
    /// The lowest bits are dropped, so that the sums cannot overflow.
    const DROPPED: u32 = 8;
    let ones = -((1.0_f32.to_bits() >> DROPPED) as i32) * first.len() as i32;
    let (mut wide, mut narrow) = (i32x16::splat(simd, ones), i32x16::splat(simd, ones));
    for (Pair(a), Pair(b)) in first.iter().zip(second) {
        let miss = f32x16::from_slice(simd, &a[0]) - f32x16::from_slice(simd, &b[0]);
        let variance = f32x16::from_slice(simd, &a[1]) + f32x16::from_slice(simd, &b[1]);
        wide += (variance + miss * miss).bitcast::<i32x16<S>>() >> DROPPED;
        narrow += variance.bitcast::<i32x16<S>>() >> DROPPED;
    }
    let terms = f32x16::from_slice(simd, &weights[0]) * wide.to_float::<f32x16<S>>()
        - f32x16::from_slice(simd, &weights[1]) * narrow.to_float::<f32x16<S>>();
    terms.reduce_sum() / (1 << (23 - DROPPED)) as f32
}
