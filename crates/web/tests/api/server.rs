//! The page's files, the description of the API, and refusals.

use std::fs;
use std::path::Path;

use unpuzzle_web::MAX_UPLOAD_BYTES;

use crate::client::Client;

fn client() -> Client {
    Client::of_new_server(Path::new("no-projects-here"))
}

fn assert_served(client: &Client, folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let path = format!("{prefix}/{}", entry.file_name().display()).replace("index.html", "");
        if entry.path().is_dir() {
            assert_served(client, &entry.path(), &path);
        } else if !path.contains("/.") {
            let reply = client.get(&path);
            assert!(reply.body == fs::read(entry.path()).unwrap(), "{path} is not served");
            assert!(reply.head.contains("content-security-policy: default-src 'none'"));
        }
    }
}

#[test]
fn every_file_of_the_page_is_served() {
    assert_served(&client(), &Path::new(env!("CARGO_MANIFEST_DIR")).join("page"), "");
}

#[test]
fn the_description_lists_exactly_the_routes() {
    let projects = tempfile::tempdir().unwrap();
    let client = Client::of_new_server(projects.path());
    let description = client.get("/api/openapi.json").ok();
    let paths = description["paths"].as_object().unwrap();
    for (path, operations) in paths {
        let address =
            path.replace("{id}", "none").replace("{number}", "1").replace("{name}", "guide.html");
        for method in ["get", "post", "delete"] {
            let reply = client.send(&method.to_uppercase(), &address, b"");
            let is_routed = !String::from_utf8_lossy(&reply.body).contains("see /api/openapi.json");
            assert_eq!(is_routed, operations.get(method).is_some(), "{method} {path}");
        }
    }
    let text = description.to_string();
    for reference in text.split("\"#/components/schemas/").skip(1) {
        let name = reference.split('"').next().unwrap();
        assert!(description["components"]["schemas"].get(name).is_some(), "no schema {name}");
    }
}

#[test]
fn only_the_page_is_served() {
    for path in ["/../Cargo.toml", "/js/../../Cargo.toml", "//etc/hostname", "/api/nothing"] {
        client().get(path).assert_refused(404, "nothing at this address");
    }
}

#[test]
fn refusals_say_why() {
    let client = client();
    let too_long = format!("Content-Length: {}", MAX_UPLOAD_BYTES + 1);
    client.send_with("POST", "/api/sudoku/read", &too_long, b"").assert_refused(413, "128 MiB");
    client
        .send_with("GET", "/api/jigsaw/projects", "Origin: http://example.invalid", b"")
        .assert_refused(403, "other sites");
    let too_long = format!("Content-Length: {}", (1 << 20) + 1);
    client.send_with("POST", "/api/sudoku/solve", &too_long, b"").assert_refused(413, "1 MiB");
    let chunk = [b"100001\r\n".as_slice(), &[b' '; 0x100001]].concat();
    let chunked =
        client.send_with("POST", "/api/sudoku/solve", "Transfer-Encoding: chunked", &chunk);
    chunked.assert_refused(413, "1 MiB");
    client.send("POST", "/api/sudoku/solve", b"{").assert_refused(400, "JSON");
    client.send("POST", "/api/sudoku/read?page=x", b"").assert_refused(400, "page");
    client.send("POST", "/api/sudoku/read", b"").assert_refused(422, "empty");
    client
        .send("POST", "/api/sudoku/read", b"\0\0\0\x10ftypavif\0\0\0\0")
        .assert_refused(422, "AVIF");
}
