//! Whether anything can follow from one digit's marks alone.
//!
//! Fish, chains on one digit and Nishio all strike marks that are in no way of placing the digit
//! throughout the grid. Mostly every mark is in one, and seeing that is quicker than any of them.

use super::bits::{CellSet, cells_of};
use super::board::Board;

/// Whether each of the digit's marks is part of a placing. The board must be a classic one that
/// fits a [`CellSet`] and has its true marks.
pub(super) fn use_every_mark(board: &Board, digit: usize) -> bool {
    let spots = board.cells_with(digit);
    let rows = board.layout.rows().filter(|&row| board.places(row, digit) != 0).count();
    let mut unused = spots;
    while let Some(cell) = cells_of(unused).next() {
        let Some(placing) = through(board, cell, spots, rows) else { return false };
        unused &= !placing;
    }
    true
}

/// As many of the `open` cells as `rows`, this one among them, of which none sees another.
fn through(board: &Board, cell: usize, open: CellSet, rows: usize) -> Option<CellSet> {
    let open = open & !(board.layout.peers(cell) | 1 << cell);
    let Some(first) = cells_of(open).next() else { return (rows == 1).then_some(1 << cell) };
    let row_end = (first / board.size() + 1) * board.size();
    let mut in_row = cells_of(open & ((1 << row_end) - 1));
    Some(in_row.find_map(|next| through(board, next, open, rows - 1))? | 1 << cell)
}
