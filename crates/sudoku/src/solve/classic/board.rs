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
//! no shuffles. A triad is the three cells that a box shares with a row or a column.

use fearless_simd::prelude::*;
use fearless_simd::{mask16x16, u16x16};

pub(super) const LANES: usize = 16;
pub(super) const ALL_DIGITS: u16 = 0x1ff;

/// The candidates of each cell of one position, in reading order. Bit 0 is digit 1.
pub(super) type Node = [u16; 81];

/// Indexed by row and column within a box.
type BoxCells<S> = [[u16x16<S>; 3]; 3];

/// The digits that may stand in each of a box's three rows, or in each of its three columns.
type Triads<S> = [u16x16<S>; 3];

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

/// Unrolls an expression over 0, 1 and 2. Closures would not be inlined into the caller's
/// instruction set.
macro_rules! three {
    (|$index:ident| $value:expr) => {
        [
            {
                let $index = 0;
                $value
            },
            {
                let $index = 1;
                $value
            },
            {
                let $index = 2;
                $value
            },
        ]
    };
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

/// The next of three, round the circle; indexed up to 3 so that `NEXT[i + 1]` is the one after.
const NEXT: [usize; 4] = [1, 2, 0, 1];
/// Boxes as band and stack. Neighbours in this order seldom share either, so the processor can
/// overlap their work.
const ORDER: [(usize, usize); 9] =
    [(0, 0), (1, 1), (2, 2), (0, 1), (1, 2), (2, 0), (0, 2), (1, 0), (2, 1)];

#[inline(always)]
fn bits<S: Simd>(mask: mask16x16<S>) -> u32 {
    mask.to_bitmask() as u32
}

#[inline(always)]
fn union<S: Simd>(sets: &[u16x16<S>; 3]) -> u16x16<S> {
    sets[0] | sets[1] | sets[2]
}

/// The digits that are in at least two of the sets.
#[inline(always)]
fn repeated<S: Simd>(sets: &[u16x16<S>; 3]) -> u16x16<S> {
    (sets[0] & sets[1]) | (sets[2] & (sets[0] | sets[1]))
}

#[inline(always)]
fn without_lowest<S: Simd>(set: u16x16<S>) -> u16x16<S> {
    set & (set - 1)
}

/// All ones in the lanes that are zero.
#[inline(always)]
fn is_zero<S: Simd>(set: u16x16<S>) -> u16x16<S> {
    set.simd_eq(0).to_vector().bitcast()
}

#[inline(always)]
fn where_zero<S: Simd>(value: u16x16<S>, test: u16x16<S>) -> u16x16<S> {
    value & is_zero(test)
}

#[inline(always)]
fn triads<S: Simd>(cells: &BoxCells<S>) -> (Triads<S>, Triads<S>) {
    (three!(|row| union(&cells[row])), three!(|col| cells[0][col] | cells[1][col] | cells[2][col]))
}

/// A digit may take a line in one box only if the two boxes beside it can take the two other lines.
/// This covers locked candidates, and turns a hidden single in a line into one in a box.
#[inline(always)]
fn room<S: Simd>(a: &Triads<S>, b: &Triads<S>) -> Triads<S> {
    three!(|line| (a[NEXT[line]] & b[NEXT[line + 1]]) | (a[NEXT[line + 1]] & b[NEXT[line]]))
}

/// Hidden singles, then naked singles, within a box. Adds the cells with one candidate to
/// `singles`.
#[inline(always)]
fn place_singles<S: Simd>(cells: BoxCells<S>, singles: &mut u16x16<S>) -> BoxCells<S> {
    let (rows, cols) = triads(&cells);
    let once = !(repeated(&rows) | repeated(&cols));
    let cells = three!(|row| three!(|col| {
        let hidden = cells[row][col] & once;
        hidden | where_zero(cells[row][col], hidden)
    }));
    let is_single = three!(|row| three!(|col| is_zero(without_lowest(cells[row][col]))));
    let placed = three!(|row| three!(|col| cells[row][col] & is_single[row][col]));
    for row in &is_single {
        *singles -= row[0] + row[1] + row[2];
    }
    // With `once` here, a cell that is the only place for two digits loses both, and the lane is
    // seen to be impossible.
    let taken = once | union(&three!(|row| union(&placed[row])));
    three!(|row| three!(|col| placed[row][col] | (cells[row][col] & !taken)))
}
