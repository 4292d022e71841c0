//! Runs the host's requests through a table of routes, as the server does with its own.

use serde::Deserialize;
use unpuzzle_app::api::{Answer, Api, Context, Route};
use unpuzzle_app::jigsaw::Projects;
use unpuzzle_vision::Observer;

use crate::host::{Message, on_request};
use crate::storage::HostStorage;

const JSON: &str = "application/json";

#[derive(Deserialize)]
struct Request {
    method: String,
    path: String,
    query: String,
    seed: u64,
}

/// Passes progress on. It never cancels: the host ends the whole worker instead.
struct Reporter;

impl Observer for Reporter {
    fn progress(&self, stage: &str, done: usize, total: usize) {
        Message::Progress { stage, done, total }.send(&[]);
    }
}

/// Makes this module the one for these routes.
pub fn serve(routes: impl IntoIterator<Item = Route>) {
    let (api, projects) = (Api::new(routes), Projects::new(HostStorage));
    let line = |route: &Route| (route.method.name(), route.path, format!("{:?}", route.work));
    let table: Vec<_> = api.routes().iter().map(line).collect();
    Message::Routes.send(&serde_json::to_vec(&table).unwrap_or_default());
    on_request(move || {
        let Request { method, path, query, seed } = Message::Request.ask();
        let context = Context { projects: &projects, observer: &Reporter, seed };
        let answer = api.find(&method, &path).and_then(|call| {
            let body = Message::Body.send(&[]).unwrap_or_default();
            Ok((call.route.status, call.run(&context, &query, body)?))
        });
        let (status, media_type, body) = match answer {
            Ok((status, Answer::Json(json))) => (status, JSON, json),
            Ok((status, Answer::File(file))) => (status, file.media_type, file.bytes),
            Err(error) => {
                (error.kind().status(), JSON, serde_json::to_vec(&error).unwrap_or_default())
            }
        };
        Message::Answer { status, media_type }.send(&body);
    });
}
