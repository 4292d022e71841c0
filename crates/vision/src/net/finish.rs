//! What becomes of a layer's sums.

use fearless_simd::prelude::*;

use super::multiply::{load, store};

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
    pub(super) fn store<S: Simd, V: SimdFloat<S, Element = f32>>(
        self,
        simd: S,
        sum: V,
        input: &[f32],
        output: &mut [f32],
        at: usize,
    ) {
        let mut value = sum.max(V::splat(simd, if self == Self::Linear { f32::MIN } else { 0.0 }));
        if self == Self::Residual {
            value += load::<S, V>(simd, input, at);
        }
        store(value, output, at);
    }
}
