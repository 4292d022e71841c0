//! Unique rectangles and loops: cells in which two digits could swap, giving a second solution.

use crate::coach::Technique;
use crate::coach::bits::{
    CellSet, Mask, cell_set, cells_of, count, for_each_subset, has, is_single, members,
};
use crate::coach::board::{Board, marks_at};
use crate::coach::deduction::{Findings, Premise};
use crate::coach::words::{and, digit_names, or};

use super::escapes::Escapes;

/// The cells of the shortest loop.
const RECTANGLE: usize = 4;
/// The scale's ratings of loops, and of any longer one.
const TENTHS_BY_CELLS: [(usize, u8); 3] = [(RECTANGLE, 45), (6, 46), (8, 47)];
const LONG_LOOP_TENTHS: u8 = 50;

/// A loop being grown. Its cells have two colours, and it is closed when each house that it touches
/// has one of each.
#[derive(Clone, Copy)]
struct Growth {
    cells: CellSet,
    /// For each colour, the houses that have a cell of it.
    houses: [u64; 2],
    escape_cells: usize,
    escape_digits: Mask,
}

pub(crate) fn loops(board: &Board, found: &mut Findings) {
    let mut started = 0;
    for start in cells_of(board.two_mark_cells()) {
        let pair = board.digits(start);
        let (both, either) = members(pair)
            .map(|digit| board.cells_with(digit))
            .fold((!0, 0), |(a, b), s| (a & s, b | s));
        // Where a house already has one of the digits, no loop of the two can pass.
        let is_open = |&cell: &usize| {
            board.layout.homes[cell]
                .iter()
                .all(|home| members(pair).all(|digit| board.places(home.house, digit) != 0))
        };
        let usable = both | cell_set(cells_of(either & !both).filter(is_open));
        let repeats = cells_of(started)
            .filter(|&cell| board.digits(cell) == pair)
            .fold(0, |set: CellSet, cell| set | 1 << cell);
        let empty = Growth { cells: 0, houses: [0; 2], escape_cells: 0, escape_digits: 0 };
        if let Some(growth) = empty.with(board, pair, start, 0) {
            grow(board, pair, (usable & !repeats, both), growth, &mut |cells| {
                offer(board, pair, cells, found)
            });
        }
        started |= 1 << start;
    }
}

impl Growth {
    /// Adds a cell, unless it repeats a colour in a house or leaves too many escapes to reason
    /// about.
    fn with(mut self, board: &Board, pair: Mask, cell: usize, colour: usize) -> Option<Self> {
        let houses =
            board.layout.homes[cell].iter().fold(0, |houses, home| houses | 1 << home.house);
        if self.houses[colour] & houses != 0 {
            return None;
        }
        let escapes = board.digits(cell) & !pair;
        self.cells |= 1 << cell;
        self.houses[colour] |= houses;
        self.escape_cells += usize::from(escapes != 0);
        self.escape_digits |= escapes;
        (self.escape_cells <= 2 || is_single(self.escape_digits)).then_some(self)
    }
}

fn grow(
    board: &Board,
    pair: Mask,
    (usable, both): (CellSet, CellSet),
    growth: Growth,
    visit: &mut impl FnMut(CellSet),
) {
    let open = growth.houses[0] ^ growth.houses[1];
    if open == 0 {
        return visit(growth.cells);
    }
    // Only a rectangle is still easy to see when some of its marks have gone.
    if growth.cells.count_ones() as usize >= RECTANGLE && growth.cells & !both != 0 {
        return;
    }
    let house = open.trailing_zeros() as usize;
    let colour = (growth.houses[0] >> house & 1) as usize;
    for &cell in
        board.layout.houses[house].iter().filter(|&&cell| (usable & !growth.cells) >> cell & 1 == 1)
    {
        if let Some(growth) = growth.with(board, pair, cell, colour) {
            grow(board, pair, (usable, both), growth, visit);
        }
    }
}

fn offer(board: &Board, pair: Mask, cells: CellSet, found: &mut Findings) {
    let pattern: Vec<usize> = cells_of(cells).collect();
    let escapes = pattern.iter().map(|&cell| (cell, board.digits(cell) & !pair));
    let escapes: Vec<_> = escapes.filter(|&(_, digits)| digits != 0).collect();
    let technique =
        if pattern.len() == RECTANGLE { Technique::UniqueRectangle } else { Technique::UniqueLoop };
    let listed = TENTHS_BY_CELLS.iter().find(|&&(cells, _)| cells == pattern.len());
    let tenths = listed.map_or(LONG_LOOP_TENTHS, |&(_, tenths)| tenths);
    let preamble = || {
        format!(
            "If {} held only {}, the two digits could swap places, and the puzzle would have two \
             solutions.",
            and(board.cell_names(cells_of(cells))),
            and(digit_names(pair)),
        )
    };
    let escapes =
        Escapes { board, technique, pattern: &pattern, escapes: &escapes, preamble: &preamble };
    escapes.one_cell(found, tenths);
    escapes.one_digit(found, tenths);
    escapes.locked_digit(found, tenths);
    escapes.naked_subset(found, tenths);
    hidden_subset(&escapes, pair, tenths, found);
}

/// The two cells with escapes hold at most one digit of the pair, so they act as one cell of a
/// hidden subset.
fn hidden_subset(escapes: &Escapes, pair: Mask, tenths: u8, found: &mut Findings) {
    let (board, cells) = (escapes.board, escapes.cells());
    if cells.len() != 2 {
        return;
    }
    for house in board.layout.shared_houses(&cells) {
        let taken = board.layout.positions(house, cells.iter().copied());
        let pair_places =
            members(pair).fold(0, |places, digit| places | board.places(house, digit)) & !taken;
        let usable = |(digit, &places): (usize, &Mask)| {
            if has(pair, digit) || places == 0 || places & taken != 0 {
                0
            } else {
                places | pair_places
            }
        };
        let masks: Vec<Mask> =
            board.places_by_digit(house).iter().enumerate().map(usable).collect();
        let mut offer = |others: Mask, positions: Mask| {
            let digits = pair | others;
            let helpers = board.layout.cells_at(house, positions);
            let marks =
                helpers.clone().flat_map(|cell| marks_at(cell, board.digits(cell) & !digits));
            let premises = members(digits).map(|digit| Premise::places(board, house, digit));
            escapes.offer(found, tenths + count(positions) as u8, marks, premises, || {
                format!(
                    "At most one of {} can therefore be {}. To find room for {} in {}, {} must be \
                     kept for them.",
                    and(board.cell_names(cells.iter().copied())),
                    or(digit_names(pair)),
                    and(digit_names(digits)),
                    board.house_name(house),
                    and(board.cell_names(helpers)),
                )
            });
        };
        if is_single(pair_places) {
            offer(0, pair_places);
        }
        (1..=2).for_each(|others| for_each_subset(&masks, others, others + 1, &mut offer));
    }
}
