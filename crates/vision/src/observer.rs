//! Watching and stopping a pipeline.

use std::time::Duration;

use image::RgbImage;
use web_time::Instant;

/// Hears how a pipeline is getting on, and may stop it. Every method has a default that does
/// nothing.
///
/// Stage names are short, lower-case and fit for a file name: `"cut-out"`. Calls may come from
/// several threads.
///
/// ```
/// use unpuzzle_vision::{Cancelled, Observer, RgbImage, Silent};
///
/// fn pipeline(observer: &dyn Observer) -> Result<u32, Cancelled> {
///     let sum = observer.stage("adding", || 2 + 2);
///     observer.show("adding", || RgbImage::new(sum, sum));
///     observer.check()?;
///     Ok(sum)
/// }
/// assert_eq!(pipeline(&Silent), Ok(4));
/// ```
pub trait Observer: Sync {
    /// `done` of the stage's `total` units of work are finished. A `total` of 0 means that it is
    /// not known.
    fn progress(&self, _stage: &str, _done: usize, _total: usize) {}

    /// Whether the pipeline should stop as soon as it can.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// Whether stage pictures are worth drawing.
    fn wants_pictures(&self) -> bool {
        false
    }

    /// A picture of what the stage found.
    fn picture(&self, _stage: &str, _picture: &RgbImage) {}

    /// The stage has ended, after `elapsed`.
    fn timing(&self, _stage: &str, _elapsed: Duration) {}
}

impl dyn Observer + '_ {
    /// Runs `work` as a stage: announces it, and reports its time.
    pub fn stage<T>(&self, stage: &str, work: impl FnOnce() -> T) -> T {
        self.progress(stage, 0, 0);
        let start = Instant::now();
        let result = work();
        self.timing(stage, start.elapsed());
        result
    }

    /// Draws and hands over a stage picture, if pictures are wanted.
    pub fn show(&self, stage: &str, draw: impl FnOnce() -> RgbImage) {
        if self.wants_pictures() {
            self.picture(stage, &draw());
        }
    }

    /// An error once the observer has cancelled, for use with `?`.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }
}

/// The observer that hears nothing and never cancels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silent;

impl Observer for Silent {}

/// The observer stopped the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;
