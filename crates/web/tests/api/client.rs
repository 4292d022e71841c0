//! A server for one test, and just enough HTTP to talk to it.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;

use serde_json::Value;
use unpuzzle_web::Options;

pub struct Client {
    address: String,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.head))
    }

    /// The JSON of a success.
    #[track_caller]
    pub fn ok(&self) -> Value {
        assert!(
            matches!(self.status, 200 | 201),
            "{}: {}",
            self.status,
            String::from_utf8_lossy(&self.body)
        );
        self.json()
    }

    #[track_caller]
    pub fn assert_refused(&self, status: u16, words: &str) {
        let error = self.json()["error"].to_string();
        assert!(self.status == status && error.contains(words), "{}: {error}", self.status);
    }
}

impl Client {
    /// Starts a server that runs until the tests end.
    pub fn of_new_server(projects: &Path) -> Self {
        let server = Options::new(projects).bind().unwrap();
        let address = server.url().trim_start_matches("http://").trim_end_matches('/').to_owned();
        std::thread::spawn(|| server.run());
        Self { address }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, b"")
    }

    pub fn post(&self, path: &str, json: Value) -> Reply {
        self.send("POST", path, json.to_string().as_bytes())
    }

    pub fn send(&self, method: &str, path: &str, body: &[u8]) -> Reply {
        self.send_with(method, path, &format!("Content-Length: {}", body.len()), body)
    }

    /// Sends a request, or its start, and does not wait for the answer.
    pub fn start(&self, method: &str, path: &str, headers: &str, body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let head =
            format!("{method} {path} HTTP/1.1\r\nHost: {}\r\n{headers}\r\n\r\n", self.address);
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        stream
    }

    pub fn send_with(&self, method: &str, path: &str, headers: &str, body: &[u8]) -> Reply {
        let mut stream = self.start(method, path, &format!("Connection: close\r\n{headers}"), body);
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        let body =
            reply.split_off(reply.windows(4).position(|gap| gap == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(reply).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body }
    }
}
