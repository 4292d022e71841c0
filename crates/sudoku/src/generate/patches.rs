//! Patches of cells that hang together by their sides, as cages and regions do.

use crate::Cell;

pub(super) fn touch(a: Cell, b: Cell) -> bool {
    a.row().abs_diff(b.row()) + a.col().abs_diff(b.col()) == 1
}

/// The cells, parted into the patches that they form.
pub(super) fn patches(mut cells: Vec<Cell>) -> Vec<Vec<Cell>> {
    let mut patches = Vec::new();
    while let Some(first) = cells.pop() {
        let (mut patch, mut next) = (vec![first], 0);
        while let Some(&cell) = patch.get(next) {
            patch.extend(cells.extract_if(.., |other| touch(cell, *other)));
            next += 1;
        }
        patches.push(patch);
    }
    patches
}
