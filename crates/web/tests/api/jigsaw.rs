//! `/api/jigsaw`.

use std::fs;

use serde_json::{Value, json};
use unpuzzle_jigsaw::project::{PhotoFile, Project};
use unpuzzle_jigsaw::scene::SceneBuilder;
use unpuzzle_vision::{Silent, decode, encode_png};

use crate::client::Client;

pub const PROJECTS: &str = "/api/jigsaw/projects";

pub fn create(client: &Client) -> String {
    format!("{PROJECTS}/{}", client.post(PROJECTS, json!({})).ok()["id"].as_str().unwrap())
}

fn piece_at(project: &Value, cell: &str) -> Value {
    project["steps"].as_array().unwrap().iter().find(|step| step["cell"] == cell).unwrap()["piece"]
        .clone()
}

#[test]
fn a_project_is_solved_drawn_corrected_by_two_servers_at_once_and_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let (client, other) =
        (Client::of_new_server(folder.path()), Client::of_new_server(folder.path()));
    let path = create(&client);
    let photo = encode_png(&SceneBuilder::new(3, 4).build().photo(0)).unwrap();
    client.send("POST", &format!("{path}/photos"), b"words").assert_refused(422, "not an image");
    let project = client.send("POST", &format!("{path}/photos?name=..%2F%3Cb%3E.png"), &photo).ok();
    assert_eq!(
        (&project["photos"][0]["image"], &project["photos"][0]["pieces"]),
        (&json!("../<b>.png"), &json!(12))
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    client.get(&format!("{path}/files/assembled.png")).assert_refused(409, "not been solved");

    let project = client.post(&format!("{path}/solve"), json!({})).ok();
    assert_eq!(project["complete"], true);
    assert_eq!(
        project["layout"]["width"],
        decode(&client.get(&format!("{path}/files/assembled.jpg")).body).unwrap().width()
    );
    assert!(client.get(&format!("{path}/files/guide.html")).head.contains("attachment"));
    let best = &client.get(&format!("{path}/candidates?at=r2c2")).ok()["candidates"][0];
    assert_eq!(best["piece"], piece_at(&project, "r2c2"));

    std::thread::scope(|scope| {
        for (client, cells) in [(&client, ["r1c1", "r3c4"]), (&other, ["r1c4", "r3c1"])] {
            let pieces = cells.map(|cell| piece_at(&project, cell));
            let path = &path;
            scope.spawn(move || {
                client.post(&format!("{path}/reject"), json!({ "pieces": pieces })).ok()
            });
        }
    });
    assert_eq!(other.get(&path).ok()["decisions"], 2);
    assert_eq!(client.post(&format!("{path}/undo"), json!({})).ok()["decisions"], 1);
    client
        .post(&format!("{path}/reject"), json!({ "pieces": [1, 99] }))
        .assert_refused(404, "piece 99");
    client
        .post(&format!("{path}/reject"), json!({ "pieces": [0, 1] }))
        .assert_refused(400, "nonzero");

    client.send("DELETE", &path, b"").ok();
    assert_eq!(other.get(PROJECTS).ok()["projects"], json!([]));
}

#[test]
fn an_id_cannot_lead_out_of_the_data_folder() {
    let folder = tempfile::tempdir().unwrap();
    let outside =
        create(&Client::of_new_server(folder.path())).replace(PROJECTS, "..").replace('/', "%2F");
    fs::create_dir(folder.path().join("inner")).unwrap();
    let client = Client::of_new_server(&folder.path().join("inner"));
    client
        .send("DELETE", &format!("{PROJECTS}/{outside}"), b"")
        .assert_refused(404, "no such project");
}

#[test]
fn a_damaged_project_is_listed_and_can_be_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let client = Client::of_new_server(folder.path());
    let path = create(&client);
    let file = folder.path().join(path.rsplit('/').next().unwrap()).join("project.json");
    fs::write(&file, &fs::read(&file).unwrap()[..60]).unwrap();
    assert!(client.get(PROJECTS).ok()["projects"][0]["error"].is_string());
    client.get(&path).assert_refused(422, "damaged");
    client.send("DELETE", &path, b"").ok();
    assert!(!file.exists());
}

#[test]
fn the_view_is_turned_and_pieces_and_photos_are_removed() {
    let folder = tempfile::tempdir().unwrap();
    let client = Client::of_new_server(folder.path());
    let path = create(&client);
    let photo = encode_png(&SceneBuilder::new(2, 3).build().photo(0)).unwrap();
    assert_eq!(client.get(&path).ok()["is_jigsaw"], false);
    assert_eq!(client.send("POST", &format!("{path}/photos"), &photo).ok()["is_jigsaw"], true);
    let solved = client.post(&format!("{path}/solve"), json!({})).ok();

    let view = |view| client.post(&format!("{path}/view"), view);
    let turned = view(json!({ "quarter_turns": 1 })).ok();
    assert_eq!([&turned["groups"][0]["rows"], &turned["groups"][0]["cols"]], [3, 2]);
    assert_eq!(piece_at(&turned, "r1c2"), piece_at(&solved, "r1c1"));
    let mirrored = view(json!({ "face_down": true })).ok();
    assert_eq!(piece_at(&mirrored, "r1c3"), piece_at(&solved, "r1c1"));
    view(json!({ "quarter_turns": 7 })).assert_refused(400, "0, 1, 2 or 3");

    let fewer = client.send("DELETE", &format!("{path}/pieces/2"), b"").ok();
    let ids: Vec<&Value> = fewer["pieces"].as_array().unwrap().iter().map(|p| &p["id"]).collect();
    assert_eq!(ids, [1, 3, 4, 5, 6]);
    let emptied = client.send("DELETE", &format!("{path}/photos/1"), b"").ok();
    assert_eq!([&emptied["photos"], &emptied["pieces"]], [&json!([]); 2]);
    client.get(&format!("{path}/photos/1")).assert_refused(404, "no photo 1");

    client.send("DELETE", &path, b"").ok();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    for gone in [client.get(&format!("{path}/progress")), client.send("DELETE", &path, b"")] {
        gone.assert_refused(404, "no such project");
    }
}

// macOS and Windows allow no such names.
#[cfg(target_os = "linux")]
#[test]
fn a_folder_whose_name_is_not_utf_8_is_listed_and_opens() {
    use std::os::unix::ffi::OsStrExt;

    let folder = tempfile::tempdir().unwrap();
    let name = std::ffi::OsStr::from_bytes(b"caf\xe9");
    unpuzzle_jigsaw::project::Project::create(folder.path().join(name)).unwrap();
    let client = Client::of_new_server(folder.path());
    assert_eq!(client.get(PROJECTS).ok()["projects"][0]["id"], "caf~E9");
    assert_eq!(client.get(&format!("{PROJECTS}/caf~E9")).ok()["solved"], false);
}

#[test]
fn ticks_keep_their_order_and_the_folders_pictures_but_a_correction_withdraws_those() {
    let folder = tempfile::tempdir().unwrap();
    let (client, inner) = (Client::of_new_server(folder.path()), folder.path().join("made"));
    let photo = encode_png(&SceneBuilder::new(2, 3).piece_pixels(80).build().photo(0)).unwrap();
    let mut project = Project::create(&inner).unwrap();
    project.add_photos(&[PhotoFile::in_memory("table.png", photo)], &Silent).unwrap();
    project.solve(&Silent).unwrap();
    project.write_outputs(&Silent).unwrap();

    let path = format!("{PROJECTS}/made");
    let ticks = json!({ "pieces": [5, 2, 4], "built": true });
    assert_eq!(client.post(&format!("{path}/built"), ticks).ok()["built"], json!([5, 2, 4]));
    let remove = |lift| client.send("DELETE", &format!("{path}/pieces/2?lift={lift}"), b"");
    assert_eq!(remove(false).json()["lift"], json!([2]));
    assert!(inner.join("assembled.png").exists());
    assert_eq!(remove(true).ok()["lift"], json!([2]));
    assert!(!inner.join("assembled.png").exists());
    assert!(fs::read_to_string(inner.join("guide.html")).unwrap().contains("has changed"));
}
