//! Compiles the WebAssembly modules, first getting Rust's target for them if it is missing.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, ensure};

const TARGET: &str = "wasm32-unknown-unknown";
/// The stack is as large as a native program's main one: the PDF renderer recurses deeply.
const FLAGS: &str = "-C target-feature=+simd128 -C link-arg=-zstack-size=8388608";
/// The binaries of crates/wasm.
const MODULES: [&str; 7] = ["heic", "jigsaw", "mend", "pdf", "picture", "raster", "sudoku"];

/// Each module's file name and contents.
pub fn build(root: &Path, target: &Path, quick: bool) -> anyhow::Result<Vec<(String, Vec<u8>)>> {
    add_target()?;
    let profile = if quick { "wasm-quick" } else { "wasm" };
    let flags = format!("{} {FLAGS}", env::var("RUSTFLAGS").unwrap_or_default());
    let mut cargo = Command::new("cargo");
    cargo.current_dir(root).env("RUSTFLAGS", flags.trim()).env("CARGO_TARGET_DIR", target);
    cargo.args(["build", "--locked", "--package", "unpuzzle-wasm", "--features", "modules"]);
    cargo.args(["--target", TARGET, "--profile", profile]);
    ensure!(cargo.status().context("cannot run cargo")?.success(), "the modules did not build");
    let read = |name: &str| {
        let name = format!("{name}.wasm");
        let contents = fs::read(target.join(TARGET).join(profile).join(&name))?;
        Ok((name, contents))
    };
    MODULES.into_iter().map(read).collect()
}

fn add_target() -> anyhow::Result<()> {
    let asked =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
    if Path::new(String::from_utf8_lossy(&asked?.stdout).trim()).is_dir() {
        return Ok(());
    }
    let added = Command::new("rustup").args(["target", "add", TARGET]).status();
    ensure!(
        added.is_ok_and(|status| status.success()),
        "Rust's {TARGET} target is missing, and rustup could not add it: see docs/browser.md"
    );
    Ok(())
}
