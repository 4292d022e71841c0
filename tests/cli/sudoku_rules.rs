//! Sudoku with rules, links and other symbols, through every command.

use crate::sudoku_engine::piped;
use crate::support::unpuzzle;

/// A Killer as JSON, and its solution.
fn killer() -> (String, String) {
    let order = "generate --variant killer --size 6 --seed 1";
    let solution = piped(&format!("{order} --json"), "").json()[0]["solution"].clone();
    (piped(order, "").stdout, solution.as_str().unwrap().into())
}

#[test]
fn every_command_keeps_the_rules() {
    let (killer, solution) = killer();
    assert_eq!(piped("read", &killer).stdout, killer);
    assert_eq!(piped("solve", &killer).stdout.trim(), solution);
    assert_eq!(piped("count", &killer).stdout.trim(), "1");
    for command in ["check", "hint", "explain", "rate"] {
        let answer = piped(&format!("{command} --json"), &killer).stdout;
        assert!(answer.contains(r#""status":"unique""#), "{command}: {answer}");
        assert_eq!(piped("solve", &answer).stdout.trim(), solution, "{command}");
    }
}

#[test]
fn what_would_lose_the_rules_is_refused() {
    for command in ["solve --method relaxation", "convert --to line"] {
        let run = piped(command, &killer().0);
        assert!(run.code == 2 && run.stderr.contains("cages"), "{command}: {}", run.stderr);
    }
}

#[test]
fn a_converted_puzzle_is_an_argument_like_any_other() {
    let (killer, solution) = killer();
    for format in ["json", "f-puzzles", "sudokupad"] {
        let text = piped(&format!("convert --to {format}"), &killer).stdout;
        assert_eq!(unpuzzle(["solve", text.trim()]).stdout.trim(), solution, "{text}");
    }
    let run = unpuzzle(["sudoku", "solve", "https://sudokupad.app/abc"]);
    assert!(run.code == 2 && run.stderr.contains("kept on its site"), "{}", run.stderr);
}

#[test]
fn a_16x16_in_0_to_f_is_answered_in_its_own_symbols() {
    let made = &piped("generate --size 16 --seed 1 --json", "").json()[0];
    let [puzzle, solution] =
        ["givens", "solution"].map(|it| made[it].as_str().unwrap().replace('G', "0"));
    assert_eq!(piped("solve", &puzzle).stdout.trim(), solution);
    assert_eq!(piped("solve --json", &puzzle).json()[0]["solution"], solution);
    for command in ["explain", "explain --json"] {
        let steps = piped(command, &puzzle).stdout;
        assert!(steps.contains("Write 0 in") && !steps.contains('G'), "{command}");
    }
    assert!(piped("read --set r1c1=0", &puzzle).stdout.starts_with('0'));
}
