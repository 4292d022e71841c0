//! The web app of unpuzzle: an HTTP adapter over `unpuzzle-app`, and the page that uses it.
//!
//! ```
//! use unpuzzle_web::Options;
//!
//! let projects = tempfile::tempdir()?;
//! let server = Options::new(projects.path()).port(0).bind()?;
//! assert!(server.url().starts_with("http://127.0.0.1:"));
//! std::thread::spawn(|| server.run());
//! # Ok::<(), std::io::Error>(())
//! ```

mod access;
mod body;
mod folders;
mod jobs;
mod lanes;
mod page;
mod refusal;
mod relay;
mod server;

pub use body::MAX_UPLOAD_BYTES;
pub use server::{Options, Server};
