//! Reads each picture once, and keeps only its view.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use unpuzzle_pieces::few_at_a_time;
use unpuzzle_pieces::register::{FixedPattern, Plane, View};

use crate::model::{Error, Task};

pub const STAGE: &str = "features";
/// The camera's fixed pattern is taken from so many pictures.
const SAMPLE: usize = 12;

/// A view of each fragment's picture.
pub fn views(task: &Task) -> Result<Vec<View>, Error> {
    let count = task.fragments.len();
    let size = |index: usize| task.pictures.size(task.fragments[index].picture);
    let grey = |index: usize| -> Result<Plane, Error> {
        task.observer.check()?;
        Ok(Plane::of(&*task.pictures.load(task.fragments[index].picture)?, View::PIXELS))
    };
    let mut by_size: BTreeMap<(u32, u32), Vec<usize>> = BTreeMap::new();
    (0..count).for_each(|index| by_size.entry(size(index)).or_default().push(index));
    let alike = by_size.into_values().max_by_key(Vec::len).unwrap_or_default();
    let taken = alike.len().min(SAMPLE);
    let sample: Vec<usize> = (0..taken).map(|i| alike[i * alike.len() / taken]).collect();
    let greys =
        few_at_a_time(taken, |i| grey(sample[i])).into_iter().collect::<Result<Vec<_>, _>>()?;
    let pattern = FixedPattern::of(&greys);
    let done = AtomicUsize::new(0);
    let view = |index: usize| {
        let mut grey = match sample.binary_search(&index) {
            Ok(place) => greys[place].clone(),
            Err(_) => grey(index)?,
        };
        if let Some(pattern) = pattern.as_ref().filter(|_| alike.binary_search(&index).is_ok()) {
            grey = pattern.removed_from(&grey);
        }
        let view = View::new(grey, size(index));
        task.observer.progress(STAGE, done.fetch_add(1, Ordering::Relaxed) + 1, count);
        Ok(view)
    };
    few_at_a_time(count, view).into_iter().collect()
}
