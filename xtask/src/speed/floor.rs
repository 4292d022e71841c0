//! The floor under any work on photos: decoding them with libjpeg-turbo, on one thread.
//!
//! It is called through Pillow, whose wheels contain it, so the time includes keeping the pixels
//! in memory, as our own decoding must. `PYTHON` names the interpreter, if not `python3`.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::bench::once;

/// Prints the sum of each file's best time of three, without the interpreter's start.
const SCRIPT: &str = "
import sys, timeit
from PIL import Image, features
assert features.check('libjpeg_turbo')
times = lambda file: timeit.repeat(lambda: Image.open(file).load(), number=1, repeat=3)
print(sum(min(times(file)) for file in sys.argv[1:]))
";

/// Seconds to decode them all.
pub fn seconds(photos: &[PathBuf]) -> Result<f64> {
    let mut python = Command::new(std::env::var_os("PYTHON").unwrap_or_else(|| "python3".into()));
    let run = once(python.args(["-c", SCRIPT]).args(photos));
    Ok(run.context("the floor needs Python with Pillow")?.output.trim().parse()?)
}
