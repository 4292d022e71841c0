//! The jobs by address, in JSON: the one table behind the HTTP API and the browser's workers.
//!
//! A job added to the table is served, described in OpenAPI and offered in the browser with no
//! more work. Its description comes from its handler's types, so it cannot go stale.
//!
//! ```
//! use unpuzzle_app::api::{Answer, Api, Context, sudoku_routes};
//! use unpuzzle_app::jigsaw::{MemoryStorage, Projects};
//!
//! let (api, projects) = (Api::new(sudoku_routes()), Projects::new(MemoryStorage::default()));
//! let context = Context { projects: &projects, observer: &unpuzzle_vision::Silent, seed: 1 };
//! let body = br#"{"givens": "1.....2..3.....4"}"#.to_vec();
//! let answer = api.find("POST", "sudoku/solve")?.run(&context, "", body)?;
//! let Answer::Json(json) = answer else { panic!("a solution is JSON") };
//! assert!(String::from_utf8_lossy(&json).contains("1243342143122134"));
//! # Ok::<(), unpuzzle_app::Error>(())
//! ```

mod camera;
mod changes;
mod description;
mod finding;
mod jigsaw;
mod mend;
mod mend_changes;
mod message;
mod names;
mod pictures;
mod route;
mod steps;
mod sudoku;
mod table;
mod transfer;

pub use jigsaw::jigsaw_routes;
pub use mend::mend_routes;
pub use message::{Answer, Json, Params};
pub use names::Id;
pub use pictures::picture_routes;
pub use route::{Context, Method, Route, Work};
pub use steps::{jigsaw_steps, mend_steps, picture_steps};
pub use sudoku::sudoku_routes;
pub use table::{Api, Call};

pub use crate::sudoku::upload::MAX_TEXT_BYTES;
