//! The jobs under way: their progress, cancelling them, and the order of each project's changes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use serde::Serialize;
use unpuzzle_app::api::Method::{Get, Post};
use unpuzzle_app::api::{Context, Id, Json, Params, Route, Work};
use unpuzzle_vision::Observer;
use utoipa::ToSchema;

use crate::refusal::Refusal;

/// Changes that may be unfinished at once, for all projects together.
const MAX_CHANGES: usize = 64;

/// The unfinished changes to projects, the oldest first.
#[derive(Default)]
pub struct Changes(Mutex<Vec<Weak<Change>>>);

/// A change counts as unfinished until it is dropped.
pub struct Change {
    project: String,
    pub job: Job,
    /// Shared by one project's changes, which wait here rather than in a lane that others need.
    pub turn: Arc<tokio::sync::Mutex<()>>,
}

/// The observer of one job.
#[derive(Default)]
pub struct Job {
    progress: Mutex<Progress>,
    cancelled: AtomicBool,
}

#[derive(Clone, Default, Serialize, ToSchema)]
struct Progress {
    stage: String,
    done: usize,
    /// 0 when it is not known.
    total: usize,
}

#[derive(Serialize, ToSchema)]
struct Current {
    job: Option<Progress>,
}

#[derive(Serialize, ToSchema)]
struct Cancellation {
    cancelled: bool,
}

impl Changes {
    pub fn start(&self, project: &str) -> Result<Arc<Change>, Refusal> {
        let turn = self.of(project).first().map(|change| change.turn.clone()).unwrap_or_default();
        let change = Arc::new(Change { project: project.to_owned(), job: Job::default(), turn });
        let mut changes = lock(&self.0);
        changes.retain(|change| change.strong_count() > 0);
        if changes.len() >= MAX_CHANGES {
            return Err(Refusal::busy("projects"));
        }
        changes.push(Arc::downgrade(&change));
        Ok(change)
    }

    /// The project's unfinished changes, the one under way first.
    pub fn of(&self, project: &str) -> Vec<Arc<Change>> {
        let changes = lock(&self.0);
        changes
            .iter()
            .filter_map(Weak::upgrade)
            .filter(|change| change.project == project)
            .collect()
    }

    /// The routes that reach a change while its own request is waiting for the answer.
    pub fn routes(self: &Arc<Self>) -> [Route; 4] {
        let changes = self.clone();
        let current = move |context: &Context, id: &str| {
            context.projects.storage().open(id)?;
            Ok(changes.of(id).into_iter().find(|change| !change.job.is_cancelled()))
        };
        let watched = current.clone();
        let progress = move |context: &Context, Params(Id { id })| {
            let change: unpuzzle_app::Result<Option<Arc<Change>>> = watched(context, &id);
            Ok(Json(Current { job: change?.map(|change| lock(&change.job.progress).clone()) }))
        };
        let cancel = move |context: &Context, Params(Id { id })| {
            let change = current(context, &id)?.inspect(|change| change.job.cancel());
            Ok(Json(Cancellation { cancelled: change.is_some() }))
        };
        [
            Get.route("jigsaw/projects/{id}/progress", Work::Instant, progress.clone())
                .named("showProgress", "How the change under way is getting on"),
            Post.route("jigsaw/projects/{id}/cancel", Work::Instant, cancel.clone())
                .named("cancelChange", "Stop the change under way, which then answers 409"),
            Get.route("mend/projects/{id}/progress", Work::Instant, progress)
                .named("showMendingProgress", "How the change under way is getting on"),
            Post.route("mend/projects/{id}/cancel", Work::Instant, cancel)
                .named("cancelMending", "Stop the change under way, which then answers 409"),
        ]
    }
}

impl Job {
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl Observer for Job {
    fn progress(&self, stage: &str, done: usize, total: usize) {
        *lock(&self.progress) = Progress { stage: stage.to_owned(), done, total };
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

/// No value here is left half-changed by a panic, so one failed job need not fail the next.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
