//! Solving, counting and checking Sudoku.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::support::{Run, command, unpuzzle};

const PUZZLE: &str = "1.....2..3.....4";
const SOLUTION: &str = "1243342143122134";

pub fn piped(args: &str, input: &str) -> Run {
    Run::of(command().arg("sudoku").args(args.split(' ')), input.as_bytes())
}

#[test]
fn a_typed_puzzle_is_solved() {
    let run = unpuzzle(["sudoku", "solve", PUZZLE]);
    assert_eq!((run.code, run.stdout.trim(), &*run.stderr), (0, SOLUTION, ""));
}

#[test]
fn each_puzzle_keeps_its_line_and_the_worst_status_wins() {
    let run = piped(
        "solve",
        &format!("{PUZZLE}\n11..............\n1.....2..3\n1...............\n{PUZZLE}\n"),
    );
    assert_eq!(
        run.stdout.lines().collect::<Vec<_>>(),
        [SOLUTION, "none", "error", "multiple", SOLUTION]
    );
    assert_eq!(run.code, 2);
    for reason in [
        "line 2: no solution: r1c1 and r1c2 both hold 1",
        "line 3: 10 cells",
        "line 4: several solutions",
    ] {
        assert!(run.stderr.contains(reason), "{run:?}");
    }
}

#[test]
fn a_missing_or_empty_file_does_not_stop_the_next() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("empty"), "").unwrap();
    let args = ["sudoku", "solve", "--json", "missing.txt", "empty", PUZZLE];
    let run = Run::of(command().current_dir(&folder).args(args), b"");
    let objects = run.json();
    assert_eq!((run.code, &objects[0]["source"]), (2, &json!("missing.txt")));
    assert_eq!(objects[1], json!({"source": "empty", "error": "the input is empty"}));
    assert_eq!(
        (&objects[2]["status"], &objects[2]["solution"]),
        (&json!("unique"), &json!(SOLUTION))
    );
}

#[test]
fn set_corrects_a_cell_first() {
    assert_eq!(
        piped("solve --set r1c2=. --set r4c4=4", "11....2..3......").stdout.trim(),
        SOLUTION
    );
    let outside = piped("solve --set r5c1=1", PUZZLE);
    assert!(
        outside.code == 2 && outside.stderr.contains("r5c1 is outside a 4x4 grid"),
        "{outside:?}"
    );
}

#[test]
fn threads_do_not_change_the_order() {
    let text = format!("{}\n{}\n", ".".repeat(81), "1".repeat(81)) + PUZZLE + "\n";
    let run = piped("count --limit 5 --threads 4", &text.repeat(1500));
    assert!(run.code == 0 && run.stdout == "5\n0\n1\n".repeat(1500));
}

#[test]
fn a_count_that_runs_out_of_time_says_so() {
    let run = piped("count --limit 1000000000000 --timeout 0.01", &".".repeat(81));
    assert_eq!((run.code, &*run.stdout), (1, "gave_up\n"));
}

#[test]
fn a_puzzle_is_answered_before_the_input_ends() {
    let mut child = command()
        .args(["sudoku", "count"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (symbol, count) in [(".", "2"), ("1", "0"), (".", "2")] {
        child.stdin.as_mut().unwrap().write_all((symbol.repeat(81) + "\r\n").as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), count);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn verify_names_the_cells_that_differ() {
    assert_eq!(piped("solve --verify", &format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n")).code, 0);
    let run = piped("solve --verify", &format!("{PUZZLE},{}\n", SOLUTION.replacen('2', "3", 1)));
    assert!(run.code == 1 && run.stderr.contains("differs at r1c2"), "{run:?}");
}

#[test]
fn check_names_mistakes_and_no_answers() {
    let game = |first_row| {
        format!("[Puzzle]\n1...\n..2.\n.3..\n...4\n[State]\n{first_row}\n..2.\n.3..\n...4\n")
    };
    let (right, wrong) = (piped("check", &game("12..")), piped("check --json", &game("123.")));
    assert_eq!((right.code, &*right.stdout), (0, "ok\n"));
    assert_eq!((wrong.code, &wrong.json()[0]["mistakes"]), (1, &json!(["r1c3"])));
    assert!(!wrong.stdout.contains(SOLUTION));
}

#[test]
fn a_trace_has_a_row_for_each_sweep_and_never_replaces_an_input() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), PUZZLE).unwrap();
    let args = ["sudoku", "solve", "in", "--json", "--method", "relaxation", "--trace"];
    let trace_to = |name| Run::of(command().current_dir(&folder).args(args).arg(name), b"");
    let object = &trace_to("trace.csv").json()[0];
    let rows = fs::read_to_string(folder.path().join("trace.csv")).unwrap().lines().count();
    assert_eq!((&object["status"], &object["sweeps"]), (&json!("solved"), &json!(rows - 1)));
    assert_eq!(trace_to("in").code, 2);
    assert_eq!(fs::read_to_string(folder.path().join("in")).unwrap(), PUZZLE);
}
