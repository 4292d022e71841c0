//! One line of the table: an address, the job behind it, and what an adapter must know to run it.

use unpuzzle_vision::Observer;

use super::description::Sketch;
use super::message::{Answer, Input, Output, Request};
use crate::error::Result;
use crate::jigsaw::Projects;

/// All that a job is given of the world.
pub struct Context<'a> {
    /// The user's jigsaws.
    pub projects: &'a Projects,
    /// Hears of progress, and may cancel.
    pub observer: &'a dyn Observer,
    /// Random, and new for each call. New puzzles and the ids of new projects come from it.
    pub seed: u64,
}

/// The HTTP methods in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Changes nothing.
    Get,
    /// Sends a body, or changes something.
    Post,
    /// Removes what the address names.
    Delete,
}

/// What a job costs and touches, so that an adapter can keep short ones from waiting for long ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// Next to nothing.
    Instant,
    /// Searches on a Sudoku.
    Sudoku,
    /// Decodes and reads a picture.
    Picture,
    /// Changes the project named by the `id` in its path. Such jobs must keep their order.
    Change,
    /// Deletes the project named by the `id` in its path, whose changes may as well stop.
    Deletion,
    /// Reads or draws projects, or makes a new one.
    View,
}

type Handler = Box<dyn Fn(&Context, Request) -> Result<Answer> + Send + Sync>;

/// A job at an address.
pub struct Route {
    /// How it is asked for.
    pub method: Method,
    /// Under `/api/`, with variable parts in braces.
    pub path: &'static str,
    /// What running it takes.
    pub work: Work,
    /// Whether its body is a file rather than a little JSON.
    pub takes_upload: bool,
    /// The HTTP status of its success.
    pub status: u16,
    pub(super) name: &'static str,
    pub(super) summary: &'static str,
    pub(super) media_types: &'static [&'static str],
    pub(super) describe: [fn(&mut Sketch); 2],
    pub(super) handler: Handler,
}

impl Method {
    /// As HTTP writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Get => "GET",
            Self::Post => "POST",
            Self::Delete => "DELETE",
        }
    }

    /// The route that gives `handler` this method and path.
    pub fn route<I: Input, O: Output>(
        self,
        path: &'static str,
        work: Work,
        handler: impl Fn(&Context, I) -> Result<O> + Send + Sync + 'static,
    ) -> Route {
        Route {
            method: self,
            path,
            work,
            takes_upload: I::IS_UPLOAD,
            status: 200,
            name: "",
            summary: "",
            media_types: &[],
            // No module describes its routes, and each would carry all their schemas.
            describe: if cfg!(target_family = "wasm") {
                [|_| {}; 2]
            } else {
                [I::describe, O::describe]
            },
            handler: Box::new(move |context, mut request| {
                handler(context, I::take(&mut request)?)?.into_answer()
            }),
        }
    }
}

impl Route {
    /// Gives it its OpenAPI `operationId` and summary.
    pub fn named(self, name: &'static str, summary: &'static str) -> Self {
        Self { name, summary, ..self }
    }

    /// Lists the types of the files that it may answer with.
    pub fn giving(self, media_types: &'static [&'static str]) -> Self {
        Self { media_types, ..self }
    }

    /// Says that it makes something new.
    pub fn creating(self) -> Self {
        Self { status: 201, ..self }
    }
}
