//! `cargo xtask site`: the page and the WebAssembly modules as a folder of static files, which is
//! also the JavaScript package.
//!
//! It is a crate of its own so that CI can run it without first building the puzzle libraries.

mod assemble;
mod modules;
mod serve;

use std::path::{Path, PathBuf};

pub use serve::serve;

/// The checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is xtask/site")
}

fn target() -> PathBuf {
    std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), PathBuf::from)
}

/// Writes the site, and gives its folder. A `quick` one is slower and larger, and serves for tests.
pub fn build(quick: bool) -> anyhow::Result<PathBuf> {
    let (target, site) = (std::path::absolute(target())?, target().join("site"));
    assemble::write(root(), modules::build(root(), &target, quick)?, &site)?;
    Ok(site)
}
