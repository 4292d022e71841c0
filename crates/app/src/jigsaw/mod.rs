//! The jigsaw jobs, on projects that a [`Storage`] keeps. Pieces and photos are indexed from 0 in
//! calls, and numbered from 1 in JSON.

mod albums;
pub mod archive;
pub mod change;
pub mod pictures;
mod projects;
pub mod records;
mod storage;

pub use projects::Projects;
pub use storage::{Entry, MemoryStorage, Storage};
