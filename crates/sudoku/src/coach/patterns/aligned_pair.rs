//! Aligned pair exclusion: a digit of one cell that goes with no digit of another.

use crate::coach::Technique;
use crate::coach::bits::{CellSet, cells_of, members};
use crate::coach::board::{Board, Mark};
use crate::coach::deduction::{Deduction, Findings, Premise};
use crate::coach::words::digit_name;

pub(crate) fn exclusion(board: &Board, found: &mut Findings) {
    let layout = board.layout;
    let pairs = board.two_mark_cells();
    let cells: Vec<usize> =
        board.empty_cells().filter(|&cell| (layout.peers(cell) & pairs).count_ones() > 1).collect();
    for (&cell, &partner) in
        cells.iter().flat_map(|cell| cells.iter().map(move |partner| (cell, partner)))
    {
        let witnesses = layout.peers(cell) & layout.peers(partner) & pairs;
        if cell != partner && witnesses & witnesses.wrapping_sub(1) != 0 {
            members(board.digits(cell))
                .for_each(|digit| try_mark(board, Mark { cell, digit }, partner, witnesses, found));
        }
    }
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
