//! Exchanges of whole blocks. Where a die repeats, two blocks can change places at little loss
//! though no single piece can, because the seams inside them move along.

use unpuzzle_vision::stats::best_by;

use crate::assemble::search::{Assembler, DIRECTIONS, Move, Spot, beside, side_facing};

/// The most pieces in each block.
const LARGEST: usize = 8;
/// In nats. An exchange that loses more is not grown further.
const HOPELESS: f32 = 60.0;

/// Two blocks of one shape, each in the other's place.
struct Exchange<'a> {
    assembler: &'a Assembler<'a>,
    /// Takes the first block to the second, and the second to the first.
    moves: [Move; 2],
    /// Each piece with its new spot, from the two blocks by turns.
    moved: Vec<(usize, Spot)>,
}

/// Starts by moving `rival` to `spot`, and grows the blocks across the seam that suffers most.
/// Tells `found` each piece that is moved, with what that exchange loses.
pub fn try_exchanges(
    assembler: &Assembler,
    rival: usize,
    spot: Spot,
    mut found: impl FnMut(usize, f32),
) {
    let from = assembler.board.spot(rival);
    let mut exchange = Exchange {
        assembler,
        moves: [Move::between(from, spot), Move::between(spot, from)],
        moved: Vec::new(),
    };
    let mut next = exchange.pair_of(rival, 0);
    while let Some(pair) = next {
        exchange.moved.extend(pair);
        let losses: Vec<_> = exchange.losses().collect();
        let total: f32 = losses.iter().map(|loss| loss.nats).sum();
        if exchange.moved.len() > 2 {
            exchange.moved.iter().for_each(|&(piece, _)| found(piece, total));
        }
        if total > HOPELESS || exchange.moved.len() == 2 * LARGEST {
            return;
        }
        let ways = losses
            .iter()
            .filter_map(|loss| Some((loss.nats, exchange.pair_of(loss.left_behind, loss.block)?)));
        next = best_by(ways, |&(nats, _)| nats).map(|(_, pair)| pair);
    }
}

/// What a moved side loses against the seam that was in its new place.
struct Loss {
    nats: f32,
    /// The neighbour that it had at that place, and the block that would take it along.
    left_behind: usize,
    block: usize,
}

impl Exchange<'_> {
    /// A piece added to a block, and the piece that then joins the other block. `None` if either
    /// cannot move.
    fn pair_of(&self, piece: usize, block: usize) -> Option<[(usize, Spot); 2]> {
        let board = &self.assembler.board;
        let to = self.moves[block].applied_to(board.spot(piece));
        let other = board.at(to.group, to.cell)?;
        let mut pair = [(piece, to), (other, self.moves[1 - block].applied_to(board.spot(other)))];
        pair.rotate_left(block);
        let is_free = |piece: usize| {
            self.assembler.constraints.areas[piece].is_none()
                && self.moved.iter().all(|&(moved, _)| moved != piece)
        };
        (piece != other && is_free(piece) && is_free(other)).then_some(pair)
    }

    fn losses(&self) -> impl Iterator<Item = Loss> {
        let sides = self
            .moved
            .iter()
            .enumerate()
            .flat_map(|(index, &moved)| DIRECTIONS.map(|way| (index, moved, way)));
        sides.filter_map(|(index, (piece, spot), direction)| {
            let (board, cell) = (&self.assembler.board, beside(spot.cell, direction));
            let facing = board.side_towards(spot.group, spot.cell, direction)?;
            let newcomer =
                self.moved.iter().find(|(_, to)| (to.group, to.cell) == (spot.group, cell));
            let now_facing =
                newcomer.map_or(facing, |&(other, to)| side_facing(other, to.turn, direction + 2));
            let before = self.assembler.fit(facing, board.mate(facing)?);
            let after = self.assembler.fit(now_facing, side_facing(piece, spot.turn, direction));
            // A seam between two moved pieces is met from both its sides.
            let share = if newcomer.is_some() { 0.5 } else { 1.0 };
            Some(Loss {
                nats: share * (before - after),
                left_behind: facing / 4,
                block: 1 - index % 2,
            })
        })
    }
}
