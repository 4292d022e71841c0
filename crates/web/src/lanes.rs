//! Where work runs: off the async thread, and with a bound on how much at once.

use std::sync::Arc;

use tokio::sync::Semaphore;
use unpuzzle_app::api::Work;

use crate::refusal::Refusal;

/// Each kind of work queues by itself, so that a long jigsaw never holds up a Sudoku.
pub struct Lanes {
    /// Sudoku as text: solving, hints, generating.
    sudoku: Lane,
    /// Sudoku photos. Few at a time, as one may take 600 MB.
    photos: Lane,
    /// Changes to jigsaw projects.
    jigsaw: Lane,
    /// Reading and drawing jigsaw projects.
    views: Lane,
}

impl Lanes {
    pub fn new() -> Self {
        Self {
            sudoku: Lane::new("Sudoku", 8, 64),
            photos: Lane::new("photos", 2, 64),
            jigsaw: Lane::new("jigsaws", 3, 16),
            views: Lane::new("pictures", 4, 256),
        }
    }

    /// Runs the job in the lane for such work, or at once if it is too little to need one.
    pub async fn run<T: Send + 'static>(
        &self,
        work: Work,
        job: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let lane = match work {
            Work::Instant => return job(),
            Work::Sudoku => &self.sudoku,
            Work::Picture => &self.photos,
            Work::Change => &self.jigsaw,
            Work::View | Work::Deletion => &self.views,
        };
        lane.run(job).await
    }
}

struct Lane {
    name: &'static str,
    running: Arc<Semaphore>,
    admitted: Arc<Semaphore>,
}

impl Lane {
    fn new(name: &'static str, running: usize, waiting: usize) -> Self {
        Self {
            name,
            running: Semaphore::new(running).into(),
            admitted: Semaphore::new(running + waiting).into(),
        }
    }

    /// Runs the job in its turn. Once started it finishes, even if the client has gone. A panic
    /// fails only this job.
    async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let admission =
            self.admitted.clone().try_acquire_owned().map_err(|_| Refusal::busy(self.name))?;
        let turn = self.running.clone().acquire_owned().await.map_err(Refusal::internal)?;
        let work = tokio::task::spawn_blocking(move || {
            let _permits = (admission, turn);
            // In a shared pool a short job would wait behind a long one's tasks, and a thread that
            // holds a project's lock could pick up a job that waits for it.
            let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
            pool.build().map_err(Refusal::internal)?.install(job)
        });
        work.await.unwrap_or_else(|panic| {
            Err(Refusal::internal(format!("this is a bug in unpuzzle: {panic}")))
        })
    }
}

#[cfg(test)]
mod tests {
    use axum::response::IntoResponse;

    use super::*;

    #[test]
    fn a_full_lane_refuses_and_a_panic_frees_its_place() {
        tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
            let lane = Arc::new(Lane::new("tests", 1, 0));
            let (release, released) = std::sync::mpsc::channel::<()>();
            let shared = lane.clone();
            let first = tokio::spawn(async move {
                shared.run::<()>(move || panic!("{:?}", released.recv())).await
            });
            tokio::task::yield_now().await;
            assert_eq!(lane.run(|| Ok(())).await.into_response().status(), 429);
            drop(release);
            assert_eq!(first.await.unwrap().into_response().status(), 500);
            assert_eq!(lane.run(|| Ok(7)).await.unwrap(), 7);
        });
    }
}
