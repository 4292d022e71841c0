//! The instruction sets on which vector code runs.

#[cfg(test)]
use fearless_simd::Level;

/// Like `fearless_simd::dispatch!`, but gives `None` on an x86-64 that cannot shuffle bytes. Code
/// that rests on shuffles would be slow there, and take minutes to compile.
#[cfg(target_arch = "x86_64")]
macro_rules! with_shuffles {
    ($level:expr, $simd:ident => $work:expr) => {{
        let level: fearless_simd::Level = $level;
        with_shuffles!(level, $simd, $work, as_avx512 as_avx2 as_sse4_2)
    }};
    ($level:ident, $simd:ident, $work:expr, $($as_set:ident)*) => {
        $(if let Some($simd) = $level.$as_set() {
            Some(fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work))
        } else)* {
            None
        }
    };
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! with_shuffles {
    ($level:expr, $simd:ident => $work:expr) => {
        Some(fearless_simd::dispatch!($level, $simd => $work))
    };
}
pub(crate) use with_shuffles;

/// Every instruction set that this machine can run, and the portable code.
#[cfg(test)]
pub(crate) fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [None];
    lesser.into_iter().flatten().chain([best, Level::baseline(), Level::fallback()]).collect()
}
