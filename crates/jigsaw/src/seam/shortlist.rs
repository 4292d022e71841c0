//! Compares every tab with every blank, roughly, to choose the few pairs that are worth fitting.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use rayon::prelude::*;

use super::lanes::{SAMPLES, ln};
use super::numbering::Seam;
use super::side::Side;
use crate::lowest::Lowest;

const LANES: usize = 8;
const POINTS: usize = SAMPLES / 2;
/// Sides compared with each block of candidates while it is in the cache.
const BATCH: usize = 16;
/// L*, a* and b*. Lightness counts less, as it suffers most from uneven light.
const CHANNEL_WEIGHTS: [(usize, f32); 3] = [(0, 0.5), (1, 0.8), (2, 0.8)];
/// In piece sides: the error that a sketch leaves on a true seam.
const SHAPE_FLOOR: f32 = 0.008;
/// The same in weighted Lab units.
const COLOUR_FLOOR: f32 = 4.0;
/// How much the log of the shape's error counts, where that of the colour's counts 1.
const SHAPE_WEIGHT: f32 = 1.3;

/// A side at half the samples. `T` is a number, or one for each of eight candidates.
#[derive(Clone, Copy, Default)]
struct Sketch<T> {
    x: [T; POINTS],
    y: [T; POINTS],
    colours: [[T; POINTS]; 3],
    /// The sum of the points' squared lengths.
    spread: T,
}

impl Sketch<f32> {
    fn of(side: &Side, reversed: bool) -> Self {
        let index = |i: usize| if reversed { POINTS - 1 - i } else { i };
        let points: [_; POINTS] =
            std::array::from_fn(|i| (side.even[2 * index(i)] + side.even[2 * index(i) + 1]) / 2.0);
        let colour = |c: usize, i: usize| {
            (side.colours[1][4 * index(i) + 1][c] + side.colours[1][4 * index(i) + 3][c]) / 2.0
        };
        Self {
            x: points.map(|point| point.x),
            y: points.map(|point| point.y),
            colours: CHANNEL_WEIGHTS
                .map(|(c, weight)| std::array::from_fn(|i| weight * colour(c, i))),
            spread: points.iter().map(|point| point.dot(*point)).sum(),
        }
    }
}

fn block_of(sides: &[Side], chosen: &[usize]) -> Sketch<[f32; LANES]> {
    let mut block = Sketch::<[f32; LANES]>::default();
    for (lane, &side) in chosen.iter().enumerate() {
        let sketch = Sketch::of(&sides[side], true);
        block.spread[lane] = sketch.spread;
        for i in 0..POINTS {
            (block.x[i][lane], block.y[i][lane]) = (sketch.x[i], sketch.y[i]);
            (0..3).for_each(|c| block.colours[c][i][lane] = sketch.colours[c][i]);
        }
    }
    block
}

#[inline(always)]
fn offer(list: &mut Lowest<usize>, costs: [f32; LANES], sides: &[usize]) {
    if costs.iter().fold(false, |any, &cost| any | (cost < list.bar)) {
        costs.into_iter().zip(sides).for_each(|(cost, &side)| list.offer(cost, side));
    }
}

/// For each `usable` side, its best `length(side)` mates among those. Each pair comes once, the
/// lower side first.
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
        let blocks: Vec<_> =
            offered.chunks(LANES).map(|chosen| (chosen, block_of(sides, chosen))).collect();
        pairs.par_extend(asking.par_chunks(BATCH).flat_map_iter(|batch| {
            // Shape alone has a list too, for sides whose colour glare or shadow has spoilt.
            let lists = |&side: &usize| {
                (Sketch::of(&sides[side], false), [length(side), length(side) / 3].map(Lowest::new))
            };
            let mut askers: Vec<_> = batch.iter().map(lists).collect();
            dispatch!(Level::new(), simd => compare(simd, &mut askers, &blocks));
            batch.iter().zip(askers).flat_map(|(&side, (_, lists))| {
                lists.into_iter().flat_map(move |list| {
                    list.into_kept()
                        .into_iter()
                        .map(move |(_, mate)| (side.min(mate), side.max(mate)))
                })
            })
        }));
    }
    pairs.retain(|&(a, b)| a / 4 != b / 4);
    pairs.par_sort_unstable();
    pairs.dedup();
    pairs
}

#[inline(always)]
fn compare<S: Simd>(
    simd: S,
    askers: &mut [(Sketch<f32>, [Lowest<usize>; 2])],
    blocks: &[(&[usize], Sketch<[f32; LANES]>)],
) {
    for (offered, block) in blocks {
        for (sketch, [by_both, by_shape]) in askers.iter_mut() {
            let zero = f32x8::splat(simd, 0.0);
            let (mut dot, mut cross, mut colour) = (zero, zero, [zero; 3]);
            for i in 0..POINTS {
                let (x, y) =
                    (f32x8::from_slice(simd, &block.x[i]), f32x8::from_slice(simd, &block.y[i]));
                dot += x.mul_add(sketch.x[i], y * sketch.y[i]);
                cross += x.mul_add(sketch.y[i], y * -sketch.x[i]);
                for (c, total) in colour.iter_mut().enumerate() {
                    *total += (f32x8::from_slice(simd, &block.colours[c][i])
                        - sketch.colours[c][i])
                        .abs();
                }
            }
            // The error that the best turn leaves.
            let squares = f32x8::from_slice(simd, &block.spread) + sketch.spread
                - (dot * dot + cross * cross).sqrt() * 2.0;
            let (mut shape, mut both) = ([0.0; LANES], [0.0; LANES]);
            ((squares.max(0.0) / POINTS as f32).sqrt() + SHAPE_FLOOR).store_slice(&mut shape);
            ((colour[0] + colour[1] + colour[2]) / POINTS as f32 + COLOUR_FLOOR)
                .store_slice(&mut both);
            for (both, shape) in both.iter_mut().zip(shape) {
                *both = ln(*both) + SHAPE_WEIGHT * ln(shape);
            }
            offer(by_both, both, offered);
            offer(by_shape, shape, offered);
        }
    }
}
