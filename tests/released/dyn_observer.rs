//! The methods of `dyn Observer`. Rustdoc's JSON leaves them out, so `rust_api/` does not use them.

use unpuzzle_vision::{Cancelled, Observer, RgbImage};

fn _stage<T>(observer: &dyn Observer, stage: &str, work: impl FnOnce() -> T) -> T {
    observer.stage::<T>(stage, work)
}

fn _show(observer: &dyn Observer, stage: &str, draw: impl FnOnce() -> RgbImage) {
    observer.show(stage, draw)
}

fn _check(observer: &dyn Observer) -> Result<(), Cancelled> {
    observer.check()
}
