//! What the lines share: the program, the data, timing a process and printing a row.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::jigsaw::peak_megabytes;

/// A process is run again, and its best time kept, until it has had this many rounds or seconds.
const ROUNDS: usize = 7;
const SECONDS: f64 = 1.5;
/// How often a running program's memory is read.
const POLL: Duration = Duration::from_millis(2);

pub struct Bench {
    pub data: PathBuf,
    pub exe: PathBuf,
}

impl Bench {
    pub fn new(data: PathBuf, exe: Option<PathBuf>) -> Result<Self> {
        ensure!(data.is_dir(), "{} is not a folder", data.display());
        Ok(Self { data, exe: program(exe)? })
    }

    /// The program with these arguments, on this many threads.
    pub fn unpuzzle(&self, arguments: &[&str], threads: usize) -> Command {
        let mut command = Command::new(&self.exe);
        command.args(arguments).args(["--quiet", "--threads", &threads.to_string()]);
        command
    }
}

/// The path of `exe`, or else of a release build, which is brought up to date.
pub fn program(exe: Option<PathBuf>) -> Result<PathBuf> {
    if exe.is_none() {
        once(cargo().args(["build", "--release", "--package", "unpuzzle"]))?;
    }
    let name = format!("target/release/unpuzzle{}", std::env::consts::EXE_SUFFIX);
    Ok(std::path::absolute(exe.unwrap_or_else(|| xtask_site::root().join(name)))?)
}

pub fn cargo() -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(xtask_site::root());
    command
}

/// A process that has ended well.
pub struct Run {
    /// By the wall clock, from its start to its end.
    pub seconds: f64,
    pub output: String,
}

pub fn once(command: &mut Command) -> Result<Run> {
    let start = Instant::now();
    let done = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(done.status.success(), "{command:?}: {}", String::from_utf8_lossy(&done.stderr));
    Ok(Run { seconds, output: String::from_utf8(done.stdout)? })
}

/// The quickest of a few runs, or the only one if it is long.
pub fn best(command: &mut Command) -> Result<Run> {
    let (start, mut best) = (Instant::now(), once(command)?);
    for _ in (1..ROUNDS).take_while(|_| start.elapsed().as_secs_f64() < SECONDS) {
        best.seconds = best.seconds.min(once(command)?.seconds);
    }
    Ok(best)
}

pub struct Watched {
    pub seconds: f64,
    pub megabytes: Option<u64>,
    pub is_complete: bool,
}

/// Runs a command whose puzzle may be left unfinished.
pub fn watched(command: &mut Command) -> Result<Watched> {
    let (start, mut megabytes) = (Instant::now(), None);
    let mut child = command.spawn()?;
    let process = Path::new("/proc").join(child.id().to_string());
    loop {
        if let Some(status) = child.try_wait()? {
            ensure!(matches!(status.code(), Some(0 | 1)), "{command:?} failed");
            let seconds = start.elapsed().as_secs_f64();
            return Ok(Watched { seconds, megabytes, is_complete: status.success() });
        }
        megabytes = peak_megabytes(&process).or(megabytes);
        std::thread::sleep(POLL);
    }
}

pub fn row(work: impl Display, measured: impl Display, target: impl Display, peer: impl Display) {
    println!("| {work} | {measured} | {target} | {peer} |");
}
