//! A cell that sees every place of a digit in a house, by whatever rules, cannot hold that digit.
//! In a classic grid this is only ever pointing or claiming.

use crate::coach::Technique;
use crate::coach::board::Board;
use crate::coach::deduction::{Deduction, Findings, Premise};
use crate::coach::words::digit_name;

pub(crate) fn common_peers(board: &Board, found: &mut Findings) {
    for house in board.layout.all_houses() {
        for digit in 0..board.size() {
            let places: Vec<usize> =
                board.layout.cells_at(house, board.places(house, digit)).collect();
            let deduction =
                Deduction::removing(Technique::CommonPeer, board.seeing_all(&places, digit))
                    .costing((Technique::CommonPeer.base_tenths(), places.len()));
            if deduction.eliminate.is_empty() {
                continue;
            }
            found.offer(deduction.given([Premise::places(board, house, digit)]), || {
                let (name, places) = (board.house_name(house), board.places_name(house, digit));
                let digit = digit_name(digit);
                format!(
                    "The {digit} of {name} is in {places}. A cell that sees them all cannot be \
                     {digit}."
                )
            });
        }
    }
}
