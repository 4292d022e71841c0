//! Wings: a few cells, one of which must hold a certain digit.

use crate::coach::Technique;
use crate::coach::bits::{
    CellSet, Mask, cell_set, cells_of, count, first, for_each_subset, is_single, members,
};
use crate::coach::board::{Board, Mark, marks_in};
use crate::coach::deduction::{Deduction, Findings, Inference, Premise};
use crate::coach::words::{and, digit_name, digit_names, number_name, or};

use super::subsets::digits_by_position;

/// The scale counts a wing as hardest when its fullest cell has this many marks.
const HARDEST_MARKS: usize = 3;

/// The XY-wing (a pivot with 2 marks) and the XYZ-wing (3).
pub(crate) fn pivoted<const MARKS: usize>(board: &Board, found: &mut Findings) {
    let pairs = board.two_mark_cells();
    for pivot in board.empty_cells().filter(|&cell| count(board.digits(cell)) == MARKS) {
        // A wing has all but one of the pivot's digits.
        let fits = |&wing: &usize| count(board.digits(wing) & board.digits(pivot)) == MARKS - 1;
        let wings = cells_of(cell_set(cells_of(board.layout.peers(pivot) & pairs).filter(fits)));
        for (a, b) in
            wings.clone().flat_map(|a| wings.clone().filter(move |&b| a < b).map(move |b| (a, b)))
        {
            let shared = board.digits(a) & board.digits(b);
            let own = board.digits(a) ^ board.digits(b);
            if is_single(shared)
                && board.digits(pivot) == if MARKS == 2 { own } else { own | shared }
            {
                offer_pivoted(board, pivot, [a, b], first(shared), found);
            }
        }
    }
}

fn offer_pivoted(
    board: &Board,
    pivot: usize,
    wings: [usize; 2],
    digit: usize,
    found: &mut Findings,
) {
    let cells = [pivot, wings[0], wings[1]];
    let holders = cell_set(cells) & board.cells_with(digit);
    let victims = board.layout.common_peers(holders) & board.cells_with(digit);
    if victims == 0 {
        return;
    }
    let technique = if holders.count_ones() == 2 { Technique::XyWing } else { Technique::XyzWing };
    let hinge = |wing: usize| first(board.digits(wing) & !(1 << digit));
    let inferences = wings.into_iter().flat_map(|cell| {
        let entry = Mark { cell, digit: hinge(cell) };
        [
            Inference { from: Mark { cell: pivot, ..entry }, to: entry, strong: false },
            Inference { from: entry, to: Mark { cell, digit }, strong: true },
        ]
    });
    let premises = cells.map(|cell| Premise::cell(board, cell));
    let deduction = Deduction::removing(technique, marks_in(victims, digit));
    found.offer(deduction.given(premises).linked(inferences), || {
        let digit = digit_name(digit);
        let [a, b] = wings.map(|wing| {
            let (hinge, wing) = (digit_name(hinge(wing)), board.cell_name(wing));
            format!("If it is {hinge}, {wing} is {digit}.")
        });
        format!(
            "{} is {}. {a} {b} In every case {} is {digit}, and a cell that sees them all cannot \
             be {digit}.",
            board.cell_name(pivot),
            or(digit_names(board.digits(pivot))),
            or(board.cell_names(cells_of(holders))),
        )
    });
}

/// Cells of one house with one more digit than cells, and a two-mark cell whose digits are both
/// among them.
struct SetWing {
    set: CellSet,
    digits: Mask,
    wing: usize,
    /// The wing's digits whose every mark in the set the wing sees.
    hinges: Mask,
}

/// The WXYZ-wing (a set of 3 cells) and the VWXYZ-wing (4).
pub(crate) fn with_set<const CELLS: usize>(board: &Board, found: &mut Findings) {
    let pairs = board.two_mark_cells();
    let spots = board.cells_by_digit();
    for house in
        board.layout.all_houses().filter(|&house| count(board.empty_positions(house)) > CELLS)
    {
        for_each_subset(
            &digits_by_position(board, house)[..board.size()],
            CELLS,
            CELLS + 1,
            |positions, digits| {
                let set = cell_set(board.layout.cells_at(house, positions));
                let others = members(board.all_digits() & !digits);
                for wing in cells_of(others.fold(pairs & !set, |wings, it| wings & !spots[it])) {
                    let hinges = members(board.digits(wing))
                        .filter(|&digit| set & spots[digit] & !board.layout.peers(wing) == 0);
                    let hinges = hinges.fold(0, |mask, digit| mask | 1 << digit);
                    if hinges != 0 {
                        SetWing { set, digits, wing, hinges }.offer(board, spots, found);
                    }
                }
            },
        );
    }
}

impl SetWing {
    fn offer(&self, board: &Board, spots: &[CellSet], found: &mut Findings) {
        let cells = self.set | 1 << self.wing;
        // With two hinges no digit can repeat, so the cells hold every one of their digits.
        let certain = if is_single(self.hinges) {
            board.digits(self.wing) & !self.hinges
        } else {
            self.digits
        };
        let victims = |digit: usize| board.layout.common_peers(cells & spots[digit]) & spots[digit];
        if members(certain).all(|digit| victims(digit) == 0) {
            return;
        }
        let (technique, tenths) = self.classify(board);
        let deduction = Deduction::removing(
            technique,
            members(certain).flat_map(|digit| marks_in(victims(digit), digit)),
        );
        let premises = [self.wing]
            .into_iter()
            .chain(cells_of(self.set))
            .map(|cell| Premise::cell(board, cell));
        found.offer(deduction.rated(tenths).given(premises), || self.why(board, certain));
    }

    fn classify(&self, board: &Board) -> (Technique, u8) {
        let fullest = cells_of(self.set).map(|cell| count(board.digits(cell))).max().unwrap_or(0);
        let cells = self.set.count_ones() as usize;
        let technique = if cells == 3 { Technique::WxyzWing } else { Technique::VwxyzWing };
        // The easiest has a cell with all the digits, which are one more than the cells.
        let extra = (cells + 1 - HARDEST_MARKS) - fullest.abs_diff(HARDEST_MARKS);
        (technique, technique.base_tenths() + extra as u8)
    }

    fn why(&self, board: &Board, certain: Mask) -> String {
        let cells = self.set | 1 << self.wing;
        let start = format!(
            "The {} cells {} hold only {}.",
            number_name(count(self.digits)),
            and(board.cell_names(cells_of(cells))),
            and(digit_names(self.digits)),
        );
        if !is_single(certain) {
            return format!(
                "{start} No digit can appear twice among them, so each appears once, \
                 and a cell that sees all of its places there cannot have it."
            );
        }
        let digit = digit_name(first(certain));
        format!(
            "{start} No digit but {digit} can appear twice among them, so they cannot be filled \
             without {digit}. A cell that sees all of its places there cannot be {digit}."
        )
    }
}
