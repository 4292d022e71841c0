//! The part of `web-time` that the libraries use, read from our own host in the browser.
//!
//! The published crates depend on the real one, which suits any wasm-bindgen project. Our modules
//! only pass bytes, and the clock would be their one reason to install and run that tool.

#[cfg(target_family = "wasm")]
mod instant;

#[cfg(target_family = "wasm")]
pub use instant::Instant;
#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;
