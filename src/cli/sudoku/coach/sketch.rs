//! A step drawn on the pencil marks. Every role has a sign as well as a colour, so it reads without
//! colour.

use std::fmt;

use clap::builder::styling::{AnsiColor, Style};
use unpuzzle_app::sudoku::puzzle::Puzzle;
use unpuzzle_sudoku::coach::{Sheet, Step};
use unpuzzle_sudoku::{Cell, Placement, symbol_of_digit};

use crate::cli::sudoku::lattice::{DIM, Lattice, Painted};

const TEXT_WIDTH: usize = 100;
/// A filled cell, as in `[5]`, and the widest heading, `c25`.
const NARROWEST_COLUMN: usize = 3;

/// Prints as several lines, the last without a line break.
pub struct Sketch<'a> {
    pub puzzle: &'a Puzzle,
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
    fn paint(self, symbol: char) -> Painted {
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

    fn cell(&self, cell: Cell) -> Painted {
        let (grid, symbol_of_digit) = (self.sheet.filling(), |it| self.puzzle.notation.symbol(it));
        if grid.get(cell) != 0 {
            return Role::Filled.paint(symbol_of_digit(grid.get(cell)));
        }
        let digits = self.sheet.candidates()[self.puzzle.sudoku.frame().index_of(cell)].iter();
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
            let text = format!("Links (= strong, - weak): {}", links(self.step));
            write!(f, "\n{}", wrapped(&self.puzzle.notation.respell(&text)))?;
        }
        Ok(())
    }
}

impl fmt::Display for Sketch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (frame, lattice) = (self.puzzle.sudoku.frame(), Lattice::new(&self.puzzle.sudoku));
        let side = frame.side();
        let cells: Vec<Painted> =
            (0..frame.cell_count()).map(|index| self.cell(frame.cell_at(index))).collect();
        let widest = |col| cells.iter().skip(col).step_by(side).map(|cell| cell.1).max();
        // A space stands before each cell, and before each line.
        let width = |col| {
            widest(col).unwrap_or(0).max(NARROWEST_COLUMN)
                + usize::from(lattice.has_line_after(col))
        };
        let widths: Vec<usize> = (0..side).map(width).collect();
        let padded = |((text, taken), width): (&Painted, &usize)| {
            (format!(" {text}{}", " ".repeat(width - taken)), width + 1)
        };
        let cells: Vec<Painted> = cells.iter().zip(widths.iter().cycle()).map(padded).collect();
        let heading = |(col, &width): (usize, &usize)| format!(" {:<width$}", format!("c{col}"));
        let headings: Vec<String> = (1..).zip(&widths).map(heading).collect();
        let label = |row: usize| format!("{:>3}", format!("r{}", row + 1));
        writeln!(f, "{}", lattice.draw(&cells, &headings, &label, "r25 ".len()))?;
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
