//! What works with the last release still works. `docs/compatibility.md` explains these guards, and
//! how to record the next release.

mod commands;
mod dyn_observer;
mod features;
mod help;
mod http;
mod openapi;
mod program;
mod project;
mod record;
// Compiling is the test.
#[rustfmt::skip]
mod rust_api;
