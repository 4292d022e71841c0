//! One 9x9 position in nine vectors, for a puzzle that comes alone. A lane is a box, and a vector
//! is the same cell of each box.
//!
//! ```text
//!                 lanes 0 to 3      4 to 7        8 to 11      12 to 15
//!   top left    [ b1 b2 b3 b1  |  b4 b5 b6 b4 | b7 b8 b9 b7 | b1 b2 b3 b1 ]
//!   top middle  [ b1 b2 b3 b1  |  b4 b5 b6 b4 | b7 b8 b9 b7 | b1 b2 b3 b1 ]
//!   ...
//! ```
//!
//! A sweep is one box's work, and the neighbours' triads come by shuffles. The spare lanes repeat
//! real boxes, so they need no care.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x32, u16x16};

use super::logic::{
    ALL_DIGITS, BoxCells, Node, candidates_of, is_zero, place_singles, room, three, triads, union,
    without_lowest,
};
use crate::Shape;
use crate::bare::BareGrid;
use crate::levels::with_shuffles;
use crate::solve::search::Search;

/// After this many guesses there are enough branches to keep sixteen lanes busy, where a sweep
/// costs less for each.
const MOST_GUESSES: usize = 12;

/// The box in each lane.
const BOXES: [u16; 16] = [0, 1, 2, 0, 3, 4, 5, 3, 6, 7, 8, 6, 0, 1, 2, 0];
/// Of any cell.
const PEERS: u16 = 20;

/// Searches the puzzle, and gives the branches that are left if it turns out to be hard. `None`
/// if this processor cannot.
pub(super) fn search(level: Level, digits: &BareGrid, search: &mut Search) -> Option<Vec<Node>> {
    with_shuffles!(level, simd => run(simd, digits, search))
}

#[inline(always)]
fn run<S: Simd>(simd: S, digits: &BareGrid, search: &mut Search) -> Vec<Node> {
    let (mut cells, mut untried, mut guesses) = (load(simd, digits), Vec::new(), 0);
    loop {
        match propagate(simd, &mut cells) {
            Verdict::Impossible => {}
            Verdict::Solved => search.record(Shape::CLASSIC, || {
                node_of(&cells).map(|candidates| candidates.trailing_zeros() as u8 + 1).to_vec()
            }),
            Verdict::Stuck if guesses == MOST_GUESSES => {
                untried.push(cells);
                return untried.iter().map(node_of).collect();
            }
            Verdict::Stuck if search.should_stop_guessing() => return Vec::new(),
            Verdict::Stuck => {
                untried.push(split(simd, &mut cells));
                guesses += 1;
                continue;
            }
        }
        match untried.pop() {
            Some(next) if !search.should_stop() => cells = next,
            _ => return Vec::new(),
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, digits: &BareGrid) -> BoxCells<S> {
    let mut lanes = [[0; 16]; 9];
    for (place, lanes) in lanes.iter_mut().enumerate() {
        for band in 0..3 {
            let first = 27 * band + 9 * (place / 3) + place % 3;
            let boxes = three!(|stack| candidates_of(digits[first + 3 * stack]));
            lanes[4 * band..][..3].copy_from_slice(&boxes);
        }
    }
    three!(|row| three!(|col| beside::<S, 0, 0>(u16x16::simd_from(simd, lanes[3 * row + col]))))
}

fn node_of<S: Simd>(cells: &BoxCells<S>) -> Node {
    std::array::from_fn(|cell| {
        let (row, col) = (cell / 9, cell % 9);
        cells[row % 3][col % 3][4 * (row / 3) + col / 3]
    })
}

/// In each box's lanes, the value of the box that is `DOWN` bands and `RIGHT` stacks on, round the
/// grid. The order is a constant, so this compiles to a shuffle or two.
#[inline(always)]
fn beside<S: Simd, const DOWN: usize, const RIGHT: usize>(values: u16x16<S>) -> u16x16<S> {
    let order = const {
        let (mut order, mut byte) = ([0; 32], 0);
        while byte < 32 {
            let (band, stack) = (byte / 8, byte / 2 % 4);
            // Within a band the spare lanes are read too, which keeps to one half of the vector.
            let from = if DOWN == 0 && RIGHT != 0 { band } else { (band + DOWN) % 3 };
            let across = if RIGHT == 0 && DOWN != 0 { stack } else { (stack + RIGHT) % 3 };
            order[byte] = (8 * from + 2 * across + byte % 2) as u8;
            byte += 1;
        }
        order
    };
    values.swizzle_dyn(u8x32::simd_from(values.simd, order))
}

enum Verdict {
    Impossible,
    Solved,
    Stuck,
}

/// Sweeps until a sweep leaves no more cells with one candidate than the one before.
#[inline(always)]
fn propagate<S: Simd>(simd: S, position: &mut BoxCells<S>) -> Verdict {
    let zero = u16x16::splat(simd, 0);
    let (mut cells, mut singles_before) = (*position, zero);
    let verdict = loop {
        let (rows, cols) = triads(&cells);
        let by_row = room(
            &three!(|row| beside::<S, 0, 1>(rows[row])),
            &three!(|row| beside::<S, 0, 2>(rows[row])),
        );
        let by_col = room(
            &three!(|col| beside::<S, 1, 0>(cols[col])),
            &three!(|col| beside::<S, 2, 0>(cols[col])),
        );
        let mut singles = zero;
        let allowed = three!(|row| three!(|col| cells[row][col] & by_row[row] & by_col[col]));
        cells = place_singles(allowed, &mut singles);
        let least = three!(|row| cells[row][0].min(cells[row][1]).min(cells[row][2]));
        let offered = union(&three!(|row| union(&cells[row])));
        let least = least[0].min(least[1]).min(least[2]);
        if (least.simd_eq(0) | !offered.simd_eq(ALL_DIGITS)).any_true() {
            break Verdict::Impossible;
        }
        if singles.simd_eq(singles_before).all_true() {
            break if singles.simd_eq(9).all_true() { Verdict::Solved } else { Verdict::Stuck };
        }
        singles_before = singles;
    };
    *position = cells;
    verdict
}

/// Takes the cell with the most open peers among those with fewest candidates. Goes on with its
/// lowest candidate, and gives the position with its others.
#[inline(always)]
fn split<S: Simd>(simd: S, cells: &mut BoxCells<S>) -> BoxCells<S> {
    // All ones, which counts as -1, for each settled cell.
    let settled = three!(|row| three!(|col| is_zero(without_lowest(cells[row][col]))));
    let rows = three!(|row| settled[row][0] + settled[row][1] + settled[row][2]);
    let cols = three!(|col| settled[0][col] + settled[1][col] + settled[2][col]);
    let in_box = rows[0] + rows[1] + rows[2] + PEERS + 1;
    let by_row = three!(|row| beside::<S, 0, 1>(rows[row]) + beside::<S, 0, 2>(rows[row]) + in_box);
    let by_col = three!(|col| beside::<S, 1, 0>(cols[col]) + beside::<S, 2, 0>(cols[col]));
    let boxes = u16x16::simd_from(simd, BOXES);
    // From the top: four bits for the candidates that it lacks, five for its open peers, and seven
    // that tell it from all others.
    let scores = three!(|row| three!(|col| {
        let lacking = (cells[row][col] ^ ALL_DIGITS).count_ones();
        let own = boxes + (9 * (3 * row + col)) as u16;
        ((lacking << 12) | ((by_row[row] + by_col[col]) << 7) | own) & !settled[row][col]
    }));
    let best = three!(|row| scores[row][0].max(scores[row][1]).max(scores[row][2]));
    let best = best[0].max(best[1]).max(best[2]).reduce_max();
    let is_chosen = three!(|row| three!(|col| is_zero(scores[row][col] ^ best)));
    let rest =
        three!(|row| three!(|col| cells[row][col] & (cells[row][col] + is_chosen[row][col])));
    *cells = three!(|row| three!(|col| cells[row][col] & !(rest[row][col] & is_chosen[row][col])));
    rest
}
