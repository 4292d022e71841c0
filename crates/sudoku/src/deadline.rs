//! When a search or a relaxation has to stop.

use std::time::Duration;

use web_time::Instant;

/// A limit of time, steps or both that is cheap to ask about. The clock starts at the first check,
/// so quick searches never read it.
pub(crate) struct Deadline {
    timeout: Option<Duration>,
    started: Option<Instant>,
    steps: u64,
    pub max_steps: u64,
    pub passed: bool,
}

impl Deadline {
    /// Reading the clock costs about as much as a step.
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
