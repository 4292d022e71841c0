//! `/api/mend`.

use serde_json::json;
use unpuzzle_vision::decode;

use crate::client::Client;
use crate::jigsaw;

const PROJECTS: &str = "/api/mend/projects";

fn letter() -> Vec<u8> {
    std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/letter.jpg")).unwrap()
}

#[test]
fn a_jigsaw_of_torn_paper_becomes_a_mending_that_is_drawn_corrected_and_exported() {
    let folder = tempfile::tempdir().unwrap();
    let client = Client::of_new_server(folder.path());
    let as_jigsaw = jigsaw::create(&client);
    client.send("POST", &format!("{as_jigsaw}/photos?name=%3Cb%3E.jpg"), &letter()).ok();
    let solved = client.post(&format!("{as_jigsaw}/solve"), json!({})).ok();
    assert_eq!(solved["may_be_fragments"], true);
    let from = format!("/api/mend/from-jigsaw/{}", solved["id"].as_str().unwrap());
    let project = client.post(&from, json!({})).ok();
    assert_eq!((&project["kind"], &project["complete"]), (&json!("torn"), &json!(true)));
    let path = format!("{PROJECTS}/{}", project["id"].as_str().unwrap());
    for list in [PROJECTS, jigsaw::PROJECTS] {
        assert_eq!(client.get(list).ok()["projects"].as_array().unwrap().len(), 1);
    }

    let png = decode(&client.get(&format!("{path}/files/mended.png")).body).unwrap();
    assert_eq!(project["groups"][0]["width"], png.width());
    let guide = client.get(&format!("{path}/files/guide.html"));
    let html = String::from_utf8(guide.body).unwrap();
    assert!(guide.head.contains("attachment") && html.contains("&#60;b&#62;.jpg"));
    assert!(!html.contains("<b>.jpg"));
    client.get(&format!("{path}/files/mended.png?group=1")).assert_refused(404, "no part 2");

    let pair = json!({ "fragments": project["joins"][0]["fragments"] });
    assert_eq!(client.post(&format!("{path}/reject"), pair).ok()["complete"], false);
    let file = client.get(&format!("{path}/export")).body;
    client.send("POST", "/api/jigsaw/import", &file).assert_refused(409, "mend");
    let copy = client.send("POST", "/api/mend/import", &file).ok();
    let undo = format!("{PROJECTS}/{}/undo", copy["id"].as_str().unwrap());
    assert_eq!(client.post(&undo, json!({})).ok()["fragments"], project["fragments"]);

    client.send("DELETE", &path, b"").ok();
    client.get(&path).assert_refused(404, "no such");
}
