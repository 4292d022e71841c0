//! A format 1 project that release 0.1.0 stored opens whole, and is still whole after a save.
//!
//! The release solved `two-pieces.jpg` and a photo of 12 pieces, expecting 12. Then the first photo
//! was removed, a piece placed, a pair rejected, a piece set aside, three pieces built, and the
//! view turned and flipped.

use std::fs;

use serde_json::{Value, json};
use unpuzzle::jigsaw::Decision;
use unpuzzle::jigsaw::project::{Project, View};
use unpuzzle::vision::Silent;

use crate::program::{PROJECTS, STORED, Server, source, workplace};

const DECISIONS: [Decision; 3] = [
    Decision::Join { piece: 4, side: 3, neighbour: 7, neighbour_side: 2 },
    Decision::Reject { pieces: [3, 6] },
    Decision::SetAside { piece: 13 },
];

/// Each piece's number, and the cell and turn in which the release showed it.
const SHOWN: [(u64, &str, u64); 11] = [
    (3, "r2c3", 3),
    (4, "r1c3", 2),
    (5, "r3c2", 3),
    (6, "r1c1", 0),
    (7, "r4c1", 2),
    (8, "r2c2", 0),
    (9, "r4c2", 1),
    (10, "r3c3", 2),
    (11, "r1c2", 0),
    (12, "r3c1", 3),
    (13, "r2c1", 2),
];

#[track_caller]
fn assert_whole(project: &Project) {
    let jigsaw = project.jigsaw();
    assert_eq!(jigsaw.decisions(), DECISIONS);
    assert_eq!(Vec::from_iter(jigsaw.built().iter().copied()), [6, 8, 11]);
    assert_eq!(jigsaw.view(), View::new(1, true));
    assert_eq!(jigsaw.expected_pieces(), Some(12));
    assert_eq!(jigsaw.present_pieces(), Vec::from_iter(2..13));
    let photos = jigsaw.photos().iter().map(|photo| (photo.title(), photo.removed));
    assert_eq!(Vec::from_iter(photos), [("stray.jpg".into(), true), ("table.jpg".into(), false)]);
    assert_eq!(project.photo(1).unwrap().dimensions(), (553, 358));

    let file = fs::read(source("tests/fixtures/jigsaw-project-0.1.0/project.json")).unwrap();
    let stored: Value = serde_json::from_slice(&file).unwrap();
    assert_eq!(jigsaw.pieces().len(), 14);
    for (index, piece) in jigsaw.pieces().iter().enumerate() {
        assert_holds(piece, &stored["pieces"][index]);
        let placement = &jigsaw.assembly().unwrap().placements[index];
        assert_holds(placement, &stored["result"]["placements"][index]);
    }
}

/// Asserts that the value has every field that was stored.
#[track_caller]
fn assert_holds(value: &impl serde::Serialize, stored: &Value) {
    // Through text, because `to_value` would widen an `f32` to other digits than the file has.
    let value: Value = serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap();
    assert_eq!(value.is_null(), stored.is_null());
    for (name, field) in stored.as_object().into_iter().flatten() {
        assert_eq!(&value[name], field, "{name}");
    }
}

#[test]
fn it_opens_whole_and_survives_a_save() {
    let workplace = workplace();
    let folder = workplace.path().join(PROJECTS).join(STORED);
    let mut project = Project::open(&folder).unwrap();
    assert_eq!(project.jigsaw().revision(), 7);
    assert_whole(&project);

    project.set_built(&[4], true, &Silent).unwrap();
    project.set_built(&[4], false, &Silent).unwrap();
    let saved = Project::open(&folder).unwrap();
    assert_eq!(saved.jigsaw().revision(), 9);
    assert_whole(&saved);
}

#[test]
fn its_decisions_can_be_taken_back() {
    let workplace = workplace();
    let mut project = Project::open(workplace.path().join(PROJECTS).join(STORED)).unwrap();
    for decision in DECISIONS.into_iter().rev() {
        assert_eq!(project.undo(&Silent).unwrap(), decision);
    }
    assert!(project.jigsaw().report().complete);
}

#[test]
fn the_server_shows_it_as_the_release_did() {
    let workplace = workplace();
    let server = Server::start(workplace.path());
    let listed = &server.send("GET /api/jigsaw/projects", b"").json()["projects"][0];
    assert_holds(listed, &json!({"id": STORED, "pieces": 11, "solved": true, "built": 3}));

    let project = server.send(&format!("GET /api/jigsaw/projects/{STORED}"), b"").json();
    assert_holds(&project, &json!({"built": [7, 9, 12], "decisions": 3, "complete": false}));
    assert_holds(&project["holes"][0], &json!({"group": 0, "cell": "r4c3"}));
    assert_holds(&project["photos"][0], &json!({"id": 2, "image": "table.jpg"}));
    let pieces = project["pieces"].as_array().unwrap();
    assert_eq!(pieces.len(), SHOWN.len());
    for (piece, (id, cell, turn)) in pieces.iter().zip(SHOWN) {
        assert_eq!(piece["id"], id);
        assert_holds(&piece["placement"], &json!({"group": 0, "cell": cell, "turn": turn}));
    }
}
