//! The commands for the static site: building and serving it, and timing it in a browser.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, ensure};

#[derive(clap::Args)]
pub struct Args {
    /// Then serve it to this computer
    #[arg(long)]
    serve: bool,
    /// The port to serve it on
    #[arg(long, default_value = "8000")]
    port: u16,
    /// Build it sooner, but slower and larger: for tests
    #[arg(long)]
    quick: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let site = xtask_site::build(args.quick)?;
    eprintln!("The site is in {}.", site.display());
    if args.serve { xtask_site::serve(&site, args.port) } else { Ok(()) }
}

#[derive(clap::Args)]
pub struct Benchmark {
    /// Each a photo, or a folder with the photos of one jigsaw [default: the samples]
    inputs: Vec<PathBuf>,
    /// The native program to compare with [default: a release build of this checkout]
    #[arg(long)]
    exe: Option<PathBuf>,
}

pub fn benchmark(args: Benchmark) -> anyhow::Result<()> {
    let script = xtask_site::root().join("crates/web/browser-tests/site/benchmark.js");
    let mut node = Command::new("node");
    node.arg(script).args(args.inputs).env("SITE", xtask_site::build(false)?);
    node.env("UNPUZZLE", crate::speed::program(args.exe)?);
    let advice = "it needs Node.js, Chromium and `npm ci --prefix crates/web`";
    ensure!(node.status().context(advice)?.success(), "the benchmark failed: {advice}");
    Ok(())
}
