//! How the program ends.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Mutex;

use super::output;

/// The exit status. A batch ends with the worst of its inputs': `exit = exit.max(next)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Everything was solved or done.
    #[default]
    Done = 0,
    /// The input was read, but the answer is negative or partial.
    Negative = 1,
    /// An input could not be read, or the call is wrong.
    Failed = 2,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// Runs a command, and turns an error or a panic into one line and status 2. A closed pipe ends
/// quietly.
pub fn guard(command: impl FnOnce() -> anyhow::Result<Exit>) -> Exit {
    // A decoder's panic is caught and reported as a damaged file, so the hook must not print.
    static LAST_PANIC: Mutex<String> = Mutex::new(String::new());
    if std::env::var_os("RUST_BACKTRACE").is_none_or(|value| value == "0") {
        panic::set_hook(Box::new(|panic| {
            drop(LAST_PANIC.lock().map(|mut last| *last = panic.to_string()))
        }));
    }
    match panic::catch_unwind(AssertUnwindSafe(command)) {
        Ok(Ok(exit)) => return exit,
        Ok(Err(error)) if is_closed_pipe(&error) => return Exit::Done,
        Ok(Err(error)) => output::error(format_args!("{error:#}")),
        Err(_) => {
            let panic = LAST_PANIC.lock().map(|last| last.replace('\n', " ")).unwrap_or_default();
            output::error(format_args!("this is a bug in unpuzzle: {panic}"));
        }
    }
    Exit::Failed
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let from_json = || cause.downcast_ref::<serde_json::Error>()?.io_error_kind();
        cause.downcast_ref::<io::Error>().map(io::Error::kind).or_else(from_json)
            == Some(io::ErrorKind::BrokenPipe)
    })
}
