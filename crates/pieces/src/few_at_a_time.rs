//! Parallel work on photos, of which only a few fit in memory.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

/// More would cost memory and gain little, since the work on each photo is itself parallel.
const PHOTOS_IN_MEMORY: usize = 3;

/// The results of `work` for each index below `count`, in order, with only a few calls under way at
/// any time.
///
/// A plain parallel iterator has no such bound: a thread that waits inside one photo's work starts
/// on another photo.
pub fn few_at_a_time<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count);
    let workers = (0..PHOTOS_IN_MEMORY.min(rayon::current_num_threads())).into_par_iter();
    let mut results: Vec<(usize, T)> = workers
        .flat_map_iter(|_| std::iter::from_fn(&take).map(|index| (index, work(index))))
        .collect();
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_parallel_work_stays_within_the_bound_and_in_order() {
        let (busy, most) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = |index: usize| {
            most.fetch_max(busy.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
            (0..8).into_par_iter().for_each(|_| std::thread::yield_now());
            busy.fetch_sub(1, Ordering::SeqCst);
            index
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(8).build().unwrap();
        assert_eq!(pool.install(|| few_at_a_time(40, work)), (0..40).collect::<Vec<_>>());
        assert!(most.into_inner() <= PHOTOS_IN_MEMORY);
    }
}
