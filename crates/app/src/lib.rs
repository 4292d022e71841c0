//! Every job that a user can ask of unpuzzle, as synchronous calls from bytes and values to values.
//!
//! The command line, the server and the browser build are adapters over this crate, and decide
//! nothing about a puzzle themselves. What differs between them comes in from outside: projects
//! through [`jigsaw::Storage`], progress and cancelling through an observer, chance as a seed.
//!
//! [`sudoku`], [`jigsaw`], [`mend`] and [`kind`] hold the jobs. [`api`] offers them by address, in
//! JSON, to the page. The front ends pin this crate's version, so all of it may change in any
//! release.

pub mod api;
mod batch;
mod camera;
mod error;
mod file;
pub mod jigsaw;
pub mod kind;
pub mod mend;
pub mod sudoku;

pub use error::{Error, ErrorKind, Result};
pub use file::File;
