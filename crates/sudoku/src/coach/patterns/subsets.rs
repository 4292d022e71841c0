//! N cells of a house that hold N digits between them.

use crate::coach::Technique;
use crate::coach::bits::{Mask, count, first, for_each_subset, has, is_single, members};
use crate::coach::board::{Board, Mark, marks_at};
use crate::coach::deduction::{Deduction, Findings, Premise};
use crate::coach::layout::MAX_SIZE;
use crate::coach::words::{and, digit_name, digit_names, number_name};

/// The digits of each cell of a house, by position.
pub(super) fn digits_by_position(board: &Board, house: usize) -> [Mask; MAX_SIZE] {
    let mut digits = [0; MAX_SIZE];
    digits
        .iter_mut()
        .zip(&board.layout.houses[house])
        .for_each(|(digits, &cell)| *digits = board.digits(cell));
    digits
}

/// The marks of `digits` in the other cells of every house that holds all of `cells`.
pub(super) fn marks_beside(board: &Board, cells: &[usize], digits: Mask) -> Vec<Mark> {
    let others = board.layout.shared_houses(cells).flat_map(|house| &board.layout.houses[house]);
    others
        .filter(|cell| !cells.contains(cell))
        .flat_map(|&cell| marks_at(cell, board.digits(cell) & digits))
        .collect()
}

pub(crate) fn naked<const N: usize>(board: &Board, found: &mut Findings) {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][N - 2];
    found.by_house(board, technique, |house, found| {
        if count(board.empty_positions(house)) <= N {
            return;
        }
        let masks = &digits_by_position(board, house)[..board.size()];
        for_each_subset(masks, N, N, |positions, digits| {
            if members(digits).all(|digit| board.places(house, digit) & !positions == 0) {
                return;
            }
            let cells: Vec<usize> = board.layout.cells_at(house, positions).collect();
            let premises = cells.iter().map(|&cell| Premise::Cell { cell, digits });
            let deduction = Deduction::removing(technique, marks_beside(board, &cells, digits));
            found.offer(deduction.given(premises), || {
                format!(
                    "{} can hold only {}. These {} cells use those digits up, so no other cell of \
                     {} can have them.",
                    and(board.cell_names(cells.iter().copied())),
                    and(digit_names(digits)),
                    number_name(N),
                    board.shared_houses_name(&cells),
                )
            });
        });
    });
}

/// N digits confined to N positions of a house.
struct Hidden {
    house: usize,
    digits: Mask,
    positions: Mask,
}

impl Hidden {
    fn premises(&self) -> impl Iterator<Item = Premise> {
        members(self.digits).map(|digit| Premise::Places {
            house: self.house,
            digit,
            positions: self.positions,
        })
    }

    fn why(&self, board: &Board) -> String {
        format!(
            "In {}, {} fit only in {}. They fill these {} cells, which leaves no room for another \
             digit.",
            board.house_name(self.house),
            and(digit_names(self.digits)),
            and(board.cell_names(board.layout.cells_at(self.house, self.positions))),
            number_name(count(self.digits)),
        )
    }
}

fn for_each_hidden(
    board: &Board,
    size: usize,
    technique: Technique,
    found: &mut Findings,
    visit: impl Fn(Hidden, &mut Findings),
) {
    found.by_house(board, technique, |house, found| {
        if count(board.empty_positions(house)) > size {
            for_each_subset(board.places_by_digit(house), size, size, |digits, positions| {
                visit(Hidden { house, digits, positions }, found);
            });
        }
    });
}

pub(crate) fn hidden<const N: usize>(board: &Board, found: &mut Findings) {
    let technique = [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][N - 2];
    for_each_hidden(board, N, technique, found, |set, found| {
        let cells = board.layout.cells_at(set.house, set.positions);
        let marks = cells.flat_map(|cell| marks_at(cell, board.digits(cell) & !set.digits));
        let deduction = Deduction::removing(technique, marks);
        if !deduction.eliminate.is_empty() {
            found.offer(deduction.given(set.premises()), || set.why(board));
        }
    });
}

/// A hidden subset that leaves another digit one place in the same house.
pub(crate) fn direct_hidden<const N: usize>(board: &Board, found: &mut Findings) {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][N - 2];
    for_each_hidden(board, N, technique, found, |set, found| {
        let house = set.house;
        for (digit, &places) in board.places_by_digit(house).iter().enumerate() {
            let left = places & !set.positions;
            if has(set.digits, digit) || left == places || !is_single(left) {
                continue;
            }
            let mark = Mark { cell: board.layout.houses[house][first(left)], digit };
            let last_place = Premise::Places { house, digit, positions: left | set.positions };
            found.offer(
                Deduction::placing(technique, mark).given(set.premises()).given([last_place]),
                || {
                    format!(
                        "{} Then {} has one place left in {}.",
                        set.why(board),
                        digit_name(digit),
                        board.house_name(house)
                    )
                },
            );
        }
    });
}
