//! Hints, ratings and the generator.

use std::fs;

use crate::support::{Run, command, unpuzzle};

const SMALL: &str = "1.....2..3.....4";

fn generate(options: &[&str]) -> Run {
    unpuzzle([&["sudoku", "generate"], options].concat())
}

#[test]
fn generated_puzzles_rate_as_asked_and_do_not_depend_on_threads() {
    let made =
        generate(&["--count", "9", "--technique", "xy-wing", "--seed", "3", "--threads", "1"]);
    assert_eq!(
        made.stdout,
        generate(&["--count", "9", "--technique", "XY-Wing", "--seed", "3", "--threads", "4"])
            .stdout
    );
    let rated = Run::of(command().args(["sudoku", "rate"]), made.stdout.as_bytes());
    assert_eq!((rated.code, rated.stdout), (0, "4.2\tXY-wing\n".repeat(9)));
}

#[test]
fn the_seed_in_json_makes_the_same_puzzle_again() {
    let first = &generate(&["--json", "--difficulty", "hard"]).json()[0];
    assert_eq!(first["difficulty"], "hard");
    assert_eq!(
        &generate(&["--json", "--difficulty", "hard", "--seed", &first["seed"].to_string()]).json()
            [0],
        first
    );
}

#[test]
fn rate_keeps_one_line_for_each_puzzle() {
    let run = Run::of(
        command().args(["sudoku", "rate"]),
        format!("1..1............\n{SMALL}\n1...............\n").as_bytes(),
    );
    assert_eq!((run.code, run.stdout.as_str()), (1, "none\n1.2\thidden single\nmultiple\n"));
    assert_eq!(run.stderr.lines().count(), 2);
}

#[test]
fn a_low_hint_gives_no_digit_away_even_in_json() {
    assert_eq!(unpuzzle(["sudoku", "hint", SMALL, "--level", "1"]).stdout, "Look at box 1.\n");
    assert!(!unpuzzle(["sudoku", "hint", SMALL, "--level", "2", "--json"]).stdout.contains("r1c2"));
    let step = &unpuzzle(["sudoku", "hint", SMALL, "--json"]).json()[0]["steps"][0];
    assert_eq!(
        (&step["technique"], &step["rating"], &step["place"][0]),
        (&"hidden single".into(), &1.2.into(), &"r1c2=2".into())
    );
}

#[test]
fn a_hint_names_a_wrong_digit_in_a_saved_game() {
    let puzzle = &generate(&["--json", "--seed", "1"]).json()[0];
    let (givens, solution) =
        (puzzle["givens"].as_str().unwrap(), puzzle["solution"].as_str().unwrap());
    let blank = givens.find('.').unwrap();
    let state = givens.replacen('.', if &solution[blank..=blank] == "1" { "2" } else { "1" }, 1);
    let rows =
        |line: &str| (0..9).map(|row| format!("{}\n", &line[9 * row..][..9])).collect::<String>();
    let game = format!("[Puzzle]\n{}[State]\n{}", rows(givens), rows(&state));
    let run = Run::of(command().args(["sudoku", "hint"]), game.as_bytes());
    assert_eq!(
        (run.code, run.stdout),
        (1, format!("Your digit in r1c{} is wrong. Erase it first.\n", blank + 1))
    );
}

#[test]
fn explain_fills_every_blank() {
    let run = unpuzzle(["sudoku", "explain", SMALL]);
    assert_eq!(
        (run.code, run.stdout.lines().filter(|line| line.contains("Write")).count()),
        (0, 12)
    );
    assert_eq!(
        unpuzzle(["sudoku", "explain", SMALL, "--json"]).json()[0]["steps"]
            .as_array()
            .unwrap()
            .len(),
        12
    );
}

#[test]
fn requests_that_cannot_be_met_say_why_and_write_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out");
    let file = file.to_str().unwrap();
    let cases: [(&[&str], i32, &str); 6] = [
        (&["--size", "7"], 2, "7x7"),
        (&["--difficulty", "easy", "--technique", "swordfish"], 2, "3.8"),
        (&["--size", "4", "--difficulty", "extreme", "--pdf", file], 1, "does not exist"),
        (&["--count", "2", "--png", file], 2, "one puzzle"),
        (&["--pdf", file, "--per-page", "5"], 2, "1, 2, 4 or 6"),
        (&["--svg", file, "--symbols", "ABC"], 2, "9 symbols"),
    ];
    for (options, code, reason) in cases {
        let run = generate(options);
        assert!(
            run.code == code && run.stderr.contains(reason) && run.stdout.is_empty(),
            "{options:?}: {run:?}"
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn our_own_pictures_and_pages_are_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let [png, pdf] =
        ["one.png", "six.pdf"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    assert_eq!(
        generate(&["--seed", "1", "--png", &png]).stdout,
        unpuzzle(["sudoku", "read", &png]).stdout
    );
    if cfg!(feature = "pdf") {
        let made =
            generate(&["--seed", "2", "--count", "6", "--per-page", "6", "--pdf", &pdf]).stdout;
        let read = unpuzzle(["sudoku", "read", &pdf]).stdout;
        assert_eq!(made.lines().filter(|puzzle| read.contains(puzzle)).count(), 6, "{read}");
    }
}
