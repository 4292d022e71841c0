//! Running the binary.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;
use unpuzzle_vision::{RgbImage, encode_jpeg};

/// What a finished run left behind.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Runs the command with `input` on its standard input.
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code().unwrap(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    /// Standard output as JSON Lines.
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The binary, ready for arguments.
pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_unpuzzle"));
    command.env_remove("RUST_BACKTRACE").env_remove("CLICOLOR_FORCE");
    command
}

/// Runs the binary with nothing on standard input.
pub fn unpuzzle(args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
    Run::of(command().args(args), b"")
}

/// The path of a file in `examples/`.
pub fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name)
}

/// A working directory in which one command is run.
pub struct Desk {
    folder: TempDir,
    command: &'static str,
}

impl Desk {
    pub fn for_command(command: &'static str) -> Self {
        Self { folder: tempfile::tempdir().unwrap(), command }
    }

    pub fn save(&self, name: &str, photo: &RgbImage) {
        std::fs::write(self.path(name), encode_jpeg(photo, 90).unwrap()).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn run(&self, args: &str) -> Run {
        Run::of(command().current_dir(&self.folder).arg(self.command).args(args.split(' ')), b"")
    }

    pub fn json(&self, args: &str, code: i32) -> serde_json::Value {
        let run = self.run(&format!("{args} --json"));
        assert_eq!(run.code, code, "{}", run.stderr);
        run.json().remove(0)
    }

    pub fn refused(&self, args: &str, reason: &str) {
        let run = self.run(args);
        assert!(
            run.code == 2 && run.stdout.is_empty() && run.stderr.contains(reason),
            "{args}: {run:?}"
        );
    }
}
