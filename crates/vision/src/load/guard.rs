//! Keeps a decoder from taking the program down, by its memory or by a panic.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::error::LoadError;
use super::format::Format;
use super::limits::MAX_PIXELS;

/// Pictures with more pixels than this are decoded one at a time. Phones' "50 MP" stay below it.
const HUGE_PIXELS: u64 = 60_000_000;

/// Turns a decoder's panic into an error. In WebAssembly a panic ends the module instead.
pub(super) fn guarded<T>(
    format: Format,
    decode: impl FnOnce() -> Result<T, LoadError>,
) -> Result<T, LoadError> {
    catch_unwind(AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err(LoadError::damaged(format.name())))
}

/// Checks the size, and waits until no other huge picture is being decoded: one can take 2 GB, and
/// a batch has a thread for each core. Nothing may run on rayon's pool while the guard is held, as
/// that could wait for it in turn.
pub(super) fn admit(
    format: Format,
    width: u32,
    height: u32,
) -> Result<Option<MutexGuard<'static, ()>>, LoadError> {
    static DECODING: Mutex<()> = Mutex::new(());
    check_size(format, width, height)?;
    let is_huge = u64::from(width) * u64::from(height) > HUGE_PIXELS;
    Ok(is_huge.then(|| DECODING.lock().unwrap_or_else(PoisonError::into_inner)))
}

pub(super) fn check_size(format: Format, width: u32, height: u32) -> Result<(), LoadError> {
    match u64::from(width) * u64::from(height) {
        0 => Err(LoadError::because(format.name(), "it has no pixels")),
        1..=MAX_PIXELS => Ok(()),
        _ => Err(LoadError::TooManyPixels(width, height)),
    }
}
