//! How badly two sides continue each other.
//!
//! Each side predicts the row beyond it from its last two. What counts of a miss is the part that
//! the miss just before it along the seam does not explain. It is weighed against how rough both
//! sides are at that place, on a log scale, so that an outline which happens to run along the seam
//! costs little. The same measure between rows inside the two tiles is taken off, which leaves
//! about zero for true neighbours, be they sky or foliage.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::rims::{ROWS, Rims};

const LANES: usize = 8;
/// A side's roughness, in squared levels, is a floor for rounding, plus these shares of its squared
/// steps nearby and all along.
const FLOOR: f32 = 0.3;
const LOCAL: f32 = 0.5;
const WIDE: f32 = 0.15;
/// How much of the log of the roughness is taken off again.
const ROUGH_EXCUSE: f32 = 1.0;
/// The shares of the measured habits that are relied on.
const SLOPE_TRUST: f32 = 1.0;
const ECHO_TRUST: f32 = 1.0;

/// How many rows at a tile's edge are passed over, in brightness and in colour.
pub type Inset = [usize; 2];

/// One side in a form that is quick to compare: the edge, its prediction, and its roughness.
type Lanes = [[f32; LANES]; 3];

/// Lanes beyond a side's samples add nothing.
const PADDING: Lanes = [[0.0; LANES], [0.0; LANES], [0.5; LANES]];

/// The sides of all tiles, ready to be compared.
pub struct Misfits {
    /// For each side, clockwise and then anticlockwise.
    lanes: Vec<Lanes>,
    stride: usize,
    /// Each side's cost against the inside of its own tile.
    own: Vec<f32>,
    /// From a sum of the bits of floats to a mean of their logarithms.
    scale: f32,
    share: f32,
    level: Level,
}

/// How one channel goes on from row to row, as measured inside the tiles.
#[derive(Clone, Copy)]
struct Habit {
    /// The share of the last step that the next one repeats.
    slope: f32,
    /// The share of a miss that the next one along the seam repeats.
    echo: f32,
}

impl Misfits {
    pub fn new(rims: &Rims, inset: Inset) -> Self {
        let insets = [inset[0], inset[1], inset[1]];
        let habits = [0, 1, 2].map(|channel| Habit::of(rims, channel, insets[channel]));
        let stride = (3 * rims.samples).div_ceil(LANES);
        let scale = 256.0 / (1 << 23) as f32 / (3 * rims.samples) as f32;
        let (level, share) = (Level::new(), ROUGH_EXCUSE);
        let mut lanes = vec![PADDING; 8 * rims.tiles.len() * stride];
        let own = lanes.par_chunks_mut(2 * stride).enumerate().map(|(side, both)| {
            let write = |lanes: &mut [Lanes], rows: &dyn Fn(usize) -> [usize; 2], backwards| {
                for channel in 0..3 {
                    let rows = rows(insets[channel]).map(|row| rims.row(side, row, channel));
                    let values = habits[channel].prepared(rows, backwards);
                    for (index, value) in (channel * rims.samples..).zip(values) {
                        (0..3).for_each(|part| {
                            lanes[index / LANES][part][index % LANES] = value[part]
                        });
                    }
                }
            };
            let (forwards, backwards) = both.split_at_mut(stride);
            write(forwards, &|inset| [inset, inset + 1], false);
            write(backwards, &|inset| [inset, inset + 1], true);
            let mut inner = vec![PADDING; 2 * stride];
            let (outer, inner) = inner.split_at_mut(stride);
            write(outer, &|inset| [inset + 1, inset], false);
            write(
                inner,
                &|inset| [3 * inset + 2, 3 * inset + 3].map(|row| row.min(ROWS - 1)),
                false,
            );
            cost(outer, inner, share) * scale
        });
        let own = own.collect();
        Self { lanes, stride, own, scale, share, level }
    }

    /// In bits for each sample: about 0 for true neighbours, and several for strangers.
    #[inline]
    pub fn between(&self, a: usize, b: usize) -> f32 {
        // Always the same way round, so that the result is the same for both.
        let (a, b) = (a.min(b), a.max(b));
        let lanes = |index: usize| &self.lanes[index * self.stride..][..self.stride];
        let (first, second) = (lanes(2 * a), lanes(2 * b + 1));
        dispatch!(self.level, _simd => cost(first, second, self.share)) * self.scale
            - (self.own[a] + self.own[b]) / 2.0
    }
}

/// The bits of a float are nearly its logarithm, and can be summed a vector at a time.
#[inline(always)]
fn cost(first: &[Lanes], second: &[Lanes], share: f32) -> f32 {
    let (mut misses, mut roughs) = ([0_i32; LANES], [0_i32; LANES]);
    let log = |value: f32| (value.to_bits() as i32).wrapping_sub(1.0_f32.to_bits() as i32) >> 8;
    for (a, b) in first.iter().zip(second) {
        for lane in 0..LANES {
            let rough = a[2][lane] + b[2][lane];
            let (there, back) = (a[1][lane] - b[0][lane], b[1][lane] - a[0][lane]);
            misses[lane] =
                misses[lane].wrapping_add(log((rough + there * there) * (rough + back * back)));
            roughs[lane] = roughs[lane].wrapping_add(log(rough));
        }
    }
    let sum = |lanes: [i32; LANES]| lanes.into_iter().fold(0, i32::wrapping_add) as f32;
    sum(misses) - share * sum(roughs)
}

impl Habit {
    /// Least squares over some hundred sides, in which rough and smooth ones count alike.
    fn of(rims: &Rims, channel: usize, inset: usize) -> Self {
        let sides = 4 * rims.tiles.len();
        let rows = |side: usize| {
            [inset, 3 * inset + 1, 3 * inset + 2].map(|row| rims.row(side, row, channel))
        };
        let ratio = |pairs: &dyn Fn([&[f32]; 3]) -> Vec<(f32, f32)>| {
            let (mut product, mut square) = (0.0, 1e-3);
            for side in (0..sides).step_by((sides / 400) | 1) {
                let pairs = pairs(rows(side));
                let energy = pairs.iter().map(|(x, y)| 0.5 + x * x + y * y).sum::<f32>();
                product += pairs.iter().map(|(x, y)| x * y).sum::<f32>() / energy;
                square += pairs.iter().map(|(x, _)| x * x).sum::<f32>() / energy;
            }
            (product / square).clamp(0.0, 0.9)
        };
        let slope = ratio(&|[next, last, before]| {
            (0..next.len()).map(|i| (last[i] - before[i], next[i] - last[i])).collect()
        }) * SLOPE_TRUST;
        let echo = ratio(&|[next, last, before]| {
            let miss = |i: usize| next[i] - last[i] - slope * (last[i] - before[i]);
            (1..next.len()).map(|i| (miss(i - 1), miss(i))).collect()
        }) * ECHO_TRUST;
        Self { slope, echo }
    }

    /// For each sample of a side whose last two rows are given: the three parts of [`Lanes`].
    fn prepared(
        self,
        [last, before]: [&[f32]; 2],
        backwards: bool,
    ) -> impl Iterator<Item = [f32; 3]> {
        let count = last.len();
        let fresh = move |row: &[f32], i: usize| {
            let at = |i: usize| row[if backwards { count - 1 - i } else { i }];
            if i == 0 {
                at(0) * (1.0 - self.echo * self.echo).sqrt()
            } else {
                at(i) - self.echo * at(i - 1)
            }
        };
        let steps: Vec<f32> = (0..count).map(|i| fresh(last, i) - fresh(before, i)).collect();
        let overall = (steps.iter().map(|step| step.abs()).sum::<f32>() / count as f32).powi(2);
        let (floor, local) = (FLOOR + WIDE * overall, LOCAL);
        (0..count).map(move |i| {
            let near =
                [i.saturating_sub(1), i, (i + 1).min(count - 1)].map(|i| steps[i] * steps[i]);
            let rough = floor + local * (near[0] + near[1] + near[2]) / 3.0;
            [fresh(last, i), fresh(last, i) + self.slope * steps[i], rough]
        })
    }
}
