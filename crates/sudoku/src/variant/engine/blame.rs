//! Where to guess next: in the cell that has taken part in most failures, for its candidates.

use crate::variant::clue::{Mask, highest, lowest};

/// The cell holds the digit, or else it does not.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub cell: usize,
    pub digit: Mask,
}

/// Each failure counts this much more than the one before, so that old ones fade, slowly.
const GROWTH: f64 = 1.0 + 1.0 / 20_000.0;
/// Weights are scaled down here, long before they could overflow.
const RESCALE_AT: f64 = 1e50;

pub(super) struct Blame {
    increment: f64,
    /// For each cell, its share of the failures so far.
    weights: Vec<f64>,
    size: i32,
}

impl Blame {
    pub fn new(cells: usize, size: usize) -> Self {
        Self { increment: 1.0, weights: vec![1.0; cells], size: size as i32 }
    }

    /// Shares one failure among these cells.
    pub fn lay_on(&mut self, cells: &[impl Into<usize> + Copy]) {
        let share = self.increment / cells.len() as f64;
        cells.iter().for_each(|&cell| self.weights[cell.into()] += share);
    }

    pub fn fade(&mut self) {
        self.increment *= GROWTH;
        if self.increment > RESCALE_AT {
            // A weight of 0 would hide an open cell.
            self.weights
                .iter_mut()
                .for_each(|weight| *weight = *weight / RESCALE_AT + f64::EPSILON);
            self.increment = 1.0;
        }
    }

    /// `None` if every cell is settled.
    pub fn choose(&self, masks: &[Mask]) -> Option<Guess> {
        let (mut most, mut best) = (0.0, None);
        for (cell, (&mask, weight)) in masks.iter().zip(&self.weights).enumerate() {
            let urgency = weight * SHARES[mask.count_ones() as usize];
            if urgency > most {
                (most, best) = (urgency, Some(cell));
            }
        }
        // The digit farthest from the middle does most to a sum.
        let (cell, mask) = (best?, masks[best?]);
        let (low, high) = (lowest(mask), highest(mask));
        Some(Guess { cell, digit: 1 << (if low + high <= self.size + 1 { low } else { high } - 1) })
    }
}

/// By number of candidates: one over its square, or nothing if there is no choice.
const SHARES: [f64; 33] = {
    let (mut shares, mut count) = ([0.0; 33], 2);
    while count < shares.len() {
        shares[count] = 1.0 / (count * count) as f64;
        count += 1;
    }
    shares
};
