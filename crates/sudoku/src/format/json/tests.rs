use serde_json::json;

use crate::format::tests::{assert_refused, only_any, read_any, rows, sample};
use crate::format::{Json, Notation, parse};
use crate::variant::Sudoku;

fn givens(text: &str) -> Vec<String> {
    let items = read_any(text).into_iter();
    items.map(|item| item.map_or_else(|error| error, |it| it.sudoku.givens().to_string())).collect()
}

#[test]
fn a_grid_is_found_in_any_shape_and_under_any_usual_name() {
    let (puzzle, solution) = sample(9);
    let nested: Vec<&[u8]> = puzzle.digits().chunks(9).collect();
    let nulls: Vec<Option<u8>> = puzzle.digits().iter().map(|&it| (it > 0).then_some(it)).collect();
    for value in [
        json!(nested),
        json!(nulls),
        json!(rows(&puzzle, ".", "")),
        json!([puzzle]),
        json!({ "board": nested, "difficulty": "easy", "created": "2024-05-17" }),
        json!({ "Puzzle": puzzle, "a_solution_count": 1, "solution": solution, "type": "classic" }),
        json!({ "new": { "grids": [{ "value": nested, "solution": solution }], "results": 1 } }),
        json!({ "givens": puzzle, "cages": [], "diagonals": false, "renban": null }),
    ] {
        for text in [format!("{value}"), format!("# saved\n{value:#}\n")] {
            assert_eq!(givens(&text), [puzzle.to_string()], "{text}");
        }
    }
}

#[test]
fn entries_are_no_puzzle_in_any_order_of_keys() {
    let value = json!({ "entries": ".2..............", "givens": "1.....2..3.....4", "size": 4 });
    for text in [format!("{value}"), format!("{value:#}")] {
        let sudoku = only_any(&text).sudoku;
        assert_eq!(sudoku.givens().to_string(), "1.....2..3.....4");
        assert_eq!(sudoku.entries().to_string(), ".2..............");
    }
}

#[test]
fn lists_and_json_lines_keep_their_order_and_their_lines() {
    let [a, b] = [4, 9].map(|size| json!({ "givens": sample(size).0 }));
    for (text, lines) in [
        (format!("{a}\n\n{b}\n"), [1, 3]),
        (format!("{a}{b}"), [1, 1]),
        (format!("{a:#}\n{b:#}"), [1, 4]),
        (format!("{:#}", json!([a, b])), [2, 5]),
        (format!("{{\"z\": {a},\n\"a\": [{b}]}}"), [1, 2]),
    ] {
        let found = read_any(&text).into_iter().map(Result::unwrap);
        let found: Vec<_> = found.map(|it| (it.sudoku.frame().size(), it.line)).collect();
        assert_eq!(found, [(4, lines[0]), (9, lines[1])], "{text}");
    }
}

#[test]
fn a_broken_line_takes_one_place() {
    let (line, good) = (sample(9).0.to_string(), json!({ "givens": sample(9).0 }).to_string());
    for bad in [&good[..good.len() - 1], &good[..40], &good[..10], "{\"givens\": \"123\"}", "{}"] {
        let found = givens(&format!("{good}\n{bad}\n{good}\n{good}\n"));
        assert!(found[1].starts_with("line 2: "), "{found:?}");
        assert_eq!([&found[..1], &found[2..]].concat(), [&*line; 3], "{bad}");
    }
}

#[test]
fn broken_json_is_never_scanned_for_digits() {
    let line = sample(9).0;
    assert_refused(&format!("{{\n \"givens\": \"{line}\",\n \"cages\": ["), "cut off");
    assert_refused(&format!("{{\n \"x\": oops,\n \"givens\": \"{line}\"\n}}"), "on line 2");
    assert_refused(&format!("p = {{'givens': '{line}', 'diagonals': True}}"), "not valid JSON");
}

#[test]
fn a_field_that_may_be_a_rule_is_refused_by_name() {
    for (name, value) in [
        ("renban", json!([["r1c1", "r1c2"]])),
        ("disjoint_groups", json!(true)),
        ("variant", json!("killer")),
        ("rules", json!("digits on the line add up")),
        ("path", json!("r1c1-r2c2")),
        ("areas", json!("A".repeat(81))),
    ] {
        assert_refused(&json!({ "givens": sample(9).0, name: value }).to_string(), name);
        let wrapped = json!({ "puzzles": [{ "givens": sample(9).0 }], name: value });
        assert_refused(&wrapped.to_string(), name);
    }
    let with = |fields: &str| format!("{{\"givens\": \"{}\", {fields}}}", sample(9).0);
    assert_refused(
        &with(r#""cages": [{"cells": ["r1c1"], "product": 4}]"#),
        "cages: unknown field",
    );
    assert_refused(&with(r#""odd": ["r1c1"], "odd": []"#), "given twice");
    assert_refused(&with(r#""size": 6"#), "size: it is 6");
}

#[test]
fn our_own_form_comes_back_whole_and_the_classic_reader_refuses_its_rules() {
    let mut marks = vec![""; 16];
    marks[2] = "34";
    let text = json!({
        "givens": "1...............", "entries": ".2..............", "candidates": marks,
        "antiKing": true, "cages": [{ "sum": 3, "cells": ["r4c3", "r4c4"] }],
    });
    let sudoku: Sudoku = only_any(&text.to_string()).sudoku;
    assert_eq!(sudoku.rules().names(), ["anti_king", "cages"]);
    assert_eq!(sudoku.candidates().unwrap()[2].to_string(), "34");
    let written = Json::new(&sudoku, Notation::Usual).to_string();
    assert_eq!(only_any(&written).sudoku, sudoku);
    let error = parse(written.as_bytes()).remove(0).unwrap_err().to_string();
    assert!(error.contains("has rules (anti_king, cages)"), "{error}");
}

#[test]
fn the_symbols_of_a_16x16_survive_where_no_zero_is_given() {
    let sudoku = Sudoku::from(crate::Grid::empty(sample(16).0.shape()));
    let record = only_any(&Json::new(&sudoku, Notation::Hexadecimal).to_string());
    assert_eq!((record.sudoku, record.notation), (sudoku, Notation::Hexadecimal));
}

#[test]
fn numbers_may_have_a_point_or_quotes_and_a_bad_cell_is_named() {
    for sum in [json!(3.0), json!("3")] {
        let cages = json!([{ "sum": sum, "cells": ["r1c1", "r1c2"] }]);
        let sudoku = only_any(&json!({ "size": 4, "cages": cages }).to_string()).sudoku;
        assert_eq!(sudoku.rules().cages[0].sum, Some(3));
    }
    let rows = format!("{:#}", json!([[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]));
    assert_refused(&rows.replace('3', "\"n/a\""), "\"n/a\" is not a digit");
    assert_refused(&rows.replace('3', "NaN"), "not valid JSON: expected value on line 16");
}
