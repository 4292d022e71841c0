//! Sudoku in pictures.

use std::fs;
use std::path::Path;

use unpuzzle_sudoku::{Cell, Grid, Position};
use unpuzzle_sudoku_scan::scene::Scene;
use unpuzzle_vision::{Rgb, RgbImage, decode, encode_png};

use crate::support::{Run, command, example};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// A folder with `page.png`, in which r1c4 is filled in rightly and r1c3 wrongly, and `blank.png`.
fn folder() -> tempfile::TempDir {
    let givens: Grid = PUZZLE.parse().unwrap();
    let mut entries = Grid::empty(givens.shape());
    entries.set(Cell::new(0, 2), 2);
    entries.set(Cell::new(0, 3), 6);
    let page =
        Scene::new(Position::new(givens).with_entries(entries).unwrap()).photograph().picture;
    let folder = tempfile::tempdir().unwrap();
    for (name, picture) in
        [("page.png", page), ("blank.png", RgbImage::from_pixel(200, 200, Rgb([240; 3])))]
    {
        fs::write(folder.path().join(name), encode_png(&picture).unwrap()).unwrap();
    }
    folder
}

fn sudoku(folder: impl AsRef<Path>, args: &str) -> Run {
    Run::of(command().current_dir(folder).arg("sudoku").args(args.split(' ')), b"")
}

#[test]
fn the_sample_is_solved_without_a_question() {
    let run = sudoku(example(""), "solve sudoku.jpg");
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    assert!(run.stdout.trim().parse::<Grid>().unwrap().is_solved());
}

#[test]
fn read_keeps_entries_apart_and_goes_on_past_a_picture_with_no_grid() {
    let folder = folder();
    let run = sudoku(&folder, "read --json --cells blank.png page.png");
    let objects = run.json();
    assert_eq!(run.code, 1);
    assert!(run.stderr.contains("blank.png: no Sudoku grid"), "{}", run.stderr);
    assert!(objects[0]["error"].is_string());
    assert_eq!(objects[1]["givens"], PUZZLE);
    assert_eq!(objects[1]["entries"], format!("..26{}", ".".repeat(77)));
    assert_eq!(objects[1]["corners"].as_array().unwrap().len(), 4);
    assert_eq!(objects[1]["cells"][3]["digit"], 6);
}

#[test]
fn solve_works_from_the_givens_and_check_names_the_mistake() {
    let folder = folder();
    assert_eq!(sudoku(&folder, "solve page.png").stdout.trim(), SOLUTION);
    let check = sudoku(&folder, "check page.png");
    assert_eq!((check.code, check.stdout.trim()), (1, "r1c3"));
    assert_eq!(sudoku(&folder, "check page.png --set r1c3=4").stdout.trim(), "ok");
}

#[test]
fn the_overlay_shows_the_solution_and_the_stages_are_pictured() {
    let folder = folder();
    assert_eq!(
        sudoku(&folder, "solve page.png --set r1c3=4 --overlay solved.jpg --stages stages").code,
        0
    );
    let solved = decode(&fs::read(folder.path().join("solved.jpg")).unwrap()).unwrap();
    let reading = &unpuzzle_sudoku_scan::read(&solved, &unpuzzle_vision::Silent).unwrap()[0];
    assert_eq!(reading.position().filled().to_string()[3..], SOLUTION[3..]);
    for stage in ["01-locate", "02-rectify", "03-classify", "04-reconcile"] {
        assert!(
            decode(&fs::read(folder.path().join(format!("stages/{stage}.png"))).unwrap()).is_ok()
        );
    }
}

#[test]
fn an_overlay_never_replaces_the_photo_or_lies_about_its_format() {
    let folder = folder();
    let before = fs::read(folder.path().join("page.png")).unwrap();
    assert_eq!(sudoku(&folder, "solve page.png --overlay page.png").code, 2);
    assert_eq!(fs::read(folder.path().join("page.png")).unwrap(), before);
    assert_eq!(sudoku(&folder, "solve page.png --overlay solved.pdf").code, 2);
    assert!(!folder.path().join("solved.pdf").exists());
}

#[test]
fn a_cut_off_picture_is_an_error() {
    let folder = folder();
    let page = folder.path().join("page.png");
    fs::write(&page, &fs::read(&page).unwrap()[..5000]).unwrap();
    let run = sudoku(&folder, "read page.png");
    assert_eq!((run.code, run.stdout.trim(), run.stderr.lines().count()), (2, "error", 1));
}
