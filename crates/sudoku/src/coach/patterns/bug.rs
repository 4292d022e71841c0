//! The bivalue universal grave: two marks in every empty cell, and two places for every digit in
//! every house. Such a grid has no solution or several.

use crate::coach::Technique;
use crate::coach::bits::{Mask, count};
use crate::coach::board::{Board, Mark};
use crate::coach::deduction::Findings;
use crate::coach::words::{and, digit_names};

use super::escapes::Escapes;

pub(crate) fn grave(board: &Board, found: &mut Findings) {
    let Some(escapes) = escapes(board) else { return };
    let pattern: Vec<usize> =
        escapes.iter().map(|&(cell, _)| cell).chain(board.empty_cells()).collect();
    let preamble = || {
        let name = |&(cell, digits): &(usize, Mask)| {
            format!("{} in {}", and(digit_names(digits)), board.cell_name(cell))
        };
        format!(
            "Without {}, every empty cell would have two candidates, and every digit two places in \
             each row, column and box. Such a grid never has exactly one solution.",
            and(escapes.iter().map(name)),
        )
    };
    let escapes = Escapes {
        board,
        technique: Technique::Bug,
        pattern: &pattern,
        escapes: &escapes,
        preamble: &preamble,
    };
    let tenths = Technique::Bug.base_tenths();
    escapes.one_cell(found, tenths);
    escapes.one_digit(found, tenths + 1);
    escapes.locked_digit(found, tenths + 1);
    escapes.naked_subset(found, tenths + 1);
}

/// The marks whose removal leaves a grave, by cell.
fn escapes(board: &Board) -> Option<Vec<(usize, Mask)>> {
    let layout = board.layout;
    let house_digits =
        || layout.all_houses().flat_map(|house| (0..layout.size).map(move |digit| (house, digit)));
    let mut grave = board.clone();
    for (house, digit) in
        house_digits().filter(|&(house, digit)| count(board.places(house, digit)) > 2)
    {
        let mut crowded = layout
            .cells_at(house, board.places(house, digit))
            .filter(|&cell| count(board.digits(cell)) > 2);
        // With several crowded cells, another house has to tell which one holds the escape.
        if let (cell, None) = (crowded.next()?, crowded.next()) {
            grave.remove(Mark { cell, digit });
        }
    }
    let is_grave = board.empty_cells().all(|cell| count(grave.digits(cell)) == 2)
        && house_digits().all(|(house, digit)| {
            board.places(house, digit) == 0 || count(grave.places(house, digit)) == 2
        });
    let escapes = board.empty_cells().map(|cell| (cell, board.digits(cell) & !grave.digits(cell)));
    is_grave.then(|| escapes.filter(|&(_, digits)| digits != 0).collect())
}
