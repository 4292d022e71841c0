//! Runs a stream of jobs on several threads, and delivers the results in order, in bounded memory.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Jobs grow until they take this long: long enough to hide the locking, short enough to share out
/// evenly.
const JOB_TIME: Duration = Duration::from_millis(2);
const MAX_JOB_SIZE: usize = 1024;
const SPIN_TIME: Duration = Duration::from_micros(200);
/// How many results, for each thread, may wait for a slow earlier one.
const BACKLOG: usize = 16;

/// `take` is asked for a job of at most the given size. The first error of `deliver` ends the run.
pub fn run<J, R: Send>(
    threads: usize,
    take: impl FnMut(usize) -> Option<J> + Send,
    work: impl Fn(J) -> R + Sync,
    deliver: impl FnMut(R) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    let source = Mutex::new((0, take));
    let state = Mutex::new(State {
        deliver,
        next: 0,
        waiting: BTreeMap::new(),
        stopped: false,
        error: None,
    });
    let queue = Queue { state, advanced: Condvar::new(), backlog: BACKLOG * threads };
    let worker = || {
        let _stop_others = StopOnPanic(&queue);
        let mut size = 1;
        while let Some((number, job)) = take_numbered(&source, size) {
            let start = Instant::now();
            let result = work(job);
            size = if start.elapsed() < JOB_TIME {
                (size * 2).min(MAX_JOB_SIZE)
            } else {
                size.div_ceil(2)
            };
            if !queue.hand_in(number, result) {
                break;
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // With fewer threads than asked for, the work still gets done.
            let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    lock(&queue.state).error.take().map_or(Ok(()), Err)
}

fn take_numbered<J>(
    source: &Mutex<(u64, impl FnMut(usize) -> Option<J>)>,
    size: usize,
) -> Option<(u64, J)> {
    let (taken, take) = &mut *lock_eagerly(source);
    let job = take(size)?;
    *taken += 1;
    Some((*taken - 1, job))
}

/// Easy puzzles are parsed in less time than a sleeping thread needs to wake, so this waits awake
/// at first.
fn lock_eagerly<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    let start = Instant::now();
    while start.elapsed() < SPIN_TIME {
        match mutex.try_lock() {
            Ok(guard) => return guard,
            Err(_) => std::hint::spin_loop(),
        }
    }
    lock(mutex)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Queue<R, D> {
    state: Mutex<State<R, D>>,
    advanced: Condvar,
    backlog: usize,
}

struct State<R, D> {
    deliver: D,
    next: u64,
    waiting: BTreeMap<u64, R>,
    stopped: bool,
    error: Option<anyhow::Error>,
}

impl<R, D: FnMut(R) -> anyhow::Result<()>> Queue<R, D> {
    /// Delivers every result whose turn has come, and tells whether to go on.
    fn hand_in(&self, number: u64, result: R) -> bool {
        let mut guard = lock(&self.state);
        let state = &mut *guard;
        state.waiting.insert(number, result);
        let others_may_wait = state.waiting.len() > self.backlog;
        while !state.stopped
            && let Some(result) = state.waiting.remove(&state.next)
        {
            state.next += 1;
            state.error = (state.deliver)(result).err();
            state.stopped = state.error.is_some();
        }
        if others_may_wait {
            self.advanced.notify_all();
        }
        let is_full =
            |state: &mut State<R, D>| !state.stopped && state.waiting.len() > self.backlog;
        !self.advanced.wait_while(guard, is_full).unwrap_or_else(PoisonError::into_inner).stopped
    }
}

/// Without this, the other threads would wait for ever for the result of one that panicked.
struct StopOnPanic<'a, R, D>(&'a Queue<R, D>);

impl<R, D> Drop for StopOnPanic<'_, R, D> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.state).stopped = true;
            self.0.advanced.notify_all();
        }
    }
}
