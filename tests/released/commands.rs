//! The exit status of each command, and the names and types of the fields that `--json` prints.

use std::fs;
use std::path::Path;

use crate::program::puzzles::{AMBIGUOUS, CLASHING, EASY, HARD, WRONG_ENTRIES};
use crate::program::{PROJECTS, STORED, command, workplace};
use crate::record::Facts;

/// Runs the calls in order. Each is its own subject, so no answer can stand in for another.
fn gather(folder: &Path, calls: impl IntoIterator<Item = impl AsRef<str>>) -> Facts {
    let mut facts = Facts::default();
    for call in calls {
        let call = call.as_ref();
        let output = command(folder).args(call.split(' ')).arg("--json").output().unwrap();
        facts.add(call, format!("exits with {}", output.status.code().unwrap()));
        for json in serde_json::Deserializer::from_slice(&output.stdout).into_iter() {
            facts.add_fields(call, &json.unwrap_or_else(|error| panic!("{call}: {error}")));
        }
    }
    facts
}

#[test]
fn sudoku_commands_keep_their_fields() {
    let folder = workplace();
    let game = format!(r#"{{"givens": "{EASY}", "entries": "{WRONG_ENTRIES}"}}"#);
    let listed = format!("{EASY} 1243342143122134");
    for (name, text) in [
        ("hard", HARD),
        ("ambiguous", AMBIGUOUS),
        ("clashing", CLASHING),
        ("mistaken", &game),
        ("listed", &listed),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut calls = Vec::from(
        [
            "solve sudoku.jpg",
            "solve hard",
            "sudoku read sudoku.jpg --cells",
            "sudoku read hard",
            "sudoku read missing.txt",
            "sudoku solve sudoku.jpg",
            "sudoku solve listed --verify",
            "sudoku solve listed --method relaxation",
            "sudoku count ambiguous --limit 5",
            "sudoku hint hard --level 1",
            "sudoku generate --seed 1 --difficulty easy",
        ]
        .map(String::from),
    );
    for verb in ["solve", "count", "check", "hint", "explain", "rate"] {
        calls.extend(["hard", "clashing", "mistaken"].map(|file| format!("sudoku {verb} {file}")));
    }
    calls.extend(["solve", "check"].map(|verb| format!("sudoku {verb} ambiguous")));
    gather(folder.path(), calls).assert_cover_record("sudoku-commands");
}

#[test]
fn jigsaw_commands_keep_their_fields() {
    let project = format!("{PROJECTS}/{STORED}");
    let calls = [
        "solve table.jpg",
        "jigsaw pieces table.jpg --pieces 13",
        "jigsaw solve table.jpg --pieces 13 --out new",
        "jigsaw solve missing.jpg",
        "jigsaw show DIR --no-pictures",
        "jigsaw candidates DIR --at r2c2 --no-pictures",
        "jigsaw candidates DIR --piece 5",
        "jigsaw place DIR --piece 10 --at r3c3 --no-pictures",
        "jigsaw reject DIR 7 3 --no-pictures",
        "jigsaw remove DIR --piece 4 --no-pictures",
        "jigsaw undo DIR --no-pictures",
        "jigsaw add DIR stray.jpg --no-pictures",
    ];
    let calls = calls.map(|call| call.replace("DIR", &project));
    gather(workplace().path(), calls).assert_cover_record("jigsaw-commands");
}
