//! The flags that several commands share.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf, absolute};

use anyhow::Context;

/// Taken by every command.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Common options")]
pub struct Flags {
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Use this many threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = parse_threads)]
    pub threads: Option<NonZeroU16>,
    /// Print no progress or warnings, only results and errors
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

impl Flags {
    /// Sizes the thread pool. Left alone, it starts only if some work needs it.
    pub fn start_threads(&self) -> anyhow::Result<()> {
        let Some(threads) = self.threads else { return Ok(()) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get().into());
        pool.build_global().with_context(|| format!("cannot start {threads} threads"))
    }
}

fn parse_threads(text: &str) -> Result<NonZeroU16, &'static str> {
    text.parse()
        .ok()
        .filter(|count: &NonZeroU16| count.get() <= 1024)
        .ok_or("give a number from 1 to 1024")
}

/// Taken by the commands that read images.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct Stages {
    /// Write a picture of each stage of the pipeline, and their timings, into this folder
    #[arg(long = "stages", id = "stages", value_name = "DIR")]
    pub folder: Option<PathBuf>,
}

impl Stages {
    /// Whether the pictures go into this folder, or one below it.
    pub fn are_inside(&self, folder: &Path) -> std::io::Result<bool> {
        let Some(own) = &self.folder else { return Ok(false) };
        Ok(absolute(own)?.starts_with(absolute(folder)?))
    }
}
