//! Sixteen 9x9 positions side by side, and the sweep that propagates all of them at once without a
//! branch.
//!
//! ```text
//!              lane 0      lane 1            lane 15
//!   r1c1   [ 987654321 | 987654321 | ... | 987654321 ]   one cell's candidates, in every position
//!   r1c2   [ 987654321 | 987654321 | ... | 987654321 ]
//!   ...
//! ```
//!
//! A cell is a whole vector, so the grid's geometry is only a matter of which vectors are combined:
//! no shuffles.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::logic::{
    ALL_DIGITS, BoxCells, NEXT, Node, bits, place_singles, room, three, triads, union,
};

pub(super) const LANES: usize = 16;

/// What a sweep found, with one bit for each lane.
pub(super) struct Verdicts {
    pub impossible: u32,
    pub solved: u32,
    /// The sweep left no more cells with one candidate than the one before.
    pub stuck: u32,
}

pub(super) struct Board<S: Simd> {
    simd: S,
    cells: [u16x16<S>; 81],
    /// Cells that had one candidate at the last sweep.
    singles: u16x16<S>,
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { simd, cells: [u16x16::splat(simd, 0); 81], singles: u16x16::splat(simd, 0) }
    }

    #[inline(always)]
    pub fn load(&mut self, lane: usize, node: &Node) {
        for (cell, &candidates) in self.cells.iter_mut().zip(node) {
            cell[lane % LANES] = candidates;
        }
        self.singles[lane % LANES] = 0;
    }

    #[inline(always)]
    pub fn copy_out(&self, lane: usize, node: &mut Node) {
        for (cell, candidates) in self.cells.iter().zip(node) {
            *candidates = cell[lane % LANES];
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, cell: usize, candidates: u16) {
        self.cells[cell][lane % LANES] = candidates;
        self.singles[lane % LANES] = 0;
    }

    #[inline(always)]
    fn box_cells(&self, band: usize, stack: usize) -> BoxCells<S> {
        three!(|row| three!(|col| self.cells[27 * band + 3 * stack + 9 * row + col]))
    }

    /// Visits each box once. Later boxes already see what earlier ones found.
    #[inline(always)]
    pub fn sweep(&mut self) -> Verdicts {
        let zero = u16x16::splat(self.simd, 0);
        let (mut rows, mut cols) = ([[[zero; 3]; 3]; 3], [[[zero; 3]; 3]; 3]);
        for band in 0..3 {
            for stack in 0..3 {
                (rows[band][stack], cols[band][stack]) = triads(&self.box_cells(band, stack));
            }
        }
        let all = u16x16::splat(self.simd, ALL_DIGITS);
        let (mut singles, mut least, mut in_every_box) = (zero, all, all);
        for &(band, stack) in &ORDER {
            let by_row = room(&rows[band][NEXT[stack]], &rows[band][NEXT[stack + 1]]);
            let by_col = room(&cols[NEXT[band]][stack], &cols[NEXT[band + 1]][stack]);
            let cells = self.box_cells(band, stack);
            let cells = three!(|row| three!(|col| cells[row][col] & by_row[row] & by_col[col]));
            let cells = place_singles(cells, &mut singles);
            for (row, line) in cells.iter().enumerate() {
                for (col, &cell) in line.iter().enumerate() {
                    self.cells[27 * band + 3 * stack + 9 * row + col] = cell;
                    least = least.min(cell);
                }
            }
            (rows[band][stack], cols[band][stack]) = triads(&cells);
            in_every_box &= union(&rows[band][stack]);
        }
        let impossible = bits(least.simd_eq(zero) | !in_every_box.simd_eq(all));
        let solved = bits(singles.simd_eq(81)) & !impossible;
        let stuck = bits(singles.simd_le(self.singles)) & !impossible & !solved;
        self.singles = singles;
        Verdicts { impossible, solved, stuck }
    }
}

/// Boxes as band and stack. Neighbours in this order seldom share either, so the processor can
/// overlap their work.
const ORDER: [(usize, usize); 9] =
    [(0, 0), (1, 1), (2, 2), (0, 1), (1, 2), (2, 0), (0, 2), (1, 0), (2, 1)];
