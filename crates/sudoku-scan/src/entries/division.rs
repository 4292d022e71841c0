//! A way to divide a grid's digits into givens and entries, and what it is judged by.

use crate::digits::classify::Guess;
use crate::digits::style::Style;

/// Log-odds that leave no room for doubt.
pub(super) const SURE: f32 = 12.0;
/// Log-odds that the rules can overturn.
pub(super) const OPEN: f32 = 2.5;

/// One number that describes a digit's style.
pub(super) type Measure<'a> = &'a dyn Fn(&Style) -> f32;

pub(super) struct Division {
    /// For each cell, the log-odds that a digit in it is the player's.
    pub entry: Vec<f32>,
    /// The log-likelihood of the digits' looks, against their being all alike.
    pub evidence: f32,
}

/// What each cell holds, and in which style.
pub(super) struct Looks<'a> {
    pub guesses: &'a [Guess],
    pub styles: &'a [Style],
    /// Fewer digits than this cannot be all the givens.
    pub fewest_givens: usize,
}

impl Looks<'_> {
    /// The cells with a digit that these odds call given.
    pub fn givens(&self, entry: &[f32]) -> Vec<usize> {
        self.marked().filter(|&cell| entry[cell] < 0.0).collect()
    }

    pub fn entries(&self, entry: &[f32]) -> Vec<usize> {
        self.marked().filter(|&cell| entry[cell] >= 0.0).collect()
    }

    pub fn marked(&self) -> impl Iterator<Item = usize> {
        (0..self.guesses.len()).filter(|&cell| self.guesses[cell].is_marked())
    }
}
