//! Locked candidates: a digit confined to the overlap of a box and a line.

use crate::coach::Technique;
use crate::coach::bits::{Mask, count, first, is_single, members};
use crate::coach::board::{Board, Mark};
use crate::coach::deduction::{Deduction, Findings, Premise};
use crate::coach::layout::Crossing;
use crate::coach::words::digit_name;

/// All places of `digit` in `house` lie in `crossing`, and the crossing house has other places for
/// it.
struct Lock {
    house: usize,
    digit: usize,
    crossing: Crossing,
}

impl Lock {
    fn premise(&self) -> Premise {
        Premise::Places { house: self.house, digit: self.digit, positions: self.crossing.here }
    }

    fn why(&self, board: &Board) -> String {
        let (house, other, digit) = (
            board.house_name(self.house),
            board.house_name(self.crossing.other),
            digit_name(self.digit),
        );
        format!(
            "In {house}, every place left for {digit} lies in {other}. The {digit} of {other} is \
             therefore inside {house}."
        )
    }
}

/// `visit` is also told whether the lock is a pointing one.
fn for_each_lock(
    board: &Board,
    easiest: Technique,
    found: &mut Findings,
    visit: impl Fn(Lock, bool, &mut Findings),
) {
    found.by_digit(board, easiest, |digits, found| {
        for house in board.layout.all_houses() {
            let pointing = !board.layout.lines().contains(&house);
            for digit in members(digits) {
                let places = board.places(house, digit);
                if count(places) < 2 {
                    continue;
                }
                for &crossing in &board.layout.crossings[house] {
                    if places & !crossing.here == 0
                        && board.places(crossing.other, digit) & !crossing.there != 0
                    {
                        visit(Lock { house, digit, crossing }, pointing, found);
                    }
                }
            }
            if found.is_done_with(easiest) {
                return;
            }
        }
    });
}

/// Pointing and claiming.
pub(crate) fn eliminating(board: &Board, found: &mut Findings) {
    for_each_lock(board, Technique::Pointing, found, |lock, pointing, found| {
        let technique = if pointing { Technique::Pointing } else { Technique::Claiming };
        let marks = board.marks_along(lock.crossing.other, !lock.crossing.there, lock.digit);
        found.offer(Deduction::removing(technique, marks).given([lock.premise()]), || {
            lock.why(board)
        });
    });
}

/// A lock that leaves the digit one place in a neighbouring house of the same kind.
pub(crate) fn direct(board: &Board, found: &mut Findings) {
    let layout = board.layout;
    for_each_lock(board, Technique::DirectPointing, found, |lock, pointing, found| {
        let technique =
            if pointing { Technique::DirectPointing } else { Technique::DirectClaiming };
        let digit = lock.digit;
        for neighbour in &layout.crossings[lock.crossing.other] {
            let house = neighbour.other;
            let places = board.places(house, digit);
            let left: Mask = places & !neighbour.there;
            if house == lock.house
                || layout.kind(house) != layout.kind(lock.house)
                || neighbour.here & lock.crossing.there != 0
                || left == places
                || !is_single(left)
            {
                continue;
            }
            let cell = layout.houses[house][first(left)];
            let premises = [
                lock.premise(),
                Premise::Places { house, digit, positions: left | neighbour.there },
            ];
            found.offer(
                Deduction::placing(technique, Mark { cell, digit }).given(premises),
                || {
                    format!(
                        "{} That leaves one place for {} in {}.",
                        lock.why(board),
                        digit_name(digit),
                        board.house_name(house)
                    )
                },
            );
        }
    });
}
