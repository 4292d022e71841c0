//! Sliding two sides along each other to find where they fit best. Paper stretches and cameras
//! tilt, so the offset may drift along the seam.
//!
//! Sides are numbered across all strips: strip `i` has the sides `2 * i` and `2 * i + 1`.

use unpuzzle_vision::stats::{best_by, logistic};

use super::curve;
use super::evidence::{Cut, Evidence};
use super::network::STRIDE;
use super::side::{Side, Strip};
use super::track::{BLOCK, Encounter, RUN};

/// From one offset to the next, in working pixels.
const STEP: f32 = STRIDE as f32 / 2.0;
/// How far a strip may stick out beyond a longer neighbour, as a share of that one's length: scans
/// crop the ends unevenly.
const OVERHANG: f32 = 0.04;
/// The cost of that overhang, and of drifting one step from a block to the next, in nats.
const OVERHANG_COST: f32 = 3.0;
const DRIFT_COST: f32 = 2.0;
/// The offsets that are found are smoothed over this many blocks.
const DRIFT_SIGMA: f32 = 1.5;
/// A block with no evidence of its own has this weight in that, in nats for a step squared.
const LEAST_SHARPNESS: f32 = 0.01;

/// For each kind of cut, the evidence that two sides were one, with what speaks for their strips'
/// ways up, in nats.
pub fn scores(strips: &[Strip], sides: [usize; 2]) -> [f32; Cut::ALL.len()] {
    let ([right, left], way_up) = likelier_way(strips, sides);
    let sliding = Sliding::new(side(strips, right), side(strips, left));
    Cut::ALL.map(|cut| {
        let totals = sliding.totals(&sliding.evidence(cut));
        totals[totals.len() - sliding.costs.len()..].iter().copied().fold(f32::MIN, f32::max)
            + way_up
    })
}

/// Places on two sides that meet, in order along the first. Each is in working pixels from its
/// side's middle, clockwise round its strip.
pub fn meetings(strips: &[Strip], sides: [usize; 2]) -> Vec<[f32; 2]> {
    let ([right, left], _) = likelier_way(strips, sides);
    let cut = strips[right / 2].cut.min(strips[left / 2].cut);
    let meetings = Sliding::new(side(strips, right), side(strips, left)).meetings(cut);
    if right == sides[0] { meetings } else { meetings.iter().rev().map(|&[a, b]| [b, a]).collect() }
}

fn side(strips: &[Strip], side: usize) -> &Side {
    &strips[side / 2].sides[side % 2]
}

/// Which of the two is better taken for the right side, and the evidence that their strips lie the
/// same way up when they meet.
fn likelier_way(strips: &[Strip], [a, b]: [usize; 2]) -> ([usize; 2], f32) {
    let [p, q] = [a, b].map(|side| logistic(strips[side / 2].rightness(side % 2)));
    let way = if p > q || (p == q && a < b) { [a, b] } else { [b, a] };
    (way, (2.0 * (p * (1.0 - q) + q * (1.0 - p))).ln())
}

/// The evidence of each block of a right side, at each offset of a left side.
struct Sliding {
    /// Of the right side and the left, in working pixels.
    lengths: [f32; 2],
    /// The first offset, in steps by which the left side's rows are counted ahead.
    first: isize,
    /// For each offset.
    costs: Vec<f32>,
    /// For each block, for each run of offsets.
    runs: Vec<Evidence>,
}

impl Sliding {
    fn new(right: &Side, left: &Side) -> Self {
        let lengths = [right.length(), left.length()];
        let slack = OVERHANG * lengths[0].max(lengths[1]) / STEP;
        let excess = ((lengths[1] - lengths[0]) / STEP) as isize;
        let runs = (excess.unsigned_abs() + (2.0 * slack) as usize).div_ceil(RUN).max(1);
        let first = (excess - (runs * RUN) as isize) / 2;
        let offsets = first..first + (runs * RUN) as isize;
        let cost = |offset: isize| {
            let beyond = offset - offset.clamp(excess.min(0), excess.max(0));
            OVERHANG_COST * beyond.abs() as f32 / slack
        };
        let mut runs = Vec::with_capacity(runs * right.as_right.blocks.len());
        for block in 0..right.as_right.blocks.len() {
            runs.extend(offsets.clone().step_by(RUN).map(|ahead| {
                let encounter = Encounter::new(&right.as_right, block, &left.as_left, ahead);
                encounter.as_ref().map_or(Evidence::NONE, Evidence::of)
            }));
        }
        Self { lengths, first, costs: offsets.map(cost).collect(), runs }
    }

    /// For each block, for each offset.
    fn evidence(&self, cut: Cut) -> Vec<f32> {
        self.runs.iter().map(|run| run.total(cut)).collect::<Vec<_>>().into_flattened()
    }

    /// For each block and offset, the evidence of the best course of offsets that ends there.
    fn totals(&self, evidence: &[f32]) -> Vec<f32> {
        let count = self.costs.len();
        let mut totals = evidence.to_vec();
        let mut before = vec![f32::MIN; count + 2];
        before[1..].iter_mut().zip(&self.costs).for_each(|(total, cost)| *total = -cost);
        // Unlike `f32::max`, this is a single vector instruction.
        let greater = |a: f32, b: f32| if a > b { a } else { b };
        for block in totals.chunks_mut(count) {
            let near = before.iter().zip(&before[1..]).zip(&before[2..]);
            for (total, ((&below, &level), &above)) in block.iter_mut().zip(near) {
                *total += greater(level, greater(below, above) - DRIFT_COST);
            }
            before[1..=count].copy_from_slice(block);
        }
        totals
    }

    /// Each block's offset on the best course.
    fn course(&self, evidence: &[f32]) -> Vec<usize> {
        let count = self.costs.len();
        let mut course: Vec<usize> = Vec::new();
        for totals in self.totals(evidence).rchunks(count) {
            let best = match course.last() {
                None => best_by(0..count, |&offset| totals[offset]),
                Some(&next) => best_by(next.saturating_sub(1)..count.min(next + 2), |&offset| {
                    totals[offset] - DRIFT_COST * offset.abs_diff(next) as f32
                }),
            };
            course.push(best.unwrap_or(0));
        }
        course.reverse();
        course
    }

    fn meetings(&self, cut: Cut) -> Vec<[f32; 2]> {
        let evidence = self.evidence(cut);
        // Each block's peak is found between the steps, and counts by how sharp it is.
        let peak = |(offset, block): (usize, &[f32])| {
            let [below, at, above] =
                [-1.0, 0.0, 1.0].map(|by| curve::at(block, offset as f32 + by));
            let sharpness = (2.0 * at - below - above).max(LEAST_SHARPNESS);
            let lean = (above - below) / (2.0 * sharpness.max(1.0));
            (offset as f32 + lean.clamp(-1.0, 1.0), sharpness)
        };
        let blocks = self.course(&evidence).into_iter().zip(evidence.chunks(self.costs.len()));
        let (peaks, weights): (Vec<_>, Vec<_>) = blocks.map(peak).unzip();
        let meeting = |(block, offset): (usize, f32)| {
            let row = (block as f32 + 0.5) * (BLOCK * STRIDE) as f32;
            let other = row + (self.first as f32 + offset) * STEP;
            [row - self.lengths[0] / 2.0, self.lengths[1] / 2.0 - other]
        };
        let offsets = curve::weighted_blur(&peaks, &weights, DRIFT_SIGMA);
        offsets.into_iter().enumerate().map(meeting).collect()
    }
}
