use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{MAX_LINE_BYTES, Notation, Reader, Record, SudokuReader, Warning, parse};
use crate::generate::Generator;
use crate::variant::{Filling, Frame};
use crate::{Digits, Grid, Shape};

const DIRTY_CELLS: [&str; 4] = ["#N/A", "five", "5?", "7 8"];

/// A patterned grid with two cells in five blank, and for 9x9 a wholly blank fifth row.
pub(super) fn sample(size: usize) -> (Grid, Grid) {
    let shape = Shape::of_size(size).unwrap();
    let (mut puzzle, mut solution) = (Grid::empty(shape), Grid::empty(shape));
    for cell in shape.cells() {
        let (row, col) = (cell.row(), cell.col());
        let digit = ((row % shape.box_rows() * shape.box_cols() + row / shape.box_rows() + col + 2)
            % size
            + 1) as u8;
        solution.set(cell, digit);
        puzzle.set(cell, if (row * 3 + col) % 5 < 2 || (size, row) == (9, 4) { 0 } else { digit });
    }
    (puzzle, solution)
}

pub(super) fn rows(grid: &Grid, blank: &str, between: &str) -> Vec<String> {
    let cell = |&digit: &u8| if digit == 0 { blank.into() } else { digit.to_string() };
    grid.digits()
        .chunks(grid.size())
        .map(|row| row.iter().map(cell).collect::<Vec<_>>().join(between))
        .collect()
}

fn block(grid: &Grid, blank: &str, between: &str) -> String {
    rows(grid, blank, between).join("\n") + "\n"
}

fn framed(grid: &Grid) -> String {
    let rows: Vec<String> = rows(grid, ".", "")
        .iter()
        .map(|row| format!(" |{}|{}|{}|\n", &row[..3], &row[3..6], &row[6..]))
        .collect();
    let bands: Vec<String> = rows.chunks(3).map(<[String]>::concat).collect();
    format!(" *-----------*\n{} *-----------*\n", bands.join(" |---+---+---|\n"))
}

/// The givens of each puzzle, or its error.
fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    let items = parse(text.as_ref()).into_iter();
    items
        .map(|item| {
            item.map_or_else(
                |error| error.to_string(),
                |record| record.position.givens().to_string(),
            )
        })
        .collect()
}

fn only(text: &str) -> Record {
    let mut items = parse(text.as_bytes());
    assert_eq!(items.len(), 1, "{items:?}");
    items.remove(0).unwrap()
}

/// Each puzzle of a text with any rules, or its error.
pub(super) fn read_any(text: &str) -> Vec<Result<super::SudokuRecord, String>> {
    let reader = SudokuReader::new(text.as_bytes());
    reader.map(|item| item.map_err(|error| error.to_string())).collect()
}

pub(super) fn only_any(text: &str) -> super::SudokuRecord {
    let mut items = read_any(text);
    assert_eq!(items.len(), 1, "{text}: {items:?}");
    items.remove(0).unwrap_or_else(|error| panic!("{text}: {error}"))
}

pub(super) fn assert_refused(text: &str, words: &str) {
    let items = read_any(text);
    assert!(matches!(&items[..], [Err(error)] if error.contains(words)), "{text}: {items:?}");
}

fn layouts(puzzle: &Grid, solution: &Grid) -> Vec<String> {
    let (line, csv) = (puzzle.to_string(), rows(puzzle, "", ","));
    let labelled: String = csv.iter().enumerate().map(|(i, row)| format!("{i},{row}\n")).collect();
    let mut layouts = vec![
        format!("{line} # easy"),
        format!("Monday, page 12\n\n{line} 7.1\n"),
        format!("2765f61ef6bc2765f61ef6bc2765f61e {line}\n"),
        format!(",puzzle,solution\n0,{line},{solution}\n"),
        format!("solution;puzzle\n\"{solution}\";\"{line}\"\n;\n"),
        format!(
            "<?xml version='1.0'?>\n<opensudoku>\n<name>1234</name>\
             <game data='{line}' /></opensudoku>"
        ),
        format!("Grid 01\n{}", block(puzzle, "0", "")),
        format!("2024-05-17\n{}", block(puzzle, ".", " ")),
        format!(",0,1,2,3,4,5,6,7,8\n{labelled}"),
        format!("A,B,C,D,E,F,G,H,I\n{}", block(puzzle, "", ",")),
        format!(",,,,,,,,,\n,{}\n", csv.join("\n,")),
        format!("{},\n", csv.join(",\n")),
        format!("board = [[{}]]", rows(puzzle, "0", ", ").join("],\n  [")),
        format!("| {} |\n", rows(puzzle, " ", " | ").join(" |\n| ")),
        rows(puzzle, "", "\t").iter().map(|row| format!("{row}\n")).collect(),
        rows(puzzle, ".", " ").join("\n\n"),
        rows(puzzle, ".", "").join(" "),
        rows(puzzle, "0", ",").join(","),
        framed(puzzle),
        format!("{} {} {}", &line[..27], &line[27..54], &line[54..]),
        format!("#N/A,{line}"),
        format!("{{\"size\": 9,\n \"givens\": \"{line}\"}}"),
        format!("[[{}]]", rows(puzzle, "0", ",\n").join("],\n[")),
        format!("[[{}],\n]", rows(puzzle, "None", ", ").join("],\n [")),
        format!("int grid[9][9] = {{\n{{{}}}}};", rows(puzzle, "0", ", ").join("},\n{")),
        block(puzzle, "0", "").replace('0', "０").replace('7', "７"),
    ];
    for blank in ["0", ".", "_", "*", "x", "-"] {
        layouts.push(line.replace('.', blank));
        layouts.extend(["", " ", ",", ";", "\t"].map(|between| block(puzzle, blank, between)));
    }
    layouts
}

#[test]
fn every_layout_in_every_encoding_gives_the_puzzle() {
    let (puzzle, solution) = sample(9);
    for text in layouts(&puzzle, &solution) {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        let old_mac = text.replace('\n', "\r").into_bytes();
        for bytes in [
            text.clone().into(),
            old_mac,
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            marked.into(),
        ] {
            assert_eq!(read(bytes), [puzzle.to_string()], "{text}");
        }
    }
}

#[test]
fn every_size_reads_as_a_line_and_as_rows() {
    for size in (4..=25).filter(|&size| Shape::of_size(size).is_ok()) {
        let (puzzle, solution) = sample(size);
        for grid in [puzzle, solution] {
            let line = grid.to_string();
            let compact: Vec<&str> = (0..size).map(|row| &line[row * size..][..size]).collect();
            for text in
                [line.clone(), compact.join("\n"), block(&grid, ".", " "), block(&grid, "", ",")]
            {
                assert_eq!(read(format!("{text}\n\n{text}")), [&*line, &line], "{text}");
            }
        }
    }
}

#[test]
fn sixteen_small_puzzles_are_not_one_large_one() {
    let line = sample(4).0.to_string();
    assert_eq!(read(format!("{line}\n").repeat(16)), vec![line; 16]);
}

#[test]
fn bars_show_upright_boxes() {
    let record = only(&"1 . | . . | . .\n".repeat(6));
    assert_eq!(record.position.shape(), Shape::new(3, 2).unwrap());
}

#[test]
fn a_bad_line_takes_one_place() {
    let line = sample(9).0.to_string();
    let cases = [
        (line[1..].to_owned(), "line 2: 80 cells do not make a Sudoku"),
        (line.replacen('.', "z", 1), "line 2: 'z' is not a digit"),
        (line.replacen('.', "C", 1), "line 2: r1c1 holds C"),
        ("not a puzzle".into(), "line 2: \"not a puzzle\" is not a puzzle"),
        ("12345".into(), "line 2: 5 cells"),
        ("4.30021E+78".into(), "line 2: a spreadsheet has rounded"),
        ("1".repeat(MAX_LINE_BYTES * 2), "line 2: the line is longer"),
        ("12\0\0".into(), "line 2: '\\0' is not a digit"),
    ];
    for (bad, message) in cases {
        let found = read(format!("{line}\n{bad}\n{line}\n"));
        assert!(
            matches!(&found[..], [a, error, b]
                if *a == line && *b == line && error.starts_with(message)),
            "{found:?}"
        );
    }
}

#[test]
fn bad_lines_in_a_row_each_take_a_place() {
    let line = sample(9).0.to_string();
    assert_eq!(read(format!("{line}\n{}\nabc\n{}\n{line}", &line[..20], &line[..40])).len(), 5);
}

#[test]
fn one_line_may_hold_several_puzzles() {
    let line = sample(9).0.to_string();
    for text in [format!("{line} {line}"), format!("[\"{line}\", \"{line}\"]")] {
        assert_eq!(read(text), [&*line, &line]);
    }
}

#[test]
fn a_bad_grid_takes_one_place() {
    let (puzzle, _) = sample(9);
    let (good, line) = (block(&puzzle, "0", ""), puzzle.to_string());
    let cases = [
        (good[10..].to_owned(), "8 rows of 9 cells"),
        (format!("{good}{}", &good[..10]), "10 rows of 9 cells"),
        (good.replacen("000000000", "00000000", 1), "the row has 8 cells"),
        (good.replacen("000000000", "garbled text", 1), "4 rows of 9 cells"),
        (block(&puzzle, "0", " ").replacen('0', "78", 1), "several digits"),
        (block(&puzzle, "", ",").replacen('5', "#N/A", 1), "holds \"#N/A\", which is not"),
    ];
    for ((bad, message), between) in
        cases.iter().flat_map(|case| [(case, "\n"), (case, "Next grid\n")])
    {
        let found = read([&*good, bad, &good].join(between));
        assert!(
            matches!(&found[..], [a, error, b]
                if *a == line && *b == line && error.contains(message)),
            "{found:?}"
        );
    }
}

#[test]
fn a_spreadsheet_s_fault_is_named() {
    let (puzzle, _) = sample(9);
    let table = |row: usize, text: &str| {
        let mut rows = rows(&puzzle, "0", ",");
        let mut cells: Vec<&str> = rows[row].split(',').collect();
        cells[2] = text;
        rows[row] = cells.join(",");
        rows.join("\n")
    };
    for (row, text) in [0, 3, 8].into_iter().flat_map(|row| DIRTY_CELLS.map(|text| (row, text))) {
        let expected = format!("line {}: column 3 holds {text:?}, which is not", row + 1);
        let found = read(table(row, text));
        assert!(found[0].starts_with(&expected), "{expected}: {found:?}");
    }
    let sheet = block(&puzzle, "0", ",");
    assert_eq!(read(format!("Week 12,,,,,,,,\n,,,,,,,,\n{sheet}")), [puzzle.to_string()]);
    let found = read(format!("{sheet}1,0,0,0,0,0,0,0,0\n"));
    assert!(found[0].contains("remove any title or note"), "{found:?}");
}

#[test]
fn bare_lines_are_read_as_the_parser_reads_them() {
    let (puzzle, solution) = sample(9);
    let bare =
        [format!("{puzzle}\n"), format!("{puzzle} 2.0\r\n"), format!("{puzzle},{solution}\n")];
    let others = [format!("{solution}\n"), format!("{puzzle}x\n"), "# note\n".into(), "\n".into()];
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let line = |_| {
        let lines = if rng.next_u32() % 8 == 0 { &others[..] } else { &bare };
        &*lines[rng.next_u32() as usize % lines.len()]
    };
    let text: String = (0..2000).map(line).collect();
    let summary = |item: Result<super::SudokuRecord, _>| {
        item.map(|record| (record.sudoku.classic_givens().unwrap().clone(), record.line))
    };
    let (mut reader, mut found, mut in_bulk) = (SudokuReader::new(text.as_bytes()), Vec::new(), 0);
    loop {
        if let Some(grids) = reader.next_bare(5) {
            in_bulk += grids.digits.len();
            found.extend((0..grids.digits.len()).map(|index| Ok(grids.get(index))));
        } else if let Some(item) = reader.next() {
            found.push(summary(item));
        } else {
            break;
        }
    }
    let parsed: Vec<_> = SudokuReader::new(text.as_bytes()).map(summary).collect();
    assert_eq!(format!("{found:?}"), format!("{parsed:?}"));
    assert!(in_bulk > 1000, "{in_bulk}");
}

#[test]
fn a_solution_is_never_taken_for_a_damaged_puzzle() {
    let (puzzle, solution) = sample(9);
    let found =
        read(format!("puzzle,solution\n,{solution}\n{},{solution}\n", &puzzle.to_string()[2..]));
    assert!(found[0].contains("puzzle is missing") && found[1].contains("79 cells"), "{found:?}");
    assert_eq!(only(&format!("{puzzle},{solution},24")).solution, Some(solution));
}

#[test]
fn a_16x16_in_0_to_f_keeps_its_zeros_and_is_answered_in_them() {
    let (puzzle, solution) = sample(16);
    for grid in [puzzle.clone(), solution] {
        let line = grid.to_string().replace('G', "0");
        let rows: Vec<&str> = (0..16).map(|row| &line[row * 16..][..16]).collect();
        for text in [line.clone(), rows.join("\n"), format!("{{\"givens\": \"{line}\"}}")] {
            let Record { position, notation, warning, .. } = only(&text);
            assert_eq!(
                (position.givens(), notation, warning),
                (&grid, Notation::Hexadecimal, None)
            );
            assert_eq!(notation.respell(&grid.to_string()), line);
        }
    }
    let sentence = Notation::Hexadecimal.respell("Give up? A G goes in r1c2=G, not 9G.");
    assert_eq!(sentence, "Give up? A 0 goes in r1c2=0, not 90.");
    let with_zero_blanks = only(&puzzle.to_string().replace('.', "0"));
    assert_eq!(with_zero_blanks.position.givens(), &puzzle);
}

#[test]
fn at_other_sizes_a_zero_that_may_be_a_digit_is_warned_of() {
    let line = sample(12).0.to_string();
    assert_eq!(only(&line.replace('C', "0")).warning, Some(Warning::ZeroMayBeDigit(12)));
}

#[test]
fn upright_boxes_are_found_when_only_they_give_a_solution() {
    let (tall, wide) = (Shape::new(3, 2).unwrap(), Shape::new(2, 3).unwrap());
    let puzzle = |shape| Generator::new(1).shape(shape).puzzle(0).unwrap().givens;
    for text in [block(&puzzle(tall), ".", " "), puzzle(tall).to_string()] {
        let record = only(&text);
        assert_eq!(record.position.givens(), &puzzle(tall));
        assert_eq!(record.warning, Some(Warning::TallBoxes));
    }
    assert_eq!(only(&block(&puzzle(wide), ".", " ")).position.givens(), &puzzle(wide));
    let stated = format!("{{\"givens\": \"{}\", \"boxes\": [2, 3]}}", puzzle(tall));
    assert_eq!(only(&stated).position.shape(), wide);
}

#[test]
fn a_generator_s_solutions_and_remarks_are_no_puzzles() {
    let (puzzle, solution) = sample(9);
    for (one, its_solution) in [
        (format!("{puzzle}\n"), format!("{solution}\n")),
        (block(&puzzle, ".", "") + "\n", block(&solution, ".", "") + "\n"),
    ] {
        let pair = format!("{one}{its_solution}The solution to the puzzle is unique.\n");
        let records = parse((pair.repeat(1000) + "2 puzzles generated in 0.1 seconds.").as_bytes());
        assert_eq!(records.len(), 1000);
        for record in records.into_iter().map(Result::unwrap) {
            assert_eq!(
                (record.position.givens(), &record.solution),
                (&puzzle, &Some(solution.clone()))
            );
        }
    }
}

#[test]
fn a_puzzle_is_handed_out_before_the_next_line_is_waited_for() {
    struct Silence;
    impl std::io::Read for Silence {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("the reader waits for more");
        }
    }
    let line = sample(9).0;
    for text in
        [format!("{line}\n"), format!("{line}\r\n"), format!("{{\"givens\":\n\"{line}\"}}\n")]
    {
        let mut reader = Reader::new(std::io::Read::chain(text.as_bytes(), Silence));
        assert_eq!(reader.next().unwrap().unwrap().position.givens(), &line);
        assert!(reader.is_drained());
    }
}

#[test]
fn sudocue_marks_the_player_s_digits() {
    let position = only("1 u2 34 34\n34 34 2 1\n24 3 1 2\n2 1 3 4\n").position;
    assert_eq!(position.givens().to_string(), "1.....21.3122134");
    assert_eq!(position.entries().to_string(), ".2..............");
    assert_eq!(position.candidates().unwrap()[2].to_string(), "34");
}

#[test]
fn rules_beside_plain_digits_are_read_or_refused() {
    let regions = "111222333".repeat(3) + &"444555666".repeat(3) + "777777777888888888999999999";
    let jigsaw = only_any(&format!("{} {regions}", sample(9).0));
    assert_eq!((jigsaw.sudoku.rules().names(), jigsaw.solution), (vec!["regions"], None));
    assert_refused(&format!("puzzle,cages\n{},a1+a2=3\n", sample(9).0), "\"cages\" is a rule");
    let samurai = format!("1{}", &Filling::empty(Frame::SAMURAI).to_string()[1..]);
    assert_eq!(only_any(&samurai).sudoku.frame(), Frame::SAMURAI);
    assert!(read(&samurai)[0].contains("has rules (layout)"));
}

#[test]
fn bytes_that_are_no_text_give_one_error() {
    let mut bytes = vec![0; 50_000];
    ChaCha8Rng::seed_from_u64(1).fill_bytes(&mut bytes);
    assert_eq!(read(bytes), ["line 1: there is no Sudoku in this text"]);
}

#[test]
fn a_text_without_a_puzzle_says_so() {
    assert_eq!(
        read("Dear all,\nsee you on Monday.\n"),
        ["line 1: there is no Sudoku in this text"]
    );
    assert_eq!(Reader::new(std::io::repeat(0)).count(), 1);
}

#[test]
fn a_saved_game_is_one_puzzle() {
    let (puzzle, solution) = sample(9);
    let mut state = puzzle.clone();
    state.set(crate::Cell::new(0, 0), solution.digits()[0]);
    let marks = |cell| {
        if state.get(cell) == 0 { state.allowed(cell) } else { Digits::only(state.get(cell)) }
    };
    let marks: Vec<String> = Shape::CLASSIC.cells().map(|cell| marks(cell).to_string()).collect();
    let marks = |between| marks.chunks(9).map(|row| row.join(between) + "\n").collect::<String>();
    let (plain, played) = (block(&puzzle, ".", ""), block(&state, ".", ""));
    for text in [
        format!(
            "#A someone\n[Puzzle]\n{plain}[State]\n{played}[PencilMarks]\n{}[Colours]\n{plain}",
            marks(",")
        ),
        format!("{}\n\n{}\n{}", framed(&puzzle), framed(&state), marks("  ")),
        format!("{}\nI00{}\nE01009\n", framed(&puzzle), solution.digits()[0]),
    ] {
        let position = only(&text).position;
        assert_eq!((position.givens(), position.filled()), (&puzzle, state.clone()));
        let cell = crate::Cell::new(4, 4);
        assert_eq!(position.candidates().unwrap()[40], state.allowed(cell));
    }
}

#[test]
fn a_long_run_of_grids_is_cut_as_it_streams() {
    let (puzzle, _) = sample(9);
    assert_eq!(read(block(&puzzle, "0", "").repeat(1000)), vec![puzzle.to_string(); 1000]);
}

const DAMAGE: &str = "[0-9.,;|\t\n IE*é\\[\\]{}\":u-]{0,12}";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn damage_never_panics(
        layout: prop::sample::Index,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..30usize, DAMAGE), 1..5),
    ) {
        let (puzzle, solution) = sample(9);
        let mut text = layout.get(&layouts(&puzzle, &solution)).clone().into_bytes();
        for (at, length, inserted) in edits {
            let start = at.index(text.len() + 1);
            text.splice(start..text.len().min(start + length), inserted.bytes());
        }
        prop_assert!(!parse(&text).is_empty());
    }
}
