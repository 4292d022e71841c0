//! Aligned pair exclusion: a digit of one cell that goes with no digit of another.

use crate::coach::Technique;
use crate::coach::bits::{CellSet, cells_of, first, members};
use crate::coach::board::{Board, Mark};
use crate::coach::deduction::{Deduction, Findings, Premise};
use crate::coach::words::digit_name;

pub(crate) fn exclusion(board: &Board, found: &mut Findings) {
    let layout = board.layout;
    let pairs = board.two_mark_cells();
    let spots = board.cells_by_digit();
    let empty = spots.iter().fold(0, |all, cells| all | cells);
    for cell in cells_of(empty) {
        let near = layout.peers(cell) & pairs;
        if near & near.wrapping_sub(1) == 0 {
            continue;
        }
        let partners =
            if found.search.is_plain { empty } else { starved(board, cell, near, spots) };
        for partner in cells_of(partners & empty & !(1 << cell)) {
            let witnesses = near & layout.peers(partner);
            if witnesses & witnesses.wrapping_sub(1) != 0 {
                for digit in members(board.digits(cell)) {
                    try_mark(board, Mark { cell, digit }, partner, witnesses, found);
                }
            }
        }
    }
}

/// The cells that some digit in `cell` leaves no mark, through the two-mark cells `near` it.
fn starved(board: &Board, cell: usize, near: CellSet, spots: &[CellSet]) -> CellSet {
    let starved_by = |digit: usize| {
        // No grid that fits a set of cells has more digits.
        let mut struck = [0; CellSet::BITS.isqrt() as usize];
        struck[digit] = board.layout.peers(cell);
        for witness in cells_of(near & spots[digit]) {
            struck[first(board.digits(witness) ^ 1 << digit)] |= board.layout.peers(witness);
        }
        spots
            .iter()
            .zip(struck)
            .fold(CellSet::MAX, |cells, (spots, struck)| cells & (struck | !spots))
    };
    members(board.digits(cell)).fold(0, |cells, digit| cells | starved_by(digit))
}

/// `witnesses` are the two-mark cells that see both `mark` and `partner`.
fn try_mark(board: &Board, mark: Mark, partner: usize, witnesses: CellSet, found: &mut Findings) {
    let own = 1 << mark.digit;
    let options =
        board.digits(partner) & if board.layout.sees(mark.cell, partner) { !own } else { !0 };
    let emptied =
        |digit: usize| cells_of(witnesses).find(|&cell| board.digits(cell) == own | 1 << digit);
    if !members(options).all(|digit| emptied(digit).is_some()) {
        return;
    }
    let cases: Vec<(usize, usize)> =
        members(options).filter_map(|digit| Some((digit, emptied(digit)?))).collect();
    let cells = [partner].into_iter().chain(cases.iter().map(|&(_, cell)| cell));
    let deduction = Deduction::removing(Technique::AlignedPairExclusion, [mark]);
    found.offer(deduction.given(cells.map(|cell| Premise::cell(board, cell))), || {
        let case = |&(digit, cell): &(usize, usize)| {
            format!("{} would leave nothing for {}", digit_name(digit), board.cell_name(cell))
        };
        format!(
            "If {} were {}, no digit would do for {}: {}.",
            board.cell_name(mark.cell),
            digit_name(mark.digit),
            board.cell_name(partner),
            cases.iter().map(case).collect::<Vec<_>>().join("; "),
        )
    });
}
