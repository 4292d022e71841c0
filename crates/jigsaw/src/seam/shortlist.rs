//! Compares tabs with blanks roughly, in 16-bit integers, to choose the few pairs that are worth
//! fitting.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i16x32, i32x16};
use rayon::prelude::*;

use super::lanes::{SAMPLES, ln};
use super::numbering::Seam;
use super::side::Side;
use crate::lowest::Lowest;

const LANES: usize = 16;
const POINTS: usize = SAMPLES / 2;
/// Each point has three channels, and they are kept two by two.
const COLOUR_PAIRS: usize = 3 * POINTS / 2;
/// Sides compared with each block of candidates while it is in the cache.
const BATCH: usize = 16;
/// L*, a* and b*. Lightness counts less, as it suffers most from uneven light.
const CHANNEL_WEIGHTS: [f32; 3] = [0.5, 0.8, 0.8];
/// The integer for one piece side, and the largest, with which sums of products fit in 32 bits.
const SHAPE_UNIT: (f32, f32) = (4096.0, 8000.0);
/// The same for one weighted Lab unit, whose sums must fit in 16 bits.
const COLOUR_UNIT: (f32, f32) = (10.0, 1300.0);
/// In piece sides: the error that a sketch leaves on a true seam.
const SHAPE_FLOOR: f32 = 0.008;
/// The same in weighted Lab units.
const COLOUR_FLOOR: f32 = 4.0;
/// How much the log of the shape's error counts, where that of the colour's counts 1.
const SHAPE_WEIGHT: f32 = 1.3;

/// A side at half the samples. `P` is two 16-bit integers and `T` is a number, or they have one for
/// each candidate of a block.
#[derive(Clone, Copy, Default)]
struct Sketch<P, T> {
    points: [P; POINTS],
    colours: [P; COLOUR_PAIRS],
    /// The sum of the points' squared lengths.
    spread: T,
    /// The sum of the colours.
    level: T,
}

type Block = Sketch<[i32; LANES], [f32; LANES]>;

fn pair(first: i16, second: i16) -> i32 {
    i32::from(first as u16) | i32::from(second) << 16
}

impl Sketch<i32, f32> {
    fn of(side: &Side, reversed: bool) -> Self {
        let index = |i: usize| if reversed { POINTS - 1 - i } else { i };
        let whole = |value: f32, (unit, most): (f32, f32)| (value * unit).clamp(-most, most) as i16;
        let mut sketch = Self::default();
        for (i, point) in sketch.points.iter_mut().enumerate() {
            let mean = |row: &[f32]| (row[2 * index(i)] + row[2 * index(i) + 1]) / 2.0;
            let (x, y) =
                (whole(mean(&side.even[0]), SHAPE_UNIT), whole(mean(&side.even[1]), SHAPE_UNIT));
            *point = pair(x, y);
            sketch.spread += f32::from(x).powi(2) + f32::from(y).powi(2);
        }
        let colour = |at: usize| {
            let (c, two) = (at / POINTS, &side.colours[1][4 * index(at % POINTS) + 1..]);
            whole(CHANNEL_WEIGHTS[c] * (two[0][c] + two[2][c]) / 2.0, COLOUR_UNIT)
        };
        for (i, both) in sketch.colours.iter_mut().enumerate() {
            let (first, second) = (colour(2 * i), colour(2 * i + 1));
            *both = pair(first, second);
            sketch.level += f32::from(first + second);
        }
        sketch
    }
}

fn block_of(sides: &[Side], chosen: &[usize]) -> Block {
    let mut block = Block::default();
    for (lane, &side) in chosen.iter().enumerate() {
        let sketch = Sketch::of(&sides[side], true);
        (block.spread[lane], block.level[lane]) = (sketch.spread, sketch.level);
        block.points.iter_mut().zip(sketch.points).for_each(|(all, own)| all[lane] = own);
        block.colours.iter_mut().zip(sketch.colours).for_each(|(all, own)| all[lane] = own);
    }
    block
}

/// A side that looks for its mates.
struct Asker {
    sketch: Sketch<i32, f32>,
    /// Its points after a quarter turn, which make a dot product a cross product.
    across: [i32; POINTS],
    /// By shape and colour; and by shape alone, for sides whose colour glare or shadow has spoilt.
    lists: [Lowest<usize>; 2],
}

impl Asker {
    fn new(side: &Side, length: usize) -> Self {
        let sketch = Sketch::of(side, false);
        let across = sketch.points.map(|point| pair((point >> 16) as i16, -(point as i16)));
        Self { sketch, across, lists: [length, length / 3].map(Lowest::new) }
    }

    fn into_mates(self) -> impl Iterator<Item = usize> {
        self.lists.into_iter().flat_map(Lowest::into_kept).map(|(_, mate)| mate)
    }
}

/// For each `usable` side, its best `length(side)` mates among those. A side whose length
/// is 0 is compared only with those that ask. Each pair comes once or twice, in either order.
pub fn shortlist(
    sides: &[Side],
    usable: &(dyn Fn(usize) -> bool + Sync),
    length: &(dyn Fn(usize) -> usize + Sync),
) -> Vec<Seam> {
    let those = |test: fn(&Side) -> bool| {
        (0..sides.len()).filter(|&i| usable(i) && test(&sides[i])).collect::<Vec<_>>()
    };
    let (tabs, blanks) = (those(|side| side.may_be_tab), those(|side| side.may_be_blank));
    let mut pairs = Vec::new();
    for (asking, offered) in [(&tabs, &blanks), (&blanks, &tabs)] {
        let asking: Vec<usize> = asking.iter().copied().filter(|&side| length(side) > 0).collect();
        let blocks: Vec<_> =
            offered.par_chunks(LANES).map(|chosen| (chosen, block_of(sides, chosen))).collect();
        pairs.par_extend(asking.par_chunks(BATCH).flat_map_iter(|batch| {
            let mut askers: Vec<_> =
                batch.iter().map(|&side| Asker::new(&sides[side], length(side))).collect();
            dispatch!(Level::new(), simd => compare(simd, &mut askers, &blocks));
            let pairs =
                |(&side, asker): (&usize, Asker)| asker.into_mates().map(move |it| (side, it));
            batch.iter().zip(askers).flat_map(pairs)
        }));
    }
    pairs.retain(|&(a, b)| a / 4 != b / 4);
    pairs
}

#[inline(always)]
fn compare<S: Simd>(simd: S, askers: &mut [Asker], blocks: &[(&[usize], Block)]) {
    for (offered, block) in blocks {
        for asker in askers.iter_mut() {
            let costs = costs(simd, asker, block);
            for (list, costs) in asker.lists.iter_mut().zip(&costs) {
                let mut below = f32x16::from_slice(simd, costs).simd_lt(list.bar).to_bitmask();
                while below != 0 {
                    let lane = below.trailing_zeros() as usize;
                    below &= below - 1;
                    if let Some(&side) = offered.get(lane) {
                        list.offer(costs[lane], side);
                    }
                }
            }
        }
    }
}

/// For each of the asker's lists.
#[inline(always)]
fn costs<S: Simd>(simd: S, asker: &Asker, block: &Block) -> [[f32; LANES]; 2] {
    let Asker { sketch, across, .. } = asker;
    let (mut dot, mut cross) = (i32x16::splat(simd, 0), i32x16::splat(simd, 0));
    for (theirs, (&own, &across)) in block.points.iter().zip(sketch.points.iter().zip(across)) {
        let theirs: i16x32<S> = i32x16::from_slice(simd, theirs).bitcast();
        dot += theirs.pairwise_dot_product(i32x16::splat(simd, own).bitcast::<i16x32<S>>());
        cross += theirs.pairwise_dot_product(i32x16::splat(simd, across).bitcast::<i16x32<S>>());
    }
    // The distance between two numbers is twice the larger, less both.
    let mut larger = i16x32::splat(simd, 0);
    for (theirs, &own) in block.colours.iter().zip(&sketch.colours) {
        let theirs: i16x32<S> = i32x16::from_slice(simd, theirs).bitcast();
        larger += theirs.max(i32x16::splat(simd, own).bitcast::<i16x32<S>>());
    }
    let twice: f32x16<S> = larger.pairwise_dot_product(i16x32::splat(simd, 2)).to_float();
    let colour = twice - f32x16::from_slice(simd, &block.level) - sketch.level;
    // The error that the best turn leaves.
    let (dot, cross): (f32x16<S>, f32x16<S>) = (dot.to_float(), cross.to_float());
    let squares = f32x16::from_slice(simd, &block.spread) + sketch.spread
        - (dot * dot + cross * cross).sqrt() * 2.0;
    let error = squares.max(0.0).sqrt() * (1.0 / (SHAPE_UNIT.0 * (POINTS as f32).sqrt()));
    let shape: [f32; LANES] = (error + SHAPE_FLOOR).into();
    let mut both: [f32; LANES] =
        (colour * (1.0 / (COLOUR_UNIT.0 * POINTS as f32)) + COLOUR_FLOOR).into();
    for (both, shape) in both.iter_mut().zip(shape) {
        *both = ln(*both) + SHAPE_WEIGHT * ln(shape);
    }
    [both, shape]
}

#[cfg(test)]
mod tests {
    use unpuzzle_vision::Point;

    use super::*;
    use crate::calibrate::Calibrated;
    use crate::solver_tests::{outlined, scene};

    /// In floats, and straight from the definitions.
    fn plain_cost(a: &Side, b: &Side) -> f32 {
        let point = |side: &Side, i: usize| {
            let [x, y] = side.even.map(|row| (row[2 * i] + row[2 * i + 1]) / 2.0);
            Point::new(x, y)
        };
        let pairs = || (0..POINTS).map(|i| (point(a, i), point(b, POINTS - 1 - i)));
        let turn: Point = pairs().map(|(a, b)| Point::new(b.dot(a), b.cross(a))).sum();
        let squares = pairs().map(|(a, b)| (a - b.rotated(turn.angle())).length_squared());
        let error = (squares.sum::<f32>() / POINTS as f32).sqrt();
        let level = |side: &Side, i: usize, c: usize| {
            CHANNEL_WEIGHTS[c] * (side.colours[1][4 * i + 1][c] + side.colours[1][4 * i + 3][c])
                / 2.0
        };
        let apart = |i: usize, c: usize| (level(a, i, c) - level(b, POINTS - 1 - i, c)).abs();
        let colour = (0..3 * POINTS).map(|at| apart(at / 3, at % 3)).sum::<f32>() / POINTS as f32;
        (colour + COLOUR_FLOOR).ln() + SHAPE_WEIGHT * (error + SHAPE_FLOOR).ln()
    }

    #[test]
    fn costs_in_integers_agree_with_floats() {
        let sides = Calibrated::new(&outlined(&scene(2, 2).build())).sides;
        let block = block_of(&sides, &(0..LANES).collect::<Vec<_>>());
        for side in &sides {
            let [tuned, _] =
                dispatch!(Level::new(), simd => costs(simd, &Asker::new(side, 3), &block));
            for (tuned, other) in tuned.into_iter().zip(&sides) {
                let plain = plain_cost(side, other);
                assert!((tuned - plain).abs() < 0.08, "{tuned} is not {plain}");
            }
        }
    }
}
