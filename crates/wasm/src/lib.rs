//! The browser's adapter: `unpuzzle-app`'s routes as WebAssembly modules that load on demand.
//!
//! Each binary is one module. Its host is `crates/web/page/js/engine/host.js`, which calls `main`
//! once, and then `run` for each request. The libraries are compiled once for all the modules,
//! and the linker keeps what each one reaches.

pub mod decoders;
mod host;
pub mod jobs;
mod storage;
