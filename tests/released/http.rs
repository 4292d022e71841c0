//! The status and media type of each route's answers, and the names and types of their fields.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::program::puzzles::{AMBIGUOUS, CLASHING, EASY, HARD, WRONG_ENTRIES};
use crate::program::{STORED, Server, workplace};
use crate::record::Facts;

/// A server, and what its answers have shown so far.
struct Visit {
    server: Server,
    folder: TempDir,
    facts: Facts,
}

impl Visit {
    fn start() -> Self {
        let folder = workplace();
        Self { server: Server::start(folder.path()), folder, facts: Facts::default() }
    }

    /// `case` tells requests to one route apart.
    fn send(&mut self, request: &str, case: &str, body: &[u8]) {
        let subject = format!("{request} {case}");
        let (subject, reply) = (subject.trim_end(), self.server.send(request, body));
        self.facts.add(subject, format!("answers {} with {}", reply.status, reply.media_type));
        if reply.media_type == "application/json" {
            self.facts.add_fields(subject, &reply.json());
        }
    }

    fn call(&mut self, request: &str, body: &str) {
        self.send(request, "", body.as_bytes());
    }

    fn upload(&mut self, request: &str, file: &str) {
        self.send(request, file, &fs::read(self.folder.path().join(file)).unwrap());
    }
}

#[test]
fn sudoku_routes_keep_their_answers() {
    let mut visit = Visit::start();
    let positions = [
        ("hard", json!({"givens": HARD})),
        ("clashing", json!({"givens": CLASHING})),
        ("mistaken", json!({"givens": EASY, "entries": WRONG_ENTRIES, "boxes": [2, 2]})),
    ];
    for route in ["solve", "check", "hint", "explain", "rate"] {
        for (case, position) in &positions {
            visit.send(&format!("POST /api/sudoku/{route}"), case, position.to_string().as_bytes());
        }
    }
    let ambiguous = json!({"givens": AMBIGUOUS}).to_string();
    visit.send("POST /api/sudoku/solve", "ambiguous", ambiguous.as_bytes());
    visit.send("POST /api/sudoku/solve", "not JSON", b"{");
    visit.send("POST /api/sudoku/read", "text", HARD.as_bytes());
    visit.upload("POST /api/sudoku/read?pictures=true&page=1&size=9", "sudoku.jpg");
    visit.upload("POST /api/sudoku/overlay?grid=1", "sudoku.jpg");
    let relax = json!({"givens": EASY, "method": "relaxation"});
    visit.call("POST /api/sudoku/relax", &relax.to_string());
    visit.call("POST /api/sudoku/generate", r#"{"difficulty": "easy", "seed": 1}"#);
    visit.call("POST /api/sudoku/booklet", r#"{"size": 4, "count": 2, "paper": "letter"}"#);
    for path in ["", "samples/sudoku.jpg", "samples/jigsaw.jpg", "api/nothing"] {
        visit.call(&format!("GET /{path}"), "");
    }
    visit.facts.assert_cover_record("sudoku-routes");
}

#[test]
fn jigsaw_routes_keep_their_answers() {
    let mut visit = Visit::start();
    visit.call("GET /api/jigsaw/projects", "");
    visit.call("POST /api/jigsaw/projects", "");
    visit.call("GET /api/jigsaw/projects/nothing", "");
    let project = format!("/api/jigsaw/projects/{STORED}");
    for (method, route, body) in [
        ("GET", "", ""),
        ("GET", "/progress", ""),
        ("POST", "/cancel", ""),
        ("GET", "/photos/2?side=100", ""),
        ("GET", "/candidates?at=r2c2&group=0&top=2&pictures=true", ""),
        ("GET", "/candidates?piece=5", ""),
        ("GET", "/files/assembled.jpg", ""),
        ("GET", "/files/assembled.png", ""),
        ("GET", "/files/assembled-numbered.png", ""),
        ("GET", "/files/animation.gif", ""),
        ("GET", "/files/guide.html", ""),
        ("POST", "/place", r#"{"piece": 10, "at": "r3c3", "group": 0}"#),
        ("POST", "/reject", r#"{"pieces": [7, 3]}"#),
        ("DELETE", "/pieces/4", ""),
        ("POST", "/undo", ""),
        ("POST", "/view", r#"{"quarter_turns": 2, "face_down": false}"#),
        ("POST", "/built", r#"{"pieces": [5], "built": true}"#),
        ("POST", "/solve", ""),
    ] {
        visit.call(&format!("{method} {project}{route}"), body);
    }
    visit.upload(&format!("POST {project}/photos?name=stray.jpg"), "stray.jpg");
    visit.upload(&format!("POST {project}/photos?name=again.jpg"), "table.jpg");
    visit.call(&format!("DELETE {project}/photos/3"), "");
    visit.call(&format!("DELETE {project}"), "");
    visit.facts.assert_cover_record("jigsaw-routes");
}
