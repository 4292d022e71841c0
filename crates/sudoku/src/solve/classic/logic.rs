//! What a box deduces from its own cells and from its neighbours' triads, in every lane at once.
//!
//! A triad is the three cells that a box shares with a row or a column. Bit 0 is digit 1.

use fearless_simd::prelude::*;
use fearless_simd::{mask16x16, u16x16};

pub(super) const ALL_DIGITS: u16 = 0x1ff;

/// The candidates of each cell of one position, in reading order.
pub(super) type Node = [u16; 81];

/// Indexed by row and column within a box.
pub(super) type BoxCells<S> = [[u16x16<S>; 3]; 3];

/// The digits that may stand in each of a box's three rows, or in each of its three columns.
pub(super) type Triads<S> = [u16x16<S>; 3];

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
pub(super) use three;

/// The next of three, round the circle; indexed up to 3 so that `NEXT[i + 1]` is the one after.
pub(super) const NEXT: [usize; 4] = [1, 2, 0, 1];

#[inline(always)]
pub(super) fn bits<S: Simd>(mask: mask16x16<S>) -> u32 {
    mask.to_bitmask() as u32
}

#[inline(always)]
pub(super) fn union<S: Simd>(sets: &[u16x16<S>; 3]) -> u16x16<S> {
    sets[0] | sets[1] | sets[2]
}

/// The digits that are in at least two of the sets.
#[inline(always)]
fn repeated<S: Simd>(sets: &[u16x16<S>; 3]) -> u16x16<S> {
    (sets[0] & sets[1]) | (sets[2] & (sets[0] | sets[1]))
}

#[inline(always)]
pub(super) fn without_lowest<S: Simd>(set: u16x16<S>) -> u16x16<S> {
    set & (set - 1)
}

/// All ones in the lanes that are zero.
#[inline(always)]
pub(super) fn is_zero<S: Simd>(set: u16x16<S>) -> u16x16<S> {
    set.simd_eq(0).to_vector().bitcast()
}

#[inline(always)]
fn where_zero<S: Simd>(value: u16x16<S>, test: u16x16<S>) -> u16x16<S> {
    value & is_zero(test)
}

#[inline(always)]
pub(super) fn triads<S: Simd>(cells: &BoxCells<S>) -> (Triads<S>, Triads<S>) {
    (three!(|row| union(&cells[row])), three!(|col| cells[0][col] | cells[1][col] | cells[2][col]))
}

/// A digit may take a line in one box only if the two boxes beside it can take the two other lines.
/// This covers locked candidates, and turns a hidden single in a line into one in a box.
#[inline(always)]
pub(super) fn room<S: Simd>(a: &Triads<S>, b: &Triads<S>) -> Triads<S> {
    three!(|line| (a[NEXT[line]] & b[NEXT[line + 1]]) | (a[NEXT[line + 1]] & b[NEXT[line]]))
}

/// Hidden singles, then naked singles, within a box. Adds the cells with one candidate to
/// `singles`.
#[inline(always)]
pub(super) fn place_singles<S: Simd>(cells: BoxCells<S>, singles: &mut u16x16<S>) -> BoxCells<S> {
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

/// The candidates of a cell with this digit, or with none.
#[inline(always)]
pub(super) fn candidates_of(digit: u8) -> u16 {
    const CANDIDATES: [u16; 16] = [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    CANDIDATES[usize::from(digit & 15)]
}
