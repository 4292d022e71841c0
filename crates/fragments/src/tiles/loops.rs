//! The first blocks: tiles that choose each other all the way round a corner. Four choices that
//! close a loop are hardly ever chance.

use std::collections::BTreeSet;

use super::board::{Block, Piece, beside};
use super::evidence::{CERTAIN, Evidence};

/// Log-odds: each seam of a loop leads its rivals by at least this.
const LEAST_LEAD: f32 = 1.0;

/// Every tile in one block, most of which have only that tile if the picture is plain.
pub fn blocks(evidence: &Evidence) -> Vec<Block> {
    let choices: Vec<Option<usize>> = (evidence.shortlists.iter().enumerate())
        .map(|(side, list)| {
            Some(list.first()?.side).filter(|&best| evidence.lead(side, best) > LEAST_LEAD)
        })
        .collect();
    let closes = |side: usize, turn: usize| {
        let next =
            |side: usize| choices[side].map(|entered| entered / 4 * 4 + (entered + turn) % 4);
        (0..4).try_fold(side, |side, _| next(side)) == Some(side)
    };
    let bond = |side: usize| {
        choices[side].filter(|&other| {
            closes(side, 1) || closes(side, 3) || evidence.gain(side, other) >= CERTAIN
        })
    };
    let (mut is_taken, mut blocks) = (vec![false; evidence.tiles.len()], Vec::new());
    for tile in 0..is_taken.len() {
        if std::mem::replace(&mut is_taken[tile], true) {
            continue;
        }
        let (mut block, mut cells, mut done) =
            (vec![([0, 0], Piece::new(tile, 0))], BTreeSet::from([[0, 0]]), 0);
        while let Some(&(cell, piece)) = block.get(done) {
            for (way, side) in (0..4).filter_map(|way| Some((way, bond(piece.side(way))?))) {
                if !is_taken[side / 4] && cells.insert(beside(cell, way)) {
                    is_taken[side / 4] = true;
                    block.push((beside(cell, way), Piece::facing(side, way + 2)));
                }
            }
            done += 1;
        }
        blocks.push(block);
    }
    blocks
}
