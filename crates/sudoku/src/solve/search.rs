//! What every exhaustive search shares: the solutions found so far, and when to stop.

use std::time::Duration;

use web_time::Instant;

use crate::{Grid, Shape};

/// A limit of time, steps or both that is cheap to ask about. The clock starts at the first check,
/// so quick searches never read it.
pub(crate) struct Deadline {
    timeout: Option<Duration>,
    started: Option<Instant>,
    steps: u64,
    pub max_steps: u64,
    passed: bool,
}

impl Deadline {
    const STEPS_BETWEEN_CHECKS: u64 = 256;

    pub fn new(timeout: Option<Duration>) -> Self {
        Self { timeout, started: None, steps: 0, max_steps: u64::MAX, passed: false }
    }

    /// Counts one small step of work, and tells whether time is up.
    #[inline]
    pub fn step(&mut self) -> bool {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(Self::STEPS_BETWEEN_CHECKS) {
            self.check()
        } else {
            self.passed
        }
    }

    /// Reads the clock, and tells whether time is up.
    #[cold]
    pub fn check(&mut self) -> bool {
        self.passed = self.steps >= self.max_steps;
        if let Some(timeout) = self.timeout {
            self.passed |= self.started.get_or_insert_with(Instant::now).elapsed() >= timeout;
        }
        self.passed
    }
}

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

    /// Whether plain search was broken off. The hardest known puzzles need about 150 guesses on
    /// average, but in a nearly empty grid a hidden contradiction is met again under every
    /// unrelated guess.
    pub fn is_stalled(&self) -> bool {
        self.guesses_since_solution > 20_000 && self.count < self.limit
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
