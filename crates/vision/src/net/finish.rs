//! What becomes of a layer's sums.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::multiply::{LANES, load};

/// What follows the sums.
#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    /// Nothing.
    Linear,
    /// Negative sums become 0.
    Rectified,
    /// Rectified, plus the input.
    Residual,
}

impl Finish {
    /// Completes the output at `at`; a residual's input has the same layout.
    #[inline(always)]
    pub(super) fn store<S: Simd>(
        self,
        simd: S,
        sum: f32x8<S>,
        input: &[f32],
        output: &mut [f32],
        at: usize,
    ) {
        let value = match self {
            Self::Linear => sum,
            Self::Rectified => sum.max(0.0),
            Self::Residual => sum.max(0.0) + load(simd, input, at),
        };
        value.store_slice(&mut output[at..at + LANES]);
    }
}
