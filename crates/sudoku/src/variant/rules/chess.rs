//! Anti-knight and anti-king: cells that a chess piece can move between differ.

use super::data::Rules;
use crate::variant::clue::Demand;
use crate::variant::model::Model;

/// Rows down and columns to the right. Each pair of cells comes up once.
const KNIGHT: &[(isize, isize)] = &[(1, -2), (1, 2), (2, -1), (2, 1)];
/// A king's straight moves stay in a row or a column.
const KING: &[(isize, isize)] = &[(1, -1), (1, 1)];

pub(super) fn add(rules: &Rules, model: &mut Model) {
    let pieces = [(rules.anti_knight, KNIGHT, "knight"), (rules.anti_king, KING, "king")];
    for (_, moves, piece) in pieces.into_iter().filter(|(applies, ..)| *applies) {
        for [a, b] in model.frame.pairs(moves) {
            model.add([a, b], Demand::Apart, || {
                let says = format!("{a} and {b} are a {piece}'s move apart, so they differ");
                [format!("the {piece}'s move from {a} to {b}"), says]
            });
        }
    }
}
