//! A step drawn on the pencil marks. Every role has a sign as well as a colour, so it reads without
//! colour.

use std::fmt;

use clap::builder::styling::{AnsiColor, Style};
use unpuzzle_sudoku::coach::{Sheet, Step};
use unpuzzle_sudoku::{Cell, Placement, symbol_of_digit};

const TEXT_WIDTH: usize = 100;
const DIM: Style = Style::new().dimmed();

/// Prints as several lines, the last without a line break.
pub struct Sketch<'a> {
    pub sheet: &'a Sheet,
    pub step: &'a Step,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Filled,
    Candidate,
    Reason,
    Removed,
    Placed,
}

impl Role {
    /// The text, and the columns that it takes.
    fn paint(self, symbol: char) -> (String, usize) {
        let (text, style) = match self {
            Self::Filled => (format!("[{symbol}]"), Style::new().bold()),
            Self::Candidate => (symbol.to_string(), DIM),
            Self::Reason => (format!("*{symbol}"), AnsiColor::Cyan.on_default().bold()),
            Self::Removed => (format!("-{symbol}"), AnsiColor::Red.on_default().bold()),
            Self::Placed => (format!("+{symbol}"), AnsiColor::Green.on_default().bold()),
        };
        (format!("{style}{text}{style:#}"), text.len())
    }
}

impl Sketch<'_> {
    fn role(&self, mark: Placement) -> Role {
        let is_linked = || self.step.links.iter().any(|link| link.from == mark || link.to == mark);
        match () {
            () if self.step.place.contains(&mark) => Role::Placed,
            () if self.step.eliminate.contains(&mark) => Role::Removed,
            () if self.step.candidates.contains(&mark) || is_linked() => Role::Reason,
            () => Role::Candidate,
        }
    }

    fn cell(&self, cell: Cell) -> (String, usize) {
        let grid = self.sheet.grid();
        if grid.get(cell) != 0 {
            return Role::Filled.paint(symbol_of_digit(grid.get(cell)));
        }
        let digits = self.sheet.candidates()[grid.shape().index_of(cell)].iter();
        let painted =
            digits.map(|digit| self.role(Placement { cell, digit }).paint(symbol_of_digit(digit)));
        painted
            .fold((String::new(), 0), |(text, width), (more, wider)| (text + &more, width + wider))
    }

    fn write_key(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = if self.step.place.is_empty() {
            (Role::Removed, "remove")
        } else {
            (Role::Placed, "write in")
        };
        let roles = [(Role::Filled, "filled"), (Role::Reason, "reason"), result];
        write!(
            f,
            "    {}",
            roles.map(|(role, meaning)| format!("{} {meaning}", role.paint('n').0)).join("  ")
        )?;
        if !self.step.links.is_empty() {
            write!(f, "\n{}", wrapped(&format!("Links (= strong, - weak): {}", links(self.step))))?;
        }
        Ok(())
    }
}

impl fmt::Display for Sketch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.sheet.grid().shape();
        let cells: Vec<(String, usize)> = shape.cells().map(|cell| self.cell(cell)).collect();
        let widest = |col: usize| {
            cells.iter().skip(col).step_by(shape.size()).map(|(_, width)| *width).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..shape.size()).map(|col| widest(col).max(3)).collect();
        let line =
            |piece: &dyn Fn(usize) -> String, fill: &str, [left, middle, right]: [&str; 3]| {
                let pieces: Vec<String> = (0..shape.size()).map(piece).collect();
                let boxes: Vec<String> = pieces
                    .chunks(shape.box_cols())
                    .map(|pieces| format!("{fill}{}{fill}", pieces.join(fill)))
                    .collect();
                format!("{left}{}{right}", boxes.join(middle))
            };
        let rule = |corners| line(&|col| "─".repeat(widths[col]), "─", corners);
        let numbers =
            line(&|col| format!("{:<1$}", format!("c{}", col + 1), widths[col]), " ", [" "; 3]);
        writeln!(f, "    {DIM}{}{DIM:#}", numbers.trim_end())?;
        for (row, cells) in cells.chunks(shape.size()).enumerate() {
            if row.is_multiple_of(shape.box_rows()) {
                writeln!(
                    f,
                    "    {}",
                    rule(if row == 0 { ["┌", "┬", "┐"] } else { ["├", "┼", "┤"] })
                )?;
            }
            let padded =
                |col: usize| format!("{}{}", cells[col].0, " ".repeat(widths[col] - cells[col].1));
            writeln!(
                f,
                "{DIM}{:>3}{DIM:#} {}",
                format!("r{}", row + 1),
                line(&padded, " ", ["│"; 3])
            )?;
        }
        writeln!(f, "    {}", rule(["└", "┴", "┘"]))?;
        self.write_key(f)
    }
}

/// The links as runs: `(5)r1c2 = (5)r1c7 - (5)r4c7`.
fn links(step: &Step) -> String {
    let name = |mark: Placement| format!("({}){}", symbol_of_digit(mark.digit), mark.cell);
    let (mut text, mut end) = (String::new(), None);
    for link in &step.links {
        if end != Some(link.from) {
            text += &format!("{}{}", if end.is_some() { "; " } else { "" }, name(link.from));
        }
        text += &format!(" {} {}", if link.strong { '=' } else { '-' }, name(link.to));
        end = Some(link.to);
    }
    text
}

/// Breaks a paragraph between words, and indents all lines but the first.
pub fn wrapped(text: &str) -> String {
    let (mut lines, mut width) = (String::new(), 0);
    for word in text.split(' ') {
        if width > 0 && width + 1 + word.len() > TEXT_WIDTH {
            lines += "\n  ";
            width = 2;
        }
        lines += if width > 0 { " " } else { "" };
        lines += word;
        width += usize::from(width > 0) + word.len();
    }
    lines
}
