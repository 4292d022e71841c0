use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::lz_string;
use crate::format::tests::{assert_refused, only_any, read_any, sample};
use crate::format::{Notation, Target};
use crate::variant::Sudoku;

/// A 4x4 with one solution, `1243342143122134`.
const SMALL: &str = "1.....2..3.....4";

fn rules_of(text: &str) -> Value {
    serde_json::to_value(only_any(text).sudoku.rules()).unwrap()
}

/// The givens, entries and first three cells' candidates.
fn start_of(text: &str) -> [String; 3] {
    let sudoku = only_any(text).sudoku;
    let marks = sudoku.candidates().unwrap()[..3].iter().map(ToString::to_string);
    let start = |line: String| line[..3].to_owned();
    let marks = marks.collect::<Vec<_>>().join(",");
    [start(sudoku.givens().to_string()), start(sudoku.entries().to_string()), marks]
}

fn with(mut json: Value, more: Value) -> Value {
    json.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    json
}

fn grid_of(givens: &str, cell: fn(u32) -> Value) -> Vec<Vec<Value>> {
    let cells: Vec<Value> =
        givens.chars().map(|it| it.to_digit(10).map_or(json!({}), cell)).collect();
    cells.chunks(4).map(<[_]>::to_vec).collect()
}

fn f_puzzles(givens: &str, more: Value) -> String {
    let grid = grid_of(givens, |value| json!({ "value": value, "given": true }));
    let json = with(json!({ "size": 4, "grid": grid }), more);
    format!("https://f-puzzles.com/?load={}", lz_string::pack(&json.to_string()))
}

fn sudoku_pad(more: Value) -> String {
    let square = |[y, x]: [u8; 2]| [[y, x], [y, x + 1], [y + 1, x], [y + 1, x + 1]];
    let regions = [[0, 0], [0, 2], [2, 0], [2, 2]].map(square);
    let cells = grid_of(SMALL, |value| json!({ "value": value }));
    let json = with(json!({ "cells": cells, "regions": regions }), more);
    format!("https://sudokupad.app/scl{}", lz_string::pack(&json.to_string()))
}

fn sudoku_coach(json: &str) -> String {
    let bytes = miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), 6);
    let bits: String = bytes.iter().map(|byte| format!("{byte:08b}")).collect::<String>() + "0000";
    let symbol = |at| char::from_digit(u32::from_str_radix(&bits[at * 5..][..5], 2).unwrap(), 32);
    format!("SCv7_32_{}", (0..bits.len() / 5).filter_map(symbol).collect::<String>())
}

fn in_base(base: u32, width: u32, numbers: impl Fn(u32) -> u32) -> String {
    let figure = |number: u32, place| char::from_digit(number / base.pow(place) % base, base);
    let cell = |number| (0..width).rev().filter_map(move |place| figure(number, place));
    (0..81).map(numbers).flat_map(cell).collect()
}

fn every_rule() -> Vec<Sudoku> {
    let (pair, line) = (["r5c5", "r5c6"], ["r2c2", "r2c3", "r3c4"]);
    let mut printed = vec![""; 81];
    printed[3] = "127";
    let rows: String = "ABCDEFGHI".chars().flat_map(|letter| [letter; 9]).collect();
    let rules = [
        json!({}),
        json!({ "regions": rows, "diagonals": true, "anti_knight": true, "anti_king": true }),
        json!({ "diagonal": "rising", "windoku": true, "non_consecutive": true }),
        json!({ "cages": [{ "sum": 9, "cells": pair }, { "cells": line }], "even": pair }),
        json!({ "odd": pair, "thermos": [line], "arrows": [line], "given_candidates": printed }),
        json!({ "pill_arrows": [{ "circle": pair, "line": ["r6c6", "r7c7"] }] }),
        json!({ "white_dots": [pair], "black_dots": [pair], "negative": ["black_dots"] }),
        json!({ "differences": [{ "value": 3, "cells": pair }], "diagonal": "falling" }),
        json!({ "ratios": [{ "value": 3, "cells": pair }] }),
        json!({ "x": [pair], "v": [["r1c1", "r2c1"]], "negative": ["x", "v"] }),
        json!({ "sandwich": { "rows": [0, 2, 3, 4, 5, 6, 7, 8, null], "cols": [] } }),
    ];
    let mut marks = vec![""; 81];
    marks[1] = "45";
    let (givens, entries) = (format!("{:.<81}", "..1"), format!("{:.<81}", "2"));
    let position = json!({ "givens": givens, "entries": entries, "candidates": marks });
    rules.map(|rules| only_any(&with(position.clone(), rules).to_string()).sudoku).into()
}

#[test]
fn every_rule_comes_back_from_every_form_that_holds_it() {
    for sudoku in every_rule() {
        for target in [Target::Json, Target::FPuzzles, Target::SudokuPad] {
            let record = only_any(&target.write(&sudoku, Notation::Usual).unwrap());
            assert_eq!((&record.sudoku, record.doubts), (&sudoku, vec![]), "{target}");
        }
        let line = Target::Line.write(&sudoku, Notation::Usual);
        assert_eq!(line.is_ok(), sudoku.rules().is_empty());
    }
}

#[test]
fn a_link_survives_mail_and_chat() {
    let sudoku = Sudoku::from(sample(9).0);
    let link = Target::FPuzzles.write(&sudoku, Notation::Usual).unwrap();
    let payload = link.split_once('=').unwrap().1;
    assert!(payload.contains('+'));
    for text in [
        format!("Try this: <{link}>, it is fun"),
        link.replace('+', " "),
        link.replace(payload, &payload.replace('+', "%2B").replace('/', "%2F")),
        link.replace("https://", ""),
        format!("https://sudokupad.app/sudoku/fpuz{payload}?setting-x=1"),
        payload.into(),
        json!({ "puzzle": link }).to_string(),
    ] {
        assert_eq!(only_any(&text).sudoku, sudoku);
    }
    assert_refused(&link[..link.len() - 9], "damaged or cut off");
}

#[test]
fn a_short_link_says_that_it_needs_its_site() {
    for link in [
        "https://sudokupad.app/abc123",
        "https://www.f-puzzles.com/?id=y2k9",
        "https://sudoku.coach/en/s/Ab1",
        "https://example.org/js/solo.html#3x3%23123456",
        "https://short.example/3xYz",
    ] {
        assert_refused(link, "offline");
    }
}

#[test]
fn a_payload_cannot_unpack_past_the_limit() {
    let huge = " ".repeat((1 << 20) + 1);
    let link = format!("https://f-puzzles.com/?load={}", lz_string::pack(&format!("{{\"{huge}")));
    assert_refused(&link, "unpacks to more than");
    assert_refused(&sudoku_coach(&huge), "unpacks to more than");
}

#[test]
fn a_rule_that_we_lack_is_refused_by_name() {
    let line = json!([{ "lines": [["R1C1", "R1C2"]] }]);
    assert_refused(&f_puzzles(SMALL, json!({ "renban": line, "line": line })), "know: renban");
    assert_refused(&f_puzzles(SMALL, json!({ "line": line })), "a drawn line");
    assert_refused(&f_puzzles(SMALL, json!({ "ruleset": "German whispers apply" })), "whisper");
    let cage = json!([{ "cells": ["R1C1"], "value": "<4" }]);
    assert_refused(&f_puzzles(SMALL, json!({ "killercage": cage })), "<4");
    let line = json!([{ "wayPoints": [[0.5, 1.5], [1.5, 1.5]] }]);
    assert_refused(&sudoku_pad(json!({ "lines": line })), "a line at r1c2");
    let little = r#"{"gridSize": 9, "givenConstraints": [{"type": "littleKiller"}]}"#;
    assert_refused(&sudoku_coach(little), "littleKiller");
    let digits = sample(9).0;
    assert_refused(&format!("https://www.sudokuwiki.org/jigsaw.htm?shape=3&bd={digits}"), "jigsaw");
    assert_refused(&format!("https://example.org/killer?p={digits}"), "killer");
}

#[test]
fn rules_in_words_are_taken_doubted_or_refused() {
    let link = |givens, words: &str| f_puzzles(givens, json!({ "ruleset": words }));
    let knight = "Cells separated by a knight's move cannot contain the same digit.";
    assert_eq!(rules_of(&link(SMALL, knight)), json!({ "anti_knight": true }));
    assert!(only_any(&link(SMALL, "Normal rules apply. Have fun!")).doubts.is_empty());
    let other = "Cells a knight's move apart cannot sum to 5.";
    let record = only_any(&link(SMALL, other));
    assert!(record.sudoku.rules().is_empty() && record.doubts[0].contains("cannot sum to 5"));
    assert!(crate::format::parse(link(SMALL, other).as_bytes())[0].is_err());
    assert_refused(&link("1...............", other), "cannot sum to 5");
    assert_eq!(rules_of(&link(SMALL, "Not all dots are given.")), json!({}));
    assert_refused(&link("1...............", "Negative constraint applies."), "Negative");
    let x = json!([{ "cells": ["R1C1", "R1C2"], "value": "X" }]);
    let words = "Cells separated by an X sum to 10.";
    assert!(only_any(&f_puzzles(SMALL, json!({ "xv": x, "ruleset": words }))).doubts.is_empty());
    let shown = json!({ "negative": ["white_dots", "black_dots"] });
    assert_eq!(rules_of(&link(SMALL, "All dots are given.")), shown);
    let solution: Vec<u32> = "1243342143122134".chars().filter_map(|it| it.to_digit(10)).collect();
    let broken = json!({ "solution": solution, "odd": [{ "cell": "R1C2" }] });
    assert_refused(&f_puzzles(SMALL, broken), "own solution breaks");
}

#[test]
fn sudokupad_s_drawings_become_rules() {
    let shape = |at: [f64; 2], size: f64, rounded: bool, colour: &str, text: &str| {
        json!({ "center": at, "width": size, "height": size, "rounded": rounded,
                "backgroundColor": colour, "text": text })
    };
    let link = sudoku_pad(json!({
        "cages": [{ "value": "rules: Sandwich." }, { "cells": [[3, 0], [3, 1]], "value": "3" }],
        "lines": [{ "wayPoints": [[0.5, 2.5], [0.5, 0.5]] }, { "wayPoints": [[0, 4], [4, 0]] }],
        "arrows": [{ "wayPoints": [[1.5, 1.1], [1.5, 0.5], [2.3, 0.5]] }],
        "underlays": [
            shape([0.5, 0.5], 0.85, true, "#CFCFCF", ""),
            shape([2.5, 2.5], 0.7, true, "#00000030", ""),
            shape([3.5, 3.5], 0.7, false, "#ccc", ""),
        ],
        "overlays": [
            shape([1.5, 1.5], 0.8, true, "#FFFFFF", ""),
            shape([1.0, 3.5], 0.3, true, "#FFFFFF", ""),
            shape([2.5, 3.0], 0.3, true, "#000000", ""),
            shape([3.0, 2.5], 0.25, false, "#FFFFFF", "V"),
            shape([-0.5, 1.5], 0.25, false, "#FFFFFF", "5"),
        ],
    }));
    let expected = json!({
        "diagonal": "rising", "cages": [{ "sum": 3, "cells": ["r4c1", "r4c2"] }],
        "even": ["r4c4"], "odd": ["r3c3"], "thermos": [["r1c1", "r1c2", "r1c3"]],
        "arrows": [["r2c2", "r2c1", "r3c1"]], "white_dots": [["r1c4", "r2c4"]],
        "black_dots": [["r3c3", "r3c4"]], "v": [["r3c3", "r4c3"]],
        "sandwich": { "rows": [null, null, null, null], "cols": [null, 5, null, null] },
    });
    assert_eq!(rules_of(&link), expected);
}

#[test]
fn sudokupad_s_shortened_form_is_read() {
    let short = r#"{ce:[[{v:1},,,],[,,,],[,,,],[,,,{v:4}]],ca:[{v:'title: It\'s "a:b"'}],"#
        .to_owned()
        + "o:[{c2:#0,ct:[1,0.5],r:t,w:0.3,h:0.3,te:''}],\
           u:[{c2:999999,ct:[0.5,1.5],r:f,w:0.7,h:0.7}]}";
    let sudoku = only_any(&format!("ctc{}", lz_string::pack(&short))).sudoku;
    assert_eq!(sudoku.givens().to_string(), "1..............4");
    assert_eq!(sudoku.rules().names(), ["regions", "even", "black_dots"]);
}

#[test]
fn saved_games_keep_givens_entries_and_candidates() {
    let coach = json!({ "gridSize": 4, "givenDigits": "1000000000000000",
        "userDigits": "0200000000000000", "userCellCandidates": "0-0-24-0" });
    let first = |numbers: [u32; 3]| move |cell: u32| numbers.get(cell as usize).map_or(0, |it| *it);
    let open_sudoku = |version, notes| {
        let cells = format!("1|0|0|2|0|1|0|{notes}|1|{}", "0|0|1|".repeat(78));
        format!("<game data=\"version: {version}&#10;{cells}\" />")
    };
    let solo = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :4:Solo\n\
        PARAMS  :3:2x2\nDESC    :2:1o\nSTATEPOS:1:4\nMOVE    :6:R1,0,2\nMOVE    :6:P2,0,3\n\
        MOVE    :6:P2,0,4\nMOVE    :6:R2,0,4\n";
    for text in [
        sudoku_coach(&coach.to_string()),
        format!("S9B{}", in_base(36, 2, first([1, 11, 18 + 0b1100]))),
        in_base(32, 2, first([0b11, 0b100, 0b11000])),
        format!(":0000:x:1+2{}:513 613 713 813 913::", ".".repeat(79)),
        open_sudoku(3, "12|"),
        open_sudoku(1, "3,4,").replace("|0|0|2|0|", "|-|0|2|-|"),
        solo.into(),
    ] {
        assert_eq!(start_of(&text), ["1..", ".2.", ",,34"], "{text}");
    }
}

#[test]
fn killers_come_out_alike_from_each_string() {
    // Each box row is a cage of 15.
    let cage = |first: u32| (first..first + 3).map(|at| format!("r{}c{}", at / 9 + 1, at % 9 + 1));
    let cages = (0..27).map(|it| json!({ "sum": 15, "cells": Vec::from_iter(cage(it * 3)) }));
    let expected = json!({ "cages": Vec::from_iter(cages) });
    let wiki =
        |cell: u32| ((cell / 3 % 3 + cell / 9) % 2) << 16 | [15, 0, 0][cell as usize % 3] << 10;
    let walls = format!("bb{}b{}", "db".repeat(8), "_".repeat(72));
    for text in [
        "F<<".repeat(27),
        format!(
            "3x3::k:{}",
            String::from_iter((0..81).map(|it| format!("{}:", 15 * 256 + it / 3)))
        ),
        format!("L9B{}", in_base(36, 4, wiki)),
        format!("3x3k:zzzc,{walls},{}", "15b".repeat(27)),
    ] {
        assert_eq!(rules_of(&text), expected, "{text}");
    }
}

#[test]
fn regions_and_diagonals_are_read_from_strings() {
    let rows: String = "ABCDEFGHI".chars().flat_map(|letter| [letter; 9]).collect();
    let wiki = format!("J9B{}", in_base(36, 3, |cell| (cell / 9) << 10));
    assert_eq!(rules_of(&wiki), json!({ "regions": rows }));
    let solo = json!({ "regions": "AAAABBBBCCCCDDDD", "diagonals": true });
    assert_eq!(rules_of("4jx:p,l____________"), solo);
    let page = format!("https://www.sudokuwiki.org/SudokuX.htm?bd={}", sample(9).0);
    assert_eq!(rules_of(&page), json!({ "diagonals": true }));
}

#[test]
fn pencil_marks_are_clues_only_where_the_givens_are_too_few() {
    let puzzle = crate::generate::Generator::new(1).puzzle(0).unwrap().givens;
    let cell = |&given: &u8| {
        let symbol = move |digit: u8| if [0, digit].contains(&given) { b'0' + digit } else { b'.' };
        (1..=9).map(symbol).map(char::from)
    };
    let notes: String = puzzle.digits().iter().flat_map(cell).collect();
    assert_eq!(only_any(&notes).sudoku.classic_givens(), Some(&puzzle));
    let clues = format!("12.......{}", "123456789".repeat(80));
    assert_eq!(rules_of(&clues)["given_candidates"][0], "12");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_text_comes_back_from_lz_string(text in "[ab{}é€]{1,300}") {
        prop_assert_eq!(lz_string::unpack(&lz_string::pack(&text), "link").unwrap(), text);
    }

    #[test]
    fn damage_never_panics(
        pick in 0..5usize,
        at: prop::sample::Index,
        damage in "[0-9a-zR_,:é\\[\\]-]{0,3}",
    ) {
        let link = Target::FPuzzles.write(&RULED[at.index(RULED.len())], Notation::Usual).unwrap();
        let mut text = [
            lz_string::unpack(link.split_once('=').unwrap().1, "link").unwrap(),
            lz_string::unpack(sudoku_pad(json!({})).split_once("scl").unwrap().1, "link").unwrap(),
            link,
            "4jxk:p,l____________,l____________,10c10c10c10c".into(),
            format!(":0000:x:1+2{}:513 613::", ".".repeat(79)),
        ][pick].clone();
        let start = at.index(text.len());
        text.replace_range(start..=start, &damage);
        prop_assert!(!read_any(&text).is_empty());
    }
}

static RULED: std::sync::LazyLock<Vec<Sudoku>> = std::sync::LazyLock::new(every_rule);
