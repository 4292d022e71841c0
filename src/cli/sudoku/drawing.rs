//! A grid for people. Each kind of cell has its own brackets or mark as well as its colour, so it
//! reads without colour.

use std::fmt;

use clap::builder::styling::{AnsiColor, Style};
use unpuzzle_app::sudoku::puzzle::Puzzle;
use unpuzzle_sudoku::Cell;
use unpuzzle_sudoku::variant::Filling;

use super::lattice::Lattice;

/// A digit and a mark on each side of it.
const CELL_WIDTH: usize = 3;

/// Prints as several lines, the last without a line break.
pub struct Drawing<'a> {
    puzzle: &'a Puzzle,
    entries: Filling,
    solution: Option<&'a Filling>,
    marked: &'a [Cell],
    marked_meaning: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Blank,
    Given,
    /// A given among answers, which needs more than bold type to stand out.
    SolvedGiven,
    Entry,
    Answer,
    Doubtful,
    Marked,
}

impl Kind {
    fn paint(self, symbol: char) -> String {
        let (before, after, style) = match self {
            Self::Blank => (' ', ' ', Style::new().dimmed()),
            Self::Given => (' ', ' ', Style::new().bold()),
            Self::SolvedGiven => ('[', ']', Style::new().bold()),
            Self::Entry => ('(', ')', AnsiColor::Cyan.on_default()),
            Self::Answer => (' ', ' ', AnsiColor::Green.on_default()),
            Self::Doubtful => (' ', '?', AnsiColor::Yellow.on_default().bold()),
            Self::Marked => ('>', '<', AnsiColor::Red.on_default().bold()),
        };
        format!("{style}{before}{symbol}{after}{style:#}")
    }
}

impl<'a> Drawing<'a> {
    /// Givens, entries and doubtful cells.
    pub fn of(puzzle: &'a Puzzle) -> Self {
        let entries = puzzle.sudoku.entries();
        Self { puzzle, entries, solution: None, marked: &[], marked_meaning: "" }
    }

    /// Fills in the answers, also in place of wrong entries.
    pub fn solution(self, solution: Option<&'a Filling>) -> Self {
        Self { solution, ..self }
    }

    /// Points at some cells. `meaning` explains them in the key.
    pub fn marking(self, cells: &'a [Cell], meaning: &'a str) -> Self {
        Self { marked: cells, marked_meaning: meaning, ..self }
    }

    fn content(&self, cell: Cell) -> (Kind, u8) {
        let (given, entry) = (self.puzzle.sudoku.givens().get(cell), self.entries.get(cell));
        let digit = self.solution.map_or(given.max(entry), |solution| solution.get(cell));
        let kind = match digit {
            _ if self.marked.contains(&cell) => Kind::Marked,
            _ if self.puzzle.doubtful.contains(&cell) => Kind::Doubtful,
            0 => Kind::Blank,
            _ if digit == given && self.solution.is_some() => Kind::SolvedGiven,
            _ if digit == given => Kind::Given,
            _ if digit == entry => Kind::Entry,
            _ => Kind::Answer,
        };
        (kind, digit)
    }

    /// Explains the kinds of cell that appear, unless all are givens.
    fn write_key(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let meanings = [
            (Kind::Given, "given"),
            (Kind::SolvedGiven, "given"),
            (Kind::Entry, "yours"),
            (Kind::Answer, "answer"),
            (Kind::Doubtful, "unsure"),
            (Kind::Marked, self.marked_meaning),
        ];
        let appears = |kind: Kind| {
            self.puzzle.sudoku.frame().cells().any(|cell| self.content(cell).0 == kind)
        };
        let shown = meanings.into_iter().filter(|&(kind, _)| appears(kind));
        let key: Vec<String> =
            shown.map(|(kind, meaning)| format!("{} {meaning}", kind.paint('n'))).collect();
        if key.len() > 1 { write!(f, "\n    {}", key.join("  ")) } else { Ok(()) }
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Puzzle { sudoku, notation, .. } = self.puzzle;
        let frame = sudoku.frame();
        let painted = |cell: Cell| match self.content(cell) {
            _ if !frame.contains(cell) => (" ".repeat(CELL_WIDTH), CELL_WIDTH),
            (kind, digit) => (kind.paint(notation.symbol(digit)), CELL_WIDTH),
        };
        let cells: Vec<_> = (0..frame.cell_count()).map(|it| painted(frame.cell_at(it))).collect();
        let headings: Vec<String> = (1..=frame.side()).map(|col| format!("{col:2} ")).collect();
        let label = |row: usize| format!("{:2}", row + 1);
        f.write_str(&Lattice::new(sudoku).draw(&cells, &headings, &label, "25 ".len()))?;
        self.write_key(f)
    }
}

pub fn cell_names(cells: &[Cell], separator: &str) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(separator)
}

#[cfg(test)]
mod tests {
    use unpuzzle_sudoku::format::SudokuReader;
    use unpuzzle_sudoku::{Position, Solver};

    use super::*;

    #[test]
    fn every_kind_of_cell_is_told_apart_without_colour() {
        let position = Position::new("1... ..2. .3.. ...4".parse().unwrap())
            .with_entries(".23. .... .... ....".parse().unwrap())
            .unwrap();
        let puzzle = Puzzle { doubtful: vec![Cell::new(3, 3)], ..Puzzle::new(position) };
        let (outcome, wrong) = (puzzle.sudoku.solve(&Solver::new()), [Cell::new(0, 2)]);
        let drawing = Drawing::of(&puzzle);
        let drawing = drawing.solution(outcome.solution()).marking(&wrong, "corrected").to_string();
        let expected = [
            "     1  2   3  4",
            "   ┌──────┬──────┐",
            " 1 │[1](2)│>4< 3 │",
            " 2 │ 3  4 │[2] 1 │",
            "   ├──────┼──────┤",
            " 3 │ 4 [3]│ 1  2 │",
            " 4 │ 2  1 │ 3  4?│",
            "   └──────┴──────┘",
            "    [n] given  (n) yours   n  answer   n? unsure  >n< corrected",
        ];
        assert_eq!(anstream::adapter::strip_str(&drawing).to_string(), expected.join("\n"));
    }

    #[test]
    fn walls_and_cages_are_drawn_and_other_rules_are_listed() {
        let json = r#"{"givens": "1...............", "regions": "AAABABBBCCDDCCDD",
            "cages": [{"sum": 7, "cells": ["r1c3", "r1c4"]}], "thermos": [["r4c1", "r4c2"]]}"#;
        let puzzle = Puzzle::of_record(SudokuReader::new(json.as_bytes()).next().unwrap().unwrap());
        let expected = [
            "     1   2   3   4",
            "   ┏━━━━━━━━7━━┳━━━┓",
            " 1 ┃ 1   . │ . ┇ . ┃",
            "   ┃   ┏━━━━━━━┛───┃",
            " 2 ┃ . ┃ .   .   . ┃",
            "   ┣━━━┻━━━┳━━━━━━━┫",
            " 3 ┃ .   . ┃ .   . ┃",
            " 4 ┃ .   . ┃ .   . ┃",
            "   ┗━━━━━━━┻━━━━━━━┛",
            "    thermos: r4c1 r4c2",
        ];
        let drawing = Drawing::of(&puzzle).to_string();
        assert_eq!(anstream::adapter::strip_str(&drawing).to_string(), expected.join("\n"));
    }
}
