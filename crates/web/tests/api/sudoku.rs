//! `/api/sudoku`.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::json;
use unpuzzle_sudoku::{Grid, Position};
use unpuzzle_sudoku_scan::scene::Scene;
use unpuzzle_vision::{RgbImage, decode, encode_jpeg, encode_png};

use crate::client::Client;

const SMALL: &str = "1.....2..3.....4";
const SMALL_SOLVED: &str = "1243342143122134";

fn client() -> Client {
    Client::of_new_server(Path::new("no-projects-here"))
}

#[test]
fn a_photo_is_read_by_itself_or_from_its_corners_and_drawn_into() {
    let client = client();
    let givens = client
        .post("/api/sudoku/generate", json!({ "seed": 1, "difficulty": "easy" }))
        .ok()["givens"]
        .clone();
    let grid: Grid = givens.as_str().unwrap().parse().unwrap();
    let photo = Scene::new(Position::new(grid)).photograph();
    let file = encode_jpeg(&photo.picture, 90).unwrap();
    let corners = photo.corners.map(|corner| format!("{},{}", corner.x, corner.y)).join(",");
    for query in ["pictures=true".to_owned(), format!("corners={corners}&size=9")] {
        let found = client.send("POST", &format!("/api/sudoku/read?{query}"), &file).ok();
        assert_eq!(found["grids"][0]["givens"], givens);
    }
    let drawn = decode(&client.send("POST", "/api/sudoku/overlay", &file).body).unwrap();
    assert_eq!(drawn.dimensions(), photo.picture.dimensions());
    client.send("POST", "/api/sudoku/read?page=2", &file).assert_refused(422, "no page 2");
    client.send("POST", "/api/sudoku/read?corners=1,2", &file).assert_refused(400, "eight numbers");
}

#[test]
fn a_picture_with_no_grid_gives_none() {
    let found =
        client().send("POST", "/api/sudoku/read", &encode_png(&RgbImage::new(1, 1)).unwrap()).ok();
    assert_eq!(found["grids"], json!([]));
}

#[test]
fn text_is_read_solved_checked_and_explained() {
    let client = client();
    let ask = |question: &str, position| client.post(&format!("/api/sudoku/{question}"), position);
    let position = client
        .send("POST", "/api/sudoku/read", b"1...\r\n..2.\r\n.3..\r\n...4\r\n")
        .ok()["grids"][0]
        .clone();
    assert_eq!(position["givens"], SMALL);
    assert_eq!(ask("solve", position.clone()).ok()["solution"], SMALL_SOLVED);
    assert_eq!(ask("rate", position.clone()).ok()["difficulty"], "easy");
    assert_eq!(ask("explain", position.clone()).ok()["steps"].as_array().unwrap().len(), 12);
    assert!(ask("hint", position.clone()).ok()["levels"][2].as_str().unwrap().contains("Write"));
    assert_eq!(
        ask("check", json!({ "givens": SMALL, "entries": ".23............." })).ok()["mistakes"],
        json!(["r1c3"])
    );
    assert_eq!(
        ask("solve", json!({ "givens": "11.............." })).ok()["problem"]["cells"],
        json!(["r1c1", "r1c2"])
    );
    ask("solve", json!({ "givens": "123" })).assert_refused(422, "3 cells");

    let film = ask("relax", position).ok();
    let last = film["frames"].as_array().unwrap().last().unwrap();
    assert_eq!(
        (&film["solution"], last["percentages"].as_array().unwrap().len()),
        (&json!(SMALL_SOLVED), 64)
    );
}

#[test]
fn a_booklet_is_a_pdf_of_bounded_size() {
    let client = client();
    assert!(
        client
            .post("/api/sudoku/booklet", json!({ "count": 2, "size": 6, "seed": 1 }))
            .body
            .starts_with(b"%PDF")
    );
    client.post("/api/sudoku/booklet", json!({ "count": 101 })).assert_refused(422, "100");
}

#[test]
fn a_file_is_told_to_be_a_sudoku_or_not() {
    let identify = |file: &[u8]| client().send("POST", "/api/identify", file).ok();
    let photo = Scene::new(Position::new(SMALL.parse().unwrap())).photograph().picture;
    for file in [SMALL.as_bytes(), &encode_png(&photo).unwrap()] {
        let found = identify(file);
        assert_eq!([&found["kind"], &found["grids"][0]["givens"]], ["sudoku", SMALL]);
    }
    assert_eq!(identify(&encode_png(&RgbImage::new(50, 50)).unwrap())["kind"], "jigsaw");
}

#[test]
fn a_board_gives_peers_clashes_and_candidates() {
    let board = |entries| {
        client().post("/api/sudoku/board", json!({ "givens": SMALL, "entries": entries })).ok()
    };
    let started = board("...1............");
    let peers: BTreeSet<usize> = serde_json::from_value(started["peers"][0].clone()).unwrap();
    assert_eq!(peers, [1, 2, 3, 4, 5, 8, 12].into());
    assert_eq!([&started["clashes"], &started["solved"]], [&json!([0, 3]), &json!(false)]);
    assert_eq!([&started["candidates"][0], &started["candidates"][1]], ["", "24"]);
    assert_eq!(board(SMALL_SOLVED)["solved"], true);
}

#[test]
fn every_job_blames_the_same_cells_for_a_puzzle_with_no_solution() {
    let (client, puzzle) = (client(), json!({ "givens": "123....4........" }));
    let ask = |job: &str| client.post(&format!("/api/sudoku/{job}"), puzzle.clone()).json();
    let problem = ask("solve")["problem"].clone();
    assert!(problem["status"] == "none" && problem["cells"][0].is_string(), "{problem}");
    assert_eq!(ask("check")["problem"], problem);
    for refusal in ["hint", "explain", "rate"].map(ask) {
        assert_eq!([&refusal["error"], &refusal["cells"]], [&problem["text"], &problem["cells"]]);
    }
}

#[test]
fn every_job_keeps_the_rules_and_an_unknown_one_is_refused() {
    let client = client();
    let order = json!({ "variant": "killer", "size": 6, "seed": 1 });
    let mut killer = client.post("/api/sudoku/generate", order).ok();
    let ask = |job: &str, body: &serde_json::Value| {
        client.post(&format!("/api/sudoku/{job}"), body.clone())
    };
    assert_eq!(ask("solve", &killer).ok()["status"], "unique");
    assert_eq!(ask("check", &killer).ok()["problem"], json!(null));
    assert_eq!(ask("hint", &killer).ok()["unique"], true);
    assert_eq!(ask("rate", &killer).ok()["rating"], killer["rating"]);
    ask("relax", &killer).assert_refused(422, "cages");
    killer["to"] = "sudokupad".into();
    let link = ask("convert", &killer).ok()["text"].as_str().unwrap().to_owned();
    let read = client.send("POST", "/api/sudoku/read", link.as_bytes()).ok();
    assert_eq!(read["grids"][0]["cages"], killer["cages"]);
    let clash = json!({ "givens": "1..............1", "diagonals": true });
    assert_eq!(ask("board", &clash).ok()["clashes"], json!([0, 15]));
    ask("solve", &json!({ "givens": SMALL, "renban": [["r1c1"]] })).assert_refused(422, "renban");
}

#[test]
fn each_relaxation_solves_its_demonstration_and_tells_where_it_stalls() {
    let client = client();
    let films = ["relaxation", "relaxation-cells", "relaxation-boxes"]
        .map(|method| client.post("/api/sudoku/relax", json!({ "method": method })).ok());
    assert!(films.iter().all(|film| film["status"] == "solved" && film["stall"].is_null()));
    let order = json!({ "method": "relaxation-cells", "givens": films[0]["givens"] });
    let stall = client.post("/api/sudoku/relax", order).ok()["stall"].clone();
    assert!(stall["cause"] == "settled" && stall["cells"][1].is_string(), "{stall}");
}

#[test]
fn a_16x16_in_0_to_f_is_read_and_answered_in_its_own_symbols() {
    let client = client();
    let made = client.post("/api/sudoku/generate", json!({ "size": 16, "seed": 1 })).ok();
    let text = made["givens"].as_str().unwrap().replace('G', "0");
    let grid = client.send("POST", "/api/sudoku/read", text.as_bytes()).ok()["grids"][0].clone();
    assert_eq!((&grid["givens"], &grid["symbols"]), (&json!(text), &json!("123456789ABCDEF0")));
    let solution = client.post("/api/sudoku/solve", grid).ok()["solution"].clone();
    assert_eq!(solution.as_str().unwrap().matches('0').count(), 16);
}
