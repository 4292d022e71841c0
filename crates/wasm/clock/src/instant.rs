//! `std::time::Instant`, from the host's `performance.now()`.

use std::ops::{Add, Sub};
use std::time::Duration;

#[expect(unsafe_code, reason = "an import can only be declared so; this one takes no pointer")]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds since the worker started.
    safe fn now() -> f64;
}

/// A moment, as the time since the worker started. Its methods are those of the standard one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

#[expect(missing_docs, reason = "see the standard library")]
impl Instant {
    pub fn now() -> Self {
        Self(Duration::from_secs_f64(now() / 1000.0))
    }

    pub fn elapsed(&self) -> Duration {
        Self::now() - *self
    }

    pub fn checked_add(&self, duration: Duration) -> Option<Self> {
        self.0.checked_add(duration).map(Self)
    }

    pub fn checked_duration_since(&self, earlier: Self) -> Option<Duration> {
        self.0.checked_sub(earlier.0)
    }

    pub fn saturating_duration_since(&self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0 + duration)
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.saturating_duration_since(earlier)
    }
}
