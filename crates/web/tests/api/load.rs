//! Many clients at once, each with a puzzle of its own.

use serde_json::json;
use unpuzzle_sudoku::Position;
use unpuzzle_sudoku::generate::{Generator, Puzzle};
use unpuzzle_sudoku_scan::scene::Scene;
use unpuzzle_vision::encode_jpeg;

use crate::client::Client;

fn visitors(count: u64) -> Vec<(Puzzle, Vec<u8>)> {
    let with_photo = |puzzle: Puzzle| {
        let photo = Scene::new(Position::new(puzzle.givens.clone())).photograph().picture;
        (puzzle, encode_jpeg(&photo, 90).unwrap())
    };
    Generator::new(8).puzzles(0..count).unwrap().into_iter().map(with_photo).collect()
}

/// Every visitor makes `uploads` uploads at the same time as the others. One in five is malformed.
fn crowd(client: &Client, visitors: &[(Puzzle, Vec<u8>)], uploads: usize) {
    let upload = |(puzzle, photo): &(Puzzle, Vec<u8>), number: usize| {
        let read = |file: &[u8]| client.send("POST", "/api/sudoku/read?pictures=true", file);
        match number % 10 {
            0 => read(&photo[..photo.len() / 2]).assert_refused(422, "cut off"),
            5 => assert_eq!(read(&photo[1000..3000]).status, 422),
            _ => {
                let grid = &read(photo).ok()["grids"][0];
                assert_eq!(grid["givens"], json!(puzzle.givens));
                let answer =
                    client.post("/api/sudoku/solve", json!({ "givens": grid["givens"] })).ok();
                assert_eq!(answer["solution"], json!(puzzle.solution));
            }
        }
    };
    std::thread::scope(|scope| {
        for (index, visitor) in visitors.iter().enumerate() {
            scope
                .spawn(move || (index..index + uploads).for_each(|number| upload(visitor, number)));
        }
    });
}

#[test]
fn each_client_gets_its_own_answer() {
    let projects = tempfile::tempdir().unwrap();
    crowd(&Client::of_new_server(projects.path()), &visitors(5), 2);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "takes a minute, and measures the whole process: run it alone"]
fn twenty_clients_make_500_uploads_in_steady_memory() {
    let peak_megabytes = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() / 1024
    };
    let projects = tempfile::tempdir().unwrap();
    let (client, visitors) = (Client::of_new_server(projects.path()), visitors(20));
    let peaks = [(); 5].map(|()| {
        crowd(&client, &visitors, 5);
        peak_megabytes()
    });
    println!("peak memory after each 100 uploads: {peaks:?} MB");
    assert!(peaks[4] <= peaks[1] * 5 / 4);
}
