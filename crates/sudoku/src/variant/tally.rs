//! The goal and the findings of one search, by the engine or the oracle.

use super::filling::Filling;
use super::frame::Frame;
use super::outcome::Outcome;
use crate::solve::Deadline;
use crate::{Count, Solver};

/// A search that has found this many solutions gains little from starting over.
const WELL_UNDER_WAY: u64 = 100;

pub(crate) struct Tally {
    limit: u64,
    deadline: Deadline,
    gave_up: bool,
    count: u64,
    /// The first two solutions.
    kept: Vec<Vec<u8>>,
}

impl Tally {
    /// Looks for up to `limit` solutions, within the solver's bounds.
    pub fn new(solver: &Solver, limit: u64) -> Self {
        Self { limit, deadline: solver.deadline(), gave_up: false, count: 0, kept: Vec::new() }
    }

    /// Counts a solution. Its digits are asked for only if it is kept.
    pub fn record(&mut self, digits: impl FnOnce() -> Vec<u8>) {
        if self.kept.len() < 2 {
            self.kept.push(digits());
        }
        self.count += u64::from(self.count < self.limit);
    }

    /// Counts one step of the search, and tells whether it should end.
    pub fn should_stop(&mut self) -> bool {
        if self.count >= self.limit {
            return true;
        }
        self.gave_up = self.deadline.step();
        self.gave_up
    }

    /// Whether it has found all that it looks for, or so many that it is counting, not searching.
    pub fn is_well_under_way(&self) -> bool {
        self.count >= self.limit.min(WELL_UNDER_WAY)
    }

    /// Forgets the findings, but not the time and the steps spent.
    pub fn start_over(&mut self) {
        self.count = 0;
        self.kept.clear();
    }

    pub fn count(&self) -> Count {
        Count { solutions: self.count, gave_up: self.gave_up && self.count < self.limit }
    }

    pub fn outcome(self, frame: Frame) -> Outcome {
        if self.count().gave_up {
            return Outcome::GaveUp;
        }
        let mut kept = self.kept.into_iter().map(|kept| Filling::from_valid_digits(frame, kept));
        match (kept.next(), kept.next()) {
            (Some(one), Some(other)) => Outcome::Multiple(one, other),
            (Some(only), None) => Outcome::Unique(only),
            (None, _) => Outcome::None,
        }
    }
}
