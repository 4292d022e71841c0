//! Almost locked sets: cells of a house with one more digit than cells. Two of them that cannot
//! both hold one digit must between them hold any other that they share.

use crate::coach::Technique;
use crate::coach::bits::{CellSet, Mask, cell_set, cells_of, for_each_subset, members};
use crate::coach::board::{Board, marks_in};
use crate::coach::deduction::{Deduction, Findings, Premise};
use crate::coach::words::{and, digit_name, digit_names};

use super::subsets::digits_by_position;

/// Larger sets are no easier to see than a chain.
const MOST_CELLS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Set {
    cells: CellSet,
    digits: Mask,
}

pub(crate) fn pairs(board: &Board, found: &mut Findings) {
    let (layout, mut sets) = (board.layout, Vec::new());
    for house in layout.all_houses() {
        let digits = &digits_by_position(board, house)[..board.size()];
        for cells in 1..=MOST_CELLS {
            for_each_subset(digits, cells, cells + 1, |positions, digits| {
                sets.push(Set { cells: cell_set(layout.cells_at(house, positions)), digits });
            });
        }
    }
    sets.sort_unstable();
    sets.dedup();
    let spots: Vec<CellSet> = (0..board.size()).map(|digit| board.cells_with(digit)).collect();
    for (index, &a) in sets.iter().enumerate() {
        for &b in sets[..index].iter().filter(|b| a.cells & b.cells == 0) {
            let seen_by_all =
                |cells: CellSet, digit: usize| layout.common_peers(cells & spots[digit]);
            let is_hinge = |&it: &usize| b.cells & spots[it] & !seen_by_all(a.cells, it) == 0;
            for hinge in members(a.digits & b.digits).filter(is_hinge) {
                for digit in members(a.digits & b.digits & !(1 << hinge)) {
                    let victims = seen_by_all(a.cells | b.cells, digit) & spots[digit];
                    if victims != 0 {
                        offer(board, [a, b], hinge, digit, victims, found);
                    }
                }
            }
        }
    }
}

fn offer(
    board: &Board,
    sets: [Set; 2],
    hinge: usize,
    digit: usize,
    victims: CellSet,
    found: &mut Findings,
) {
    let (technique, cells) = (Technique::AlmostLockedSets, sets[0].cells | sets[1].cells);
    let deduction = Deduction::removing(technique, marks_in(victims, digit))
        .costing((technique.base_tenths(), cells.count_ones() as usize))
        .given(cells_of(cells).map(|cell| Premise::cell(board, cell)));
    found.offer(deduction, || {
        let [a, b] = sets.map(|set| {
            let cells = and(board.cell_names(cells_of(set.cells)));
            format!("{cells} must take all but one of {}", and(digit_names(set.digits)))
        });
        let (hinge, digit) = (digit_name(hinge), digit_name(digit));
        format!(
            "{a}, and {b}. Their places for {hinge} all see each other, so one of the two goes \
             without {hinge} and holds {digit}. A cell that sees all their places for {digit} \
             cannot be {digit}."
        )
    });
}
