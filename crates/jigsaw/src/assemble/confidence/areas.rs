//! How surely a built area lies where the result has it. Its pieces cannot change places, so they
//! stand or fall together, by all the seams around the area.

use std::collections::BTreeMap;

use crate::assemble::search::{Assembler, SEAM_BONUS};

/// The nats that an area's seams must add up to, over "it belongs to a part that is not here".
const ELSEWHERE: f32 = 6.0;

/// For each piece of a built area, its lead in nats. The largest area of a group is what the rest
/// is built onto, so its lead is infinite; so is that of an area which the person has placed.
pub fn leads(assembler: &Assembler) -> Vec<Option<f32>> {
    let (board, constraints) = (&assembler.board, assembler.constraints);
    let mut leads: BTreeMap<usize, f32> = BTreeMap::new();
    for piece in board.pieces() {
        let Some(area) = constraints.areas[piece] else { continue };
        let seams = board.seams_on(piece, board.spot(piece));
        let outer = seams.filter(|&(_, mate)| !constraints.are_joined(piece, mate / 4));
        *leads.entry(area).or_insert(-ELSEWHERE) += match constraints.was_placed(piece) {
            true => f32::INFINITY,
            false => outer.map(|(a, b)| assembler.fit(a, b) + SEAM_BONUS).sum(),
        };
    }
    for group in board.groups() {
        leads.extend(constraints.largest_area(board.members(group)).zip(Some(f32::INFINITY)));
    }
    constraints.areas.iter().map(|area| area.map(|area| leads[&area])).collect()
}
