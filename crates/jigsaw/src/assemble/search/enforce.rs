//! Starts from an earlier result, and brings it into line with the person's decisions.

use rustc_hash::FxHashMap;

use super::assembler::Assembler;
use super::board::{Board, Move, Spot};
use crate::assemble::result::Assembly;

impl Board {
    /// The board of `assembly`, and the board's name for each of its groups. Cells are its rows and
    /// columns. Pieces that the assembly does not know, or that claim a place already taken, are
    /// loose.
    pub fn of(assembly: &Assembly, pieces: usize) -> (Self, FxHashMap<usize, usize>) {
        let mut board = Self::loose(pieces);
        let mut groups = FxHashMap::default();
        for (piece, placement) in assembly.placements.iter().take(pieces).enumerate() {
            let Some(placement) =
                placement.as_ref().filter(|placement| placement.row.max(placement.col) < pieces)
            else {
                continue;
            };
            let group = *groups.entry(placement.group).or_insert(piece);
            let spot = Spot {
                group,
                cell: (placement.row as i32, placement.col as i32),
                turn: usize::from(placement.turn % 4),
            };
            if board.at(group, spot.cell).is_none_or(|there| there == piece) {
                board.put(piece, spot);
            }
        }
        (board, groups)
    }
}

impl Assembler<'_> {
    pub(super) fn enforce_decisions(&mut self) {
        let constraints = self.constraints;
        for piece in self.board.pieces().filter(|&piece| constraints.set_aside[piece]) {
            self.edit().split_off(&[piece]);
        }
        for &(side, anchor) in &constraints.joined {
            if self.board.mate(side) != Some(anchor) {
                let spot = self.board.spot_against(anchor, side);
                let occupant = self.board.at(spot.group, spot.cell);
                occupant.into_iter().for_each(|piece| self.edit().split_off(&[piece]));
                self.edit().put(side / 4, spot);
            }
        }
        for (index, &(side, anchor)) in constraints.joins.iter().enumerate() {
            if self.board.mate(side) != Some(anchor) {
                self.force(side, anchor, index);
            }
        }
        for &[a, b] in &constraints.rejected {
            if (4 * a..4 * a + 4)
                .any(|side| self.board.mate(side).is_some_and(|mate| mate / 4 == b))
            {
                let support = |piece: usize| {
                    let fits = self
                        .board
                        .seams_on(piece, self.board.spot(piece))
                        .map(|(a, b)| self.scores.fit(a, b));
                    (
                        u8::from(constraints.held[piece]) + u8::from(constraints.was_placed(piece)),
                        constraints.built[piece],
                        constraints.part_of(piece).len(),
                        fits.sum::<f32>(),
                    )
                };
                let weaker = if support(a) < support(b) { a } else { b };
                let part = self.tied_to(weaker, constraints.joins.len());
                self.edit().split_off(&part);
            }
        }
    }

    /// Lays the piece of `side` against `anchor`, with whatever the first `earlier` joins tie to
    /// it.
    fn force(&mut self, side: usize, anchor: usize, earlier: usize) {
        let part = self.tied_to(side / 4, earlier);
        if part.contains(&(anchor / 4)) {
            return;
        }
        self.edit().split_off(&part);
        let step = Move::between(self.board.spot(side / 4), self.board.spot_against(anchor, side));
        for &piece in &part {
            if let Some(occupant) =
                self.board.at(step.into, step.applied_to(self.board.spot(piece)).cell)
            {
                let evicted = self.tied_to(occupant, earlier);
                if evicted.contains(&(anchor / 4)) {
                    return;
                }
                self.edit().split_off(&evicted);
            }
        }
        self.edit().apply(step);
    }

    /// `piece`, and all that built areas and the first `count` joins tie to it on the board.
    fn tied_to(&self, piece: usize, count: usize) -> Vec<usize> {
        let joins = || {
            self.constraints.joins[..count]
                .iter()
                .filter(|&&(a, b)| self.board.mate(a) == Some(b))
                .map(|&(a, b)| (a / 4, b / 4))
        };
        let mut part = self.constraints.part_of(piece);
        while let Some((a, b)) = joins().find(|(a, b)| part.contains(a) != part.contains(b)) {
            part.extend(self.constraints.part_of(if part.contains(&a) { b } else { a }));
        }
        part
    }
}
