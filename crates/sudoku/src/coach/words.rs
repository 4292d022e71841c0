//! Names of cells, houses and digits, and lists of them, as the steps' texts use them.

use super::bits::{Mask, members};
use super::board::{Board, Mark};
use super::deduction::Deduction;
use super::layout::HouseKind;
use crate::{House, symbol_of_digit};

pub(crate) fn digit_name(digit: usize) -> char {
    symbol_of_digit(digit as u8 + 1)
}

pub(crate) fn digit_names(digits: Mask) -> impl Iterator<Item = char> {
    members(digits).map(digit_name)
}

pub(crate) fn number_name(number: usize) -> String {
    let names = ["no", "one", "two", "three", "four", "five", "six"];
    names.get(number).map_or_else(|| number.to_string(), |&name| name.to_owned())
}

/// "a, b and c".
pub(crate) fn and(items: impl IntoIterator<Item = impl ToString>) -> String {
    list(items, "and")
}

/// "a, b or c".
pub(crate) fn or(items: impl IntoIterator<Item = impl ToString>) -> String {
    list(items, "or")
}

fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// Upper-cases the first letter.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Board<'_> {
    pub fn cell_name(&self, cell: usize) -> String {
        self.layout.frame.cell_at(cell).to_string()
    }

    pub fn cell_names(&self, cells: impl IntoIterator<Item = usize>) -> Vec<String> {
        cells.into_iter().map(|cell| self.cell_name(cell)).collect()
    }

    pub fn house_name(&self, house: usize) -> String {
        self.layout.model.words[self.layout.clues[house]].name.clone()
    }

    /// "r1c2 or r1c3": where `digit` may go in `house`.
    pub fn places_name(&self, house: usize, digit: usize) -> String {
        or(self.cell_names(self.layout.cells_at(house, self.places(house, digit))))
    }

    /// "box 1 or row 2".
    pub fn shared_houses_name(&self, cells: &[usize]) -> String {
        or(self.layout.shared_houses(cells).map(|house| self.house_name(house)))
    }

    /// "rows 2 and 7".
    pub fn lines_name(&self, lines: impl Iterator<Item = usize>) -> String {
        let lines: Vec<usize> = lines.collect();
        let corners =
            lines.iter().map(|&line| self.layout.frame.cell_at(self.layout.houses[line][0]));
        match self.layout.kind(lines[0]) {
            HouseKind::Row => format!("rows {}", and(corners.map(|cell| cell.row() + 1))),
            _ => format!("columns {}", and(corners.map(|cell| cell.col() + 1))),
        }
    }

    /// "box 1 and box 2", or "rows 1 to 4", for clues of the model.
    pub fn clues_name(&self, clues: &[usize]) -> String {
        let layout = self.layout;
        let houses: Option<Vec<House>> =
            clues.iter().map(|&clue| layout.public_house(clue)).collect();
        let is_run = clues.len() > 2 && clues.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        match houses.filter(|_| is_run).as_deref() {
            Some([House::Row(first), .., House::Row(last)]) => {
                format!("rows {} to {}", first + 1, last + 1)
            }
            Some([House::Column(first), .., House::Column(last)]) => {
                format!("columns {} to {}", first + 1, last + 1)
            }
            _ => and(clues.iter().map(|&clue| &layout.model.words[clue].name)),
        }
    }

    pub fn focus_name(&self, deduction: &Deduction) -> String {
        and(deduction
            .focus(self.layout)
            .into_iter()
            .map(|clue| &self.layout.model.words[clue].name))
    }

    /// "r1c2 is 5" or "r1c2 is not 5".
    pub fn claim(&self, mark: Mark, holds: bool) -> String {
        format!(
            "{} is {}{}",
            self.cell_name(mark.cell),
            if holds { "" } else { "not " },
            digit_name(mark.digit)
        )
    }

    /// "5 from r1c2 and r1c3, and 7 from r2c2".
    pub fn removals_name(&self, marks: &[Mark]) -> String {
        let cells_of =
            |digit| marks.iter().filter(move |mark| mark.digit == digit).map(|mark| mark.cell);
        // Digits that leave the same cells are named together.
        let mut groups: Vec<(Mask, Vec<usize>)> = Vec::new();
        for digit in (0..self.size()).filter(|&digit| cells_of(digit).next().is_some()) {
            let cells: Vec<usize> = cells_of(digit).collect();
            match groups.iter_mut().find(|(_, others)| *others == cells) {
                Some((digits, _)) => *digits |= 1 << digit,
                None => groups.push((1 << digit, cells)),
            }
        }
        let name = |(digits, cells)| {
            format!("{} from {}", and(digit_names(digits)), and(self.cell_names(cells)))
        };
        groups.into_iter().map(name).collect::<Vec<_>>().join("; ")
    }
}
