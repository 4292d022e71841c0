//! What follows from a pattern that a puzzle with one solution cannot end in.
//!
//! The marks beyond the pattern are its *escapes*: at least one of them is true.

use crate::coach::Technique;
use crate::coach::bits::{Mask, cell_set, count, first, for_each_subset, is_single};
use crate::coach::board::{Board, Mark, marks_at, marks_in};
use crate::coach::deduction::{Deduction, Findings, Premise};
use crate::coach::words::{and, digit_name, digit_names, or};

use super::subsets::{digits_by_position, marks_beside};

/// The largest naked subset, in digits, that the escapes may complete.
const LARGEST_SUBSET: usize = 5;

pub(super) struct Escapes<'a> {
    pub board: &'a Board<'a>,
    pub technique: Technique,
    /// All the cells of the pattern.
    pub pattern: &'a [usize],
    /// The cells that have escapes, with those digits.
    pub escapes: &'a [(usize, Mask)],
    /// Says why the pattern is impossible.
    pub preamble: &'a dyn Fn() -> String,
}

impl Escapes<'_> {
    pub fn cells(&self) -> Vec<usize> {
        self.escapes.iter().map(|&(cell, _)| cell).collect()
    }

    fn digits(&self) -> Mask {
        self.escapes.iter().fold(0, |all, &(_, digits)| all | digits)
    }

    pub fn offer(
        &self,
        found: &mut Findings,
        tenths: u8,
        marks: impl IntoIterator<Item = Mark>,
        premises: impl IntoIterator<Item = Premise>,
        rest: impl FnOnce() -> String,
    ) {
        let deduction = Deduction::removing(self.technique, marks).rated(tenths);
        if !deduction.eliminate.is_empty() {
            let pattern = self.pattern.iter().map(|&cell| Premise::cell(self.board, cell));
            found.offer(deduction.given(pattern).given(premises), || {
                format!("{} {}", (self.preamble)(), rest())
            });
        }
    }

    /// Type 1: all escapes are in one cell, which must take one.
    pub fn one_cell(&self, found: &mut Findings, tenths: u8) {
        if let [(cell, digits)] = *self.escapes {
            self.offer(
                found,
                tenths,
                marks_at(cell, self.board.digits(cell) & !digits),
                [],
                || {
                    format!(
                        "The only way out is that {} is {}.",
                        self.board.cell_name(cell),
                        or(digit_names(digits))
                    )
                },
            );
        }
    }

    /// Type 2: all escapes are the same digit.
    pub fn one_digit(&self, found: &mut Findings, tenths: u8) {
        if self.escapes.len() < 2 || !is_single(self.digits()) {
            return;
        }
        let (board, digit) = (self.board, first(self.digits()));
        let victims = board.layout.common_peers(cell_set(self.cells())) & board.cells_with(digit);
        self.offer(found, tenths, marks_in(victims, digit), [], || {
            let (cells, digit) = (or(board.cell_names(self.cells())), digit_name(digit));
            format!(
                "The only way out is that {cells} is {digit}, and a cell that sees them all \
                 cannot be {digit}."
            )
        });
    }

    /// Type 3: the escapes act as one cell of a naked subset. Each further cell adds a tenth to
    /// `tenths`.
    pub fn naked_subset(&self, found: &mut Findings, tenths: u8) {
        let (board, cells, digits) = (self.board, self.cells(), self.digits());
        if cells.len() < 2 || is_single(digits) {
            return;
        }
        for house in board.layout.shared_houses(&cells) {
            let taken = board.layout.positions(house, cells.iter().copied());
            let mut masks = digits_by_position(board, house);
            for (position, mask) in masks.iter_mut().enumerate() {
                *mask = if *mask == 0 || taken >> position & 1 == 1 { 0 } else { *mask | digits };
            }
            for size in count(digits)..=LARGEST_SUBSET {
                for_each_subset(&masks[..board.size()], size - 1, size, |positions, subset| {
                    let helpers: Vec<usize> = board.layout.cells_at(house, positions).collect();
                    self.offer_subset(found, tenths + helpers.len() as u8, &helpers, subset);
                });
            }
        }
    }

    fn offer_subset(&self, found: &mut Findings, tenths: u8, helpers: &[usize], digits: Mask) {
        let board = self.board;
        let all = [&self.cells(), helpers].concat();
        let premises = helpers.iter().map(|&cell| Premise::Cell { cell, digits });
        self.offer(found, tenths, marks_beside(board, &all, digits), premises, || {
            format!(
                "The only way out is that {} takes {}. Together with {}, that uses up {} in {}.",
                or(board.cell_names(self.cells())),
                or(digit_names(self.digits())),
                and(board.cell_names(helpers.iter().copied())),
                and(digit_names(digits)),
                board.shared_houses_name(&all),
            )
        });
    }

    /// Type 4: two cells have escapes, and one of them must hold a digit of the pattern; so the
    /// other escapes.
    pub fn locked_digit(&self, found: &mut Findings, tenths: u8) {
        let [(a, a_escapes), (b, b_escapes)] = *self.escapes else { return };
        let board = self.board;
        let (a_pattern, b_pattern) = (board.digits(a) & !a_escapes, board.digits(b) & !b_escapes);
        for house in board.layout.shared_houses(&[a, b]) {
            let positions = board.layout.positions(house, [a, b]);
            for digit in (0..board.size()).filter(|&digit| board.places(house, digit) == positions)
            {
                if (a_pattern & b_pattern) >> digit & 1 == 0 {
                    continue;
                }
                let marks = marks_at(a, a_pattern & !(1 << digit))
                    .chain(marks_at(b, b_pattern & !(1 << digit)));
                self.offer(found, tenths, marks, [Premise::places(board, house, digit)], || {
                    format!(
                        "The {} of {} is in {}, and the other of these two cells must be the way \
                         out.",
                        digit_name(digit),
                        board.house_name(house),
                        or(board.cell_names([a, b])),
                    )
                });
            }
        }
    }
}
