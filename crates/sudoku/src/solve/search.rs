//! What every exhaustive search shares: the solutions found so far, and when to stop.

use std::time::Duration;

use crate::deadline::Deadline;
use crate::{Grid, Shape};

/// Guesses without a solution after which plain search is broken off. The hardest known puzzles
/// need about 150 on average, but in a nearly empty grid a hidden contradiction is met again under
/// every unrelated guess.
const STALLED_GUESSES: u32 = 20_000;

/// The goal and the findings of one search.
pub(super) struct Search {
    limit: u64,
    keep: u64,
    pub deadline: Deadline,
    pub count: u64,
    guesses_since_solution: u32,
    pub solutions: [Option<Grid>; 2],
}

impl Search {
    /// Counts solutions up to `limit`.
    pub fn counting(limit: u64, timeout: Option<Duration>) -> Self {
        Self {
            limit,
            keep: 0,
            deadline: Deadline::new(timeout),
            count: 0,
            guesses_since_solution: 0,
            solutions: [None, None],
        }
    }

    /// Looks for two solutions, and keeps them.
    pub fn solving(timeout: Option<Duration>) -> Self {
        Self { keep: 2, ..Self::counting(2, timeout) }
    }

    /// Counts a solution. Its digits are asked for only if it is kept.
    #[inline]
    pub fn record(&mut self, shape: Shape, digits: impl FnOnce() -> Vec<u8>) {
        if self.count < self.keep {
            self.solutions[self.count as usize] = Some(Grid::from_valid_digits(shape, digits()));
        }
        self.count += u64::from(self.count < self.limit);
        if !self.is_stalled() {
            self.guesses_since_solution = 0;
        }
    }

    /// Counts one step of the search, and tells whether it should end.
    #[inline]
    pub fn should_stop(&mut self) -> bool {
        self.count >= self.limit || self.deadline.step()
    }

    /// Like `should_stop`, for a search that learns nothing from its failures and so may stall.
    #[inline]
    pub fn should_stop_guessing(&mut self) -> bool {
        self.guesses_since_solution += 1;
        self.should_stop() || self.is_stalled()
    }

    /// Whether plain search was broken off.
    pub fn is_stalled(&self) -> bool {
        self.guesses_since_solution > STALLED_GUESSES && self.count < self.limit
    }

    /// Forgets the findings, but not the time spent.
    pub fn start_over(&mut self) {
        (self.count, self.guesses_since_solution, self.solutions) = (0, 0, [None, None]);
    }

    /// Whether time ran out before the answer was known.
    pub fn gave_up(&self) -> bool {
        self.deadline.passed && self.count < self.limit
    }
}
