//! A cell with one digit left, or a digit with one cell left.

use crate::coach::Technique;
use crate::coach::bits::{first, is_single};
use crate::coach::board::{Board, Mark};
use crate::coach::deduction::{Deduction, Findings, Premise};
use crate::coach::words::digit_name;

/// A hidden single is harder to see in a line than in a box.
const IN_A_LINE: u8 = 15;

pub(crate) fn last_cell(board: &Board, found: &mut Findings) {
    for house in board.layout.all_houses().filter(|&house| is_single(board.empty_positions(house)))
    {
        let cell = board.layout.houses[house][first(board.empty_positions(house))];
        let digit = first(board.digits(cell));
        let deduction = Deduction::placing(Technique::LastCell, Mark { cell, digit });
        found.offer(deduction.given([Premise::places(board, house, digit)]), || {
            let (cell, house, digit) =
                (board.cell_name(cell), board.house_name(house), digit_name(digit));
            format!("{cell} is the last empty cell of {house}, and only {digit} is missing there.")
        });
        if found.is_done_with(Technique::LastCell) {
            return;
        }
    }
}

pub(crate) fn hidden(board: &Board, found: &mut Findings) {
    found.by_house(board, Technique::HiddenSingle, |house, found| {
        let tenths = if board.layout.boxes().contains(&house) {
            Technique::HiddenSingle.base_tenths()
        } else {
            IN_A_LINE
        };
        for (digit, &places) in board
            .places_by_digit(house)
            .iter()
            .enumerate()
            .filter(|(_, places)| is_single(**places))
        {
            if !found.wants((tenths, 0)) {
                return;
            }
            let cell = board.layout.houses[house][first(places)];
            let deduction =
                Deduction::placing(Technique::HiddenSingle, Mark { cell, digit }).rated(tenths);
            found.offer(deduction.given([Premise::places(board, house, digit)]), || {
                let (cell, house, digit) =
                    (board.cell_name(cell), board.house_name(house), digit_name(digit));
                format!("In {house}, the only place left for {digit} is {cell}.")
            });
        }
    });
}

pub(crate) fn naked(board: &Board, found: &mut Findings) {
    for cell in board.empty_cells().filter(|&cell| is_single(board.digits(cell))) {
        let digit = first(board.digits(cell));
        let deduction = Deduction::placing(Technique::NakedSingle, Mark { cell, digit });
        found.offer(deduction.given([Premise::cell(board, cell)]), || {
            format!(
                "Every digit but {} is ruled out for {}.",
                digit_name(digit),
                board.cell_name(cell)
            )
        });
        if found.is_done_with(Technique::NakedSingle) {
            return;
        }
    }
}
