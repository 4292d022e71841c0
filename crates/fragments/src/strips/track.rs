//! What a side shows from its top to its bottom, laid out so that it can be slid along another
//! quickly. Every kind of evidence is made of sums of products of two tracks' channels.
//!
//! A right side has a value for each cell of `STRIDE` rows. A left side has two, half a cell apart,
//! and zeros beyond its ends, so that a run of offsets reads a run of values.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};

use super::network::FEATURES;

/// Cells that share one offset: about two lines of print.
pub const BLOCK: usize = 16;
/// Offsets that are tried at once.
pub const RUN: usize = 40;
/// The values of a left side that one block meets over one run.
const WINDOW: usize = 2 * BLOCK + RUN;

/// The channels, by index. The network's description comes first.
pub mod channel {
    use super::FEATURES;

    /// 1 where there is no print near.
    pub const BARE: usize = FEATURES;
    /// 1 between the side's ends.
    pub const PAPER: usize = BARE + 1;
    /// 1 where the edge can be seen.
    pub const EDGE: usize = PAPER + 1;
    /// The edge's slope against its general course, which two sides of one cut have in common.
    pub const SLOPE: usize = EDGE + 1;
    pub const SLOPE_SQUARED: usize = SLOPE + 1;
    /// The share of the band that is no bare paper.
    pub const TINT: usize = SLOPE_SQUARED + 1;
    /// The square roots of red, green and blue, in which light and noise change things evenly.
    pub const COLOURS: [usize; 3] = [TINT + 1, TINT + 2, TINT + 3];
    pub const COLOURS_SQUARED: usize = TINT + 4;
    pub const COUNT: usize = COLOURS_SQUARED + 1;
}

/// The value of each channel.
pub type Cell = [f32; channel::COUNT];

/// A side as a right side.
pub struct Right {
    /// For each block, for each channel.
    pub blocks: Vec<[[f32; BLOCK]; channel::COUNT]>,
}

/// A side as a left side.
pub struct Left {
    /// For each channel, with `WINDOW` zeros at either end.
    channels: [Vec<f32>; channel::COUNT],
}

impl Right {
    pub fn new(cells: &[Cell]) -> Self {
        let block = |cells: &[Cell]| {
            std::array::from_fn(|channel| {
                std::array::from_fn(|i| cells.get(i).map_or(0.0, |cell| cell[channel]))
            })
        };
        Self { blocks: cells.chunks(BLOCK).map(block).collect() }
    }
}

impl Left {
    /// From cells that lie half a cell apart.
    pub fn new(cells: &[Cell]) -> Self {
        let padded = |channel: usize| {
            let values = cells.iter().map(|cell| cell[channel]);
            [0.0; WINDOW].into_iter().chain(values).chain([0.0; WINDOW]).collect()
        };
        Self { channels: std::array::from_fn(padded) }
    }
}

/// One block of a right side against a left side, at a run of offsets.
pub struct Encounter<'a> {
    level: Level,
    pub block: &'a [[f32; BLOCK]; channel::COUNT],
    left: &'a Left,
    window: Range<usize>,
}

impl<'a> Encounter<'a> {
    /// At the first offset the left side is counted `ahead` half cells further. `None` if the block
    /// lies beyond its ends at every offset.
    pub fn new(right: &'a Right, block: usize, left: &'a Left, ahead: isize) -> Option<Self> {
        let start = (WINDOW + 2 * BLOCK * block).checked_add_signed(ahead)?;
        let (level, window) = (Level::new(), start..start + WINDOW);
        let fits = window.end <= left.channels[0].len();
        fits.then_some(Self { level, block: &right.blocks[block], left, window })
    }

    /// For each offset, the sum of the products of some pairs of channels, the right side's first.
    #[inline(never)]
    pub fn sums(&self, pairs: &[[usize; 2]]) -> [f32; RUN] {
        dispatch!(self.level, simd => self.sums_with(simd, pairs))
    }

    // Closures would not inherit the vector instructions.
    #[allow(clippy::needless_range_loop)]
    #[inline(always)]
    fn sums_with<S: Simd>(&self, simd: S, pairs: &[[usize; 2]]) -> [f32; RUN] {
        let mut sums = [f32x8::splat(simd, 0.0); RUN / 8];
        for &[right, left] in pairs {
            let values = &self.left.channels[left][self.window.start..][..WINDOW];
            for cell in 0..BLOCK {
                let weight = f32x8::splat(simd, self.block[right][cell]);
                for i in 0..RUN / 8 {
                    sums[i] += weight * f32x8::from_slice(simd, &values[2 * cell + 8 * i..][..8]);
                }
            }
        }
        let mut stored = [0.0; RUN];
        for i in 0..RUN / 8 {
            sums[i].store_slice(&mut stored[8 * i..][..8]);
        }
        stored
    }
}
