//! A grid for people. Each kind of cell has its own brackets or mark as well as its colour, so it
//! reads without colour.

use std::fmt;

use clap::builder::styling::{AnsiColor, Style};
use unpuzzle_app::sudoku::puzzle::Puzzle;
use unpuzzle_sudoku::{Cell, Grid, Position, symbol_of_digit};

/// Prints as several lines, the last without a line break.
pub struct Drawing<'a> {
    givens: &'a Grid,
    entries: Grid,
    solution: Option<&'a Grid>,
    doubtful: &'a [Cell],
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
    /// Givens and entries.
    pub fn new(position: &'a Position) -> Self {
        let (givens, entries) = (position.givens(), position.entries());
        Self { givens, entries, solution: None, doubtful: &[], marked: &[], marked_meaning: "" }
    }

    /// Givens, entries and doubtful cells.
    pub fn of(puzzle: &'a Puzzle) -> Self {
        Self { doubtful: &puzzle.doubtful, ..Self::new(&puzzle.position) }
    }

    /// Fills in the answers, also in place of wrong entries.
    pub fn solution(self, solution: Option<&'a Grid>) -> Self {
        Self { solution, ..self }
    }

    /// Points at some cells. `meaning` explains them in the key.
    pub fn marking(self, cells: &'a [Cell], meaning: &'a str) -> Self {
        Self { marked: cells, marked_meaning: meaning, ..self }
    }

    fn content(&self, cell: Cell) -> (Kind, u8) {
        let (given, entry) = (self.givens.get(cell), self.entries.get(cell));
        let digit = self.solution.map_or(given.max(entry), |solution| solution.get(cell));
        let kind = match digit {
            _ if self.marked.contains(&cell) => Kind::Marked,
            _ if self.doubtful.contains(&cell) => Kind::Doubtful,
            0 => Kind::Blank,
            _ if digit == given && self.solution.is_some() => Kind::SolvedGiven,
            _ if digit == given => Kind::Given,
            _ if digit == entry => Kind::Entry,
            _ => Kind::Answer,
        };
        (kind, digit)
    }

    fn write_row(&self, f: &mut fmt::Formatter<'_>, row: usize) -> fmt::Result {
        write!(f, "{DIM}{:2}{DIM:#} ", row + 1)?;
        for col in 0..self.givens.size() {
            let (kind, digit) = self.content(Cell::new(row, col));
            write!(f, "{}{}", self.before_column(col, "│"), kind.paint(symbol_of_digit(digit)))?;
        }
        writeln!(f, "│")
    }

    fn before_column(&self, col: usize, bar: &'a str) -> &'a str {
        if col.is_multiple_of(self.givens.shape().box_cols()) { bar } else { "" }
    }

    fn rule(&self, [left, middle, right]: [&str; 3]) -> String {
        let shape = self.givens.shape();
        format!(
            "   {left}{}{right}",
            vec!["───".repeat(shape.box_cols()); shape.box_rows()].join(middle)
        )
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
        let appears =
            |kind: Kind| self.givens.shape().cells().any(|cell| self.content(cell).0 == kind);
        let shown = meanings.into_iter().filter(|&(kind, _)| appears(kind));
        let key: Vec<String> =
            shown.map(|(kind, meaning)| format!("{} {meaning}", kind.paint('n'))).collect();
        if key.len() > 1 { write!(f, "\n    {}", key.join("  ")) } else { Ok(()) }
    }
}

const DIM: Style = Style::new().dimmed();

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.givens.size();
        let numbers: String = (0..size)
            .map(|col| format!("{}{:2} ", self.before_column(col, " "), col + 1))
            .collect();
        writeln!(f, "   {DIM}{}{DIM:#}", numbers.trim_end())?;
        for row in 0..size {
            if row.is_multiple_of(self.givens.shape().box_rows()) {
                writeln!(
                    f,
                    "{}",
                    self.rule(if row == 0 { ["┌", "┬", "┐"] } else { ["├", "┼", "┤"] })
                )?;
            }
            self.write_row(f, row)?;
        }
        f.write_str(&self.rule(["└", "┴", "┘"]))?;
        self.write_key(f)
    }
}

pub fn cell_names(cells: &[Cell], separator: &str) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_cell_is_told_apart_without_colour() {
        let givens: Grid = "1... ..2. .3.. ...4".parse().unwrap();
        let position = Position::new(givens.clone())
            .with_entries(".23. .... .... ....".parse().unwrap())
            .unwrap();
        let (outcome, wrong, doubtful) = (givens.solve(), [Cell::new(0, 2)], [Cell::new(3, 3)]);
        let drawing = Drawing { doubtful: &doubtful, ..Drawing::new(&position) };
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
}
