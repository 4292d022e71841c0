//! Sliding two sides along each other to find where they fit best. Paper stretches and cameras
//! tilt, so the offset may drift along the seam.
//!
//! Sides are numbered across all strips: strip `i` has the sides `2 * i` and `2 * i + 1`.

use unpuzzle_vision::stats::{best_by, logistic};

use super::curve;
use super::evidence::Judge;
use super::network::STRIDE;
use super::side::{Side, Strip};

/// Cells that share one offset: about two lines of print.
const BLOCK: usize = 16;
/// From one offset to the next, in working pixels.
const STEP: f32 = STRIDE as f32 / 2.0;
/// How far a strip may stick out beyond a longer neighbour, as a share of that one's length: scans
/// crop the ends unevenly.
const OVERHANG: f32 = 0.04;
/// The cost of the greatest overhang, and of drifting one step from a block to the next, in nats.
const OVERHANG_COST: f32 = 3.0;
const DRIFT_COST: f32 = 2.0;
/// The offsets that are found are smoothed over this many blocks.
const DRIFT_SIGMA: f32 = 1.5;
/// A block with no evidence of its own has this weight in that, in nats for a step squared.
const LEAST_SHARPNESS: f32 = 0.01;

/// The evidence that two sides were one, with what speaks for their strips' ways up, in nats.
pub fn score(strips: &[Strip], sides: [usize; 2]) -> f32 {
    let ([right, left], way_up) = likelier_way(strips, sides);
    let sliding = Sliding::new(side(strips, right), side(strips, left));
    sliding.totals().last().into_iter().flatten().copied().fold(f32::MIN, f32::max) + way_up
}

/// Places on two sides that meet, in order along the first. Each is in working pixels from its
/// side's middle, clockwise round its strip.
pub fn meetings(strips: &[Strip], sides: [usize; 2]) -> Vec<[f32; 2]> {
    let ([right, left], _) = likelier_way(strips, sides);
    let meetings = Sliding::new(side(strips, right), side(strips, left)).meetings();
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
    /// For each block, for each offset.
    evidence: Vec<Vec<f32>>,
}

impl Sliding {
    fn new(right: &Side, left: &Side) -> Self {
        let lengths = [right.length(), left.length()];
        let slack = (OVERHANG * lengths[0].max(lengths[1]) / STEP).ceil() as isize;
        let excess = ((lengths[1] - lengths[0]) / STEP) as isize;
        let (low, high) = (excess.min(0), excess.max(0));
        let offsets = low - slack..=high + slack;
        let cost = |offset: isize| {
            OVERHANG_COST * (offset - offset.clamp(low, high)).abs() as f32 / slack as f32
        };
        let (judge, cells) = (Judge::new(), right.as_right.print.len() as isize);
        let weigh = |block: isize, offset: isize| {
            let (track, ahead) = (&left.as_left[(offset & 1) as usize], offset >> 1);
            let end = (block + BLOCK as isize).min(cells).min(track.print.len() as isize - ahead);
            let start = block.max(-ahead);
            if start >= end {
                return 0.0;
            }
            let first = (start + ahead) as usize;
            judge.weigh(&right.as_right, start as usize..end as usize, track, first)
        };
        let of_block = |block| offsets.clone().map(|offset| weigh(block, offset)).collect();
        let evidence = (0..cells).step_by(BLOCK).map(of_block).collect();
        Self { lengths, first: low - slack, costs: offsets.map(cost).collect(), evidence }
    }

    /// For each block and offset, the evidence of the best course of offsets that ends there.
    fn totals(&self) -> Vec<Vec<f32>> {
        let start: Vec<f32> = self.costs.iter().map(|cost| -cost).collect();
        let mut totals: Vec<Vec<f32>> = Vec::with_capacity(self.evidence.len());
        for block in &self.evidence {
            let before = totals.last().unwrap_or(&start);
            let total =
                |(offset, evidence): (usize, &f32)| best_before(before, offset).1 + evidence;
            totals.push(block.iter().enumerate().map(total).collect());
        }
        totals
    }

    fn meetings(&self) -> Vec<[f32; 2]> {
        let totals = self.totals();
        let last = &totals[totals.len() - 1];
        let mut course = vec![best_by(0..last.len(), |&offset| last[offset]).unwrap_or(0)];
        for before in totals.iter().rev().skip(1) {
            course.push(best_before(before, course[course.len() - 1]).0);
        }

        // Each block's peak is found between the steps, and counts by how sharp it is.
        let peak = |(&offset, block): (&usize, &Vec<f32>)| {
            let [below, at, above] =
                [-1.0, 0.0, 1.0].map(|by| curve::at(block, offset as f32 + by));
            let sharpness = (2.0 * at - below - above).max(LEAST_SHARPNESS);
            let lean = (above - below) / (2.0 * sharpness.max(1.0));
            (offset as f32 + lean.clamp(-1.0, 1.0), sharpness)
        };
        let (peaks, weights): (Vec<_>, Vec<_>) =
            course.iter().rev().zip(&self.evidence).map(peak).unzip();
        let meeting = |(block, offset): (usize, f32)| {
            let row = (block as f32 + 0.5) * (BLOCK * STRIDE) as f32;
            let other = row + (self.first as f32 + offset) * STEP;
            [row - self.lengths[0] / 2.0, self.lengths[1] / 2.0 - other]
        };
        let offsets = curve::weighted_blur(&peaks, &weights, DRIFT_SIGMA);
        offsets.into_iter().enumerate().map(meeting).collect()
    }
}

/// The offset in the block before from which this one is best reached, and the evidence so far.
#[inline]
fn best_before(totals: &[f32], offset: usize) -> (usize, f32) {
    let mut best = (offset, totals[offset]);
    for other in [offset.saturating_sub(1), (offset + 1).min(totals.len() - 1)] {
        if totals[other] - DRIFT_COST > best.1 {
            best = (other, totals[other] - DRIFT_COST);
        }
    }
    best
}
