//! Changes that wait, clients that leave, and uploads that stall.

use std::io::Write;
use std::path::Path;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use unpuzzle_jigsaw::project::{FolderStore, Guard, Store};
use unpuzzle_jigsaw::scene::SceneBuilder;
use unpuzzle_vision::{Silent, encode_png};

use crate::client::Client;
use crate::jigsaw::{PROJECTS, create};

/// Holds a project's lock, as another program would.
fn hold(data: &Path, project: &str) -> Guard {
    let folder = data.join(project.rsplit('/').next().unwrap());
    FolderStore::new(folder).lock("project", &Silent).unwrap()
}

fn wait_until(client: &Client, path: &str, holds: impl Fn(&Value) -> bool) {
    for _ in 0..6000 {
        if holds(&client.get(path).ok()) {
            return;
        }
        thread::sleep(Duration::from_millis(20));
    }
    panic!("{path} never came to the expected state");
}

fn wait_for_a_job(client: &Client, project: &str) {
    wait_until(client, &format!("{project}/progress"), |answer| !answer["job"].is_null());
}

#[test]
fn changes_that_wait_for_one_project_hold_up_no_other_and_can_be_cancelled() {
    let data = tempfile::tempdir().unwrap();
    let client = Client::of_new_server(data.path());
    let (held, free) = (create(&client), create(&client));
    let cancel = || client.post(&format!("{held}/cancel"), json!({})).ok()["cancelled"].clone();
    assert_eq!(cancel(), false);
    let _lock = hold(data.path(), &held);
    thread::scope(|scope| {
        let turn = || client.post(&format!("{held}/view"), json!({ "quarter_turns": 1 }));
        let tick = || client.post(&format!("{held}/built"), json!({ "pieces": [], "built": true }));
        let waiting = [scope.spawn(turn), scope.spawn(turn), scope.spawn(tick), scope.spawn(tick)];
        wait_for_a_job(&client, &held);
        client.post(&format!("{free}/view"), json!({ "quarter_turns": 2 })).ok();
        for _ in &waiting {
            wait_for_a_job(&client, &held);
            assert_eq!(cancel(), true);
        }
        for request in waiting {
            request.join().unwrap().assert_refused(409, "cancelled");
        }
    });
    assert_eq!(client.get(&held).ok()["view"]["quarter_turns"], 0);
}

#[test]
fn a_photo_is_added_though_its_client_left_while_every_lane_was_taken() {
    let data = tempfile::tempdir().unwrap();
    let client = Client::of_new_server(data.path());
    let (busy, fourth) = ([(); 3].map(|()| create(&client)), create(&client));
    let locks = busy.each_ref().map(|project| hold(data.path(), project));
    for project in &busy {
        let _connection =
            client.start("POST", &format!("{project}/view"), "Content-Length: 0", b"");
        wait_for_a_job(&client, project);
    }
    let photo = encode_png(&SceneBuilder::new(2, 2).build().photo(0)).unwrap();
    let length = format!("Content-Length: {}", photo.len());
    let connection = client.start("POST", &format!("{fourth}/photos"), &length, &photo);
    wait_for_a_job(&client, &fourth);
    drop(connection);
    client.get(PROJECTS).ok();
    drop(locks);
    wait_until(&client, &fourth, |project| project["photos"][0]["pieces"] == 4);
}

#[test]
fn uploads_that_stall_take_no_room_from_others() {
    let client = Client::of_new_server(Path::new("no-projects-here"));
    let stall = |headers: &str, start: &[u8]| {
        // The server says "continue" when it starts to read the body.
        let headers = format!("{headers}\r\nExpect: 100-continue");
        let mut connection = client.start("POST", "/api/sudoku/read", &headers, b"");
        connection.peek(&mut [0]).unwrap();
        connection.write_all(start).unwrap();
        connection
    };
    let largest = format!("Content-Length: {}", unpuzzle_web::MAX_UPLOAD_BYTES);
    let _chunked = [(); 4].map(|()| stall("Transfer-Encoding: chunked", b"3\r\nabc\r\n"));
    let _stated = [(); 4].map(|()| stall(&largest, b"abc"));
    let found = client.send("POST", "/api/sudoku/read", b"1.....2..3.....4").ok();
    assert_eq!(found["grids"][0]["size"], 4);
}
