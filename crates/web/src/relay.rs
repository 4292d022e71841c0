//! Hands each request under `/api/` to the application's table of routes, in the right lane.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, any, get, on};
use unpuzzle_app::ErrorKind;
use unpuzzle_app::api::{self, Answer, Api, Context, MAX_TEXT_BYTES, Method, Route, Work};
use unpuzzle_app::jigsaw::Projects;
use unpuzzle_vision::Observer;

use crate::body::{self, Budget, MAX_UPLOAD_BYTES, Share};
use crate::folders::Folders;
use crate::jobs::{Changes, Job};
use crate::lanes::Lanes;
use crate::refusal::Refusal;

const PREFIX: &str = "/api/";
/// iOS Safari is reported to drop a request that is silent for 60 s, so a Sudoku job that would
/// take longer is refused, with a reason, before then.
const LONGEST_SUDOKU_JOB: Duration = Duration::from_secs(55);

/// What all requests share. None of it belongs to one visitor.
pub struct Relay {
    api: Api,
    projects: Projects,
    lanes: Lanes,
    budget: Budget,
    changes: Arc<Changes>,
}

/// A request that has arrived whole.
struct Arrived {
    method: axum::http::Method,
    path: String,
    query: String,
    body: Vec<u8>,
    _share: Share,
}

/// Stops a job once nobody waits for its answer.
struct CancelOnDrop(Arc<Job>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Relay {
    pub fn new(projects: PathBuf) -> Self {
        let changes = Arc::new(Changes::default());
        let routes =
            [api::picture_routes(), api::sudoku_routes(), api::jigsaw_routes(), api::mend_routes()];
        Self {
            api: Api::new(routes.into_iter().flatten().chain(changes.routes())),
            projects: Projects::new(Folders(projects)),
            lanes: Lanes::new(),
            budget: Budget::new(),
            changes,
        }
    }

    pub fn into_routes(self) -> Router {
        let relay = Arc::new(self);
        let handler = {
            let relay = relay.clone();
            move |request| relay.answer(request)
        };
        let mut router = Router::new();
        for route in relay.api.routes() {
            let method = match route.method {
                Method::Get => MethodFilter::GET,
                Method::Post => MethodFilter::POST,
                Method::Delete => MethodFilter::DELETE,
            };
            let limited = body::limited(on(method, handler.clone()), limit_of(route));
            router = router.route(&format!("{PREFIX}{}", route.path), limited);
        }
        let describe = async move || {
            let json = relay.api.description().to_json().map_err(Refusal::internal)?;
            Ok::<_, Refusal>(respond(200, Answer::Json(json.into_bytes())))
        };
        // The table words the refusal of an address or a method that it does not have.
        router
            .method_not_allowed_fallback(handler.clone())
            .route("/api/openapi.json", get(describe))
            .route("/api/{*unknown}", any(handler))
    }

    async fn answer(self: Arc<Self>, request: Request) -> Result<Response, Refusal> {
        let (method, uri) = (request.method().clone(), request.uri().clone());
        let path = uri.path().strip_prefix(PREFIX).unwrap_or_default();
        let call = self.api.find(method.as_str(), path)?;
        let content_type = request.headers().get(header::CONTENT_TYPE);
        if content_type.is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/")) {
            let reason = "send the file itself as the body, not a form: curl --data-binary @FILE";
            return Err(ErrorKind::Malformed.because(reason).into());
        }
        let (body, _share) = self.budget.read(request, limit_of(call.route)).await?;
        let (work, query) = (call.work(&body), uri.query().unwrap_or_default().to_owned());
        let arrived = Arrived { method, path: path.to_owned(), query, body, _share };
        let project = call.project().unwrap_or_default();
        let answer = match work {
            Work::Change => self.clone().change(project, arrived).await,
            Work::Sudoku => {
                let job = self.clone().for_a_waiting_client(work, arrived);
                let reason = "this takes too long: ask for fewer puzzles, or easier ones";
                let answer = tokio::time::timeout(LONGEST_SUDOKU_JOB, job).await;
                answer.unwrap_or_else(|_| Err(ErrorKind::Unusable.because(reason).into()))
            }
            _ => {
                if work == Work::Deletion {
                    self.changes.of(project).iter().for_each(|change| change.job.cancel());
                }
                self.clone().for_a_waiting_client(work, arrived).await
            }
        };
        Ok(respond(call.route.status, answer?))
    }

    /// A change goes on if its client leaves, even while it waits for its turn.
    async fn change(self: Arc<Self>, project: &str, arrived: Arrived) -> Result<Answer, Refusal> {
        let change = self.changes.start(project)?;
        let task = tokio::spawn(async move {
            let _turn = change.turn.clone().lock_owned().await;
            let relay = self.clone();
            self.lanes.run(Work::Change, move || relay.run(arrived, &change.job)).await
        });
        task.await.map_err(Refusal::internal)?
    }

    async fn for_a_waiting_client(
        self: Arc<Self>,
        work: Work,
        arrived: Arrived,
    ) -> Result<Answer, Refusal> {
        let waiting = CancelOnDrop(Arc::default());
        let (relay, job) = (self.clone(), waiting.0.clone());
        self.lanes.run(work, move || relay.run(arrived, &*job)).await
    }

    fn run(&self, arrived: Arrived, observer: &dyn Observer) -> Result<Answer, Refusal> {
        let seed = getrandom::u64().map_err(Refusal::internal)?;
        let context = Context { projects: &self.projects, observer, seed };
        let call = self.api.find(arrived.method.as_str(), &arrived.path)?;
        Ok(call.run(&context, &arrived.query, arrived.body)?)
    }
}

fn limit_of(route: &Route) -> usize {
    if route.takes_upload { MAX_UPLOAD_BYTES } else { MAX_TEXT_BYTES }
}

fn respond(status: u16, answer: Answer) -> Response {
    let status = StatusCode::from_u16(status).unwrap_or(StatusCode::OK);
    let file = match answer {
        Answer::File(file) => file,
        Answer::Json(json) => {
            return (status, [(header::CONTENT_TYPE, "application/json")], json).into_response();
        }
    };
    let disposition = format!("attachment; filename=\"{}\"", file.name);
    let disposition = file.is_download.then_some([(header::CONTENT_DISPOSITION, disposition)]);
    let keep = HeaderValue::from_static("private, max-age=600");
    let keep = file.is_lasting.then_some([(header::CACHE_CONTROL, keep)]);
    (status, [(header::CONTENT_TYPE, file.media_type)], disposition, keep, file.bytes)
        .into_response()
}
