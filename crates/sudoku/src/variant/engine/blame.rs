//! Where to guess next: in the cell that has taken part in most failures, for its candidates.

use crate::variant::clue::{Mask, highest, lowest};

/// The cell holds the digit, or else it does not.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub cell: usize,
    pub digit: Mask,
}

pub(super) struct Blame {
    /// For each cell, its share of all failures, plus one.
    weights: Vec<f64>,
    size: i32,
}

impl Blame {
    pub fn new(cells: usize, size: usize) -> Self {
        Self { weights: vec![1.0; cells], size: size as i32 }
    }

    /// Shares one failure among these cells.
    pub fn lay_on(&mut self, cells: &[usize]) {
        let share = 1.0 / cells.len() as f64;
        cells.iter().for_each(|&cell| self.weights[cell] += share);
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
