//! The program under test, run as a command or as a server on a loopback port, and its inputs.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

/// The folder in a [`workplace`] that holds projects.
pub const PROJECTS: &str = "projects";
/// The name there of a project that release 0.1.0 stored.
pub const STORED: &str = "stored";

/// The top of a checkout of a release, built with `--release`, whose facts are to be recorded.
pub fn release_to_record() -> Option<PathBuf> {
    env::var_os("UNPUZZLE_RECORD").map(PathBuf::from)
}

/// A file of this checkout.
pub fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The binary, ready to run in `folder`.
pub fn command(folder: &Path) -> Command {
    let released = release_to_record().map(|checkout| checkout.join("target/release/unpuzzle"));
    let mut command = Command::new(released.unwrap_or(env!("CARGO_BIN_EXE_unpuzzle").into()));
    command.current_dir(folder).env_remove("CLICOLOR_FORCE").stdin(Stdio::null());
    command
}

/// A temporary folder with `sudoku.jpg`, a whole jigsaw in `table.jpg`, two pieces of another in
/// `stray.jpg`, and the stored project.
pub fn workplace() -> TempDir {
    const PHOTO: &str = "photos/2c64fe07e7eab3e6.jpg";
    let folder = tempfile::tempdir().unwrap();
    let fixture = source("tests/fixtures/jigsaw-project-0.1.0");
    let project = folder.path().join(PROJECTS).join(STORED);
    fs::create_dir_all(project.join("photos")).unwrap();
    for (from, to) in [
        (fixture.join("project.json"), project.join("project.json")),
        (fixture.join(PHOTO), project.join(PHOTO)),
        (fixture.join(PHOTO), folder.path().join("table.jpg")),
        (source("tests/fixtures/two-pieces.jpg"), folder.path().join("stray.jpg")),
        (source("examples/sudoku.jpg"), folder.path().join("sudoku.jpg")),
    ] {
        fs::copy(from, to).unwrap();
    }
    folder
}

/// `unpuzzle serve`, which stops when this is dropped.
pub struct Server {
    process: Child,
    address: String,
}

pub struct Reply {
    pub status: u16,
    pub media_type: String,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

impl Server {
    pub fn start(workplace: &Path) -> Self {
        let arguments = ["serve", "--quiet", "--port", "0", "--data-dir", PROJECTS];
        let process = command(workplace).args(arguments).stdout(Stdio::piped()).spawn().unwrap();
        let mut server = Self { process, address: String::new() };
        let mut url = String::new();
        BufReader::new(server.process.stdout.as_mut().unwrap()).read_line(&mut url).unwrap();
        server.address = url.trim().trim_start_matches("http://").trim_end_matches('/').to_owned();
        server
    }

    /// Sends a request such as `GET /path`. HTTP/1.0 keeps the reply free of chunks.
    pub fn send(&self, request: &str, body: &[u8]) -> Reply {
        let (host, length) = (&self.address, body.len());
        let head =
            format!("{request} HTTP/1.0\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n");
        let mut stream = TcpStream::connect(host).unwrap();
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        let head_length = reply.windows(4).position(|gap| gap == b"\r\n\r\n").unwrap() + 4;
        let body = reply.split_off(head_length);
        let head = String::from_utf8(reply).unwrap().to_lowercase();
        let content_type = head.lines().find_map(|line| line.strip_prefix("content-type: "));
        Reply {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            media_type: content_type.unwrap_or("none").split(';').next().unwrap().to_owned(),
            body,
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Puzzles that draw each kind of answer.
pub mod puzzles {
    pub const EASY: &str = "1.....2..3.....4";
    /// Entries for [`EASY`], of which the first is wrong.
    pub const WRONG_ENTRIES: &str = ".43.............";
    pub const AMBIGUOUS: &str = "1...............";
    pub const CLASHING: &str = "11..............";
    /// Its steps strike candidates and follow chains.
    pub const HARD: &str =
        "..91....2..7.85.1..4...7..6..3.4.5.8.........5.6.3.2..4..6...9..9.45.6..6....93..";
}
