//! Carries out a correction and repairs the board around it. Pieces that the correction does not
//! concern stay where they are.

use std::collections::{BTreeMap, BTreeSet};

use super::assembler::Assembler;
use super::beam::MOST_HOLES;
use super::board::{Board, Cell, DIRECTIONS};
use super::finish::worth_of_hole;

/// Mates of each side round a gap that are tried in it. The search's own merges try as many.
const RIVALS: usize = 5;

impl Assembler<'_> {
    /// Brings the board into line with the decisions. The pieces that this puts out, and `fresh`
    /// ones that the board has not been offered yet, get a place if a good one is to be had.
    pub fn mend(&mut self, fresh: &[usize]) {
        let before = self.board.clone();
        self.enforce_decisions();
        let displaced: Vec<usize> = (self.board.pieces())
            .filter(|&piece| self.board.spot(piece) != before.spot(piece))
            .collect();
        for (group, gaps) in self.gaps_left_by(&displaced, &before) {
            self.close_gaps(group, &gaps, &[&displaced, fresh].concat());
        }
        self.split_where(|_| false);
        let mates = before.mates();
        self.grow_where(|board, piece| {
            fresh.contains(&piece)
                || (4 * piece..4 * piece + 4).any(|side| board.mate(side) != mates[side])
        });
    }

    /// For each group, the cells that are empty now that these pieces have left them.
    fn gaps_left_by(&self, pieces: &[usize], before: &Board) -> BTreeMap<usize, Vec<Cell>> {
        let mut gaps: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
        for was in pieces.iter().map(|&piece| before.spot(piece)) {
            let has_stayed = |piece: usize| self.board.spot(piece) == before.spot(piece);
            if self.board.at(was.group, was.cell).is_none()
                && before.members(was.group).any(has_stayed)
            {
                gaps.entry(was.group).or_default().push(was.cell);
            }
        }
        gaps
    }

    /// Fills the gaps with loose pieces. If that leaves one open, the pieces that would suit it may
    /// change places too: most often two like pieces had been mistaken for each other.
    fn close_gaps(&mut self, group: usize, gaps: &[Cell], homeless: &[usize]) {
        let mates_of_gaps = gaps.iter().flat_map(|&cell| {
            DIRECTIONS.map(|direction| self.board.side_towards(group, cell, direction))
        });
        let suitors: BTreeSet<usize> = (mates_of_gaps.flatten())
            .flat_map(|side| self.scores.mates(side).take(RIVALS).map(|(mate, _)| mate / 4))
            .chain(homeless.iter().copied())
            .filter(|&piece| !self.constraints.set_aside[piece] && !self.constraints.held[piece])
            .filter(|&piece| self.constraints.areas[piece].is_none())
            .collect();
        let pool: Vec<usize> = suitors.iter().copied().filter(|&p| self.is_loose(p)).collect();
        let start = self.board.clone();
        self.fill(group, gaps, &pool);
        if gaps.iter().all(|&cell| self.board.at(group, cell).is_some()) {
            return;
        }
        for rival in suitors {
            let spot = start.spot(rival);
            if spot.group == group && start.size(group) > 2 && !self.constraints.built[rival] {
                self.keep_if_better(|this| {
                    this.edit().clone_from(&start);
                    this.edit().split_off(&[rival]);
                    this.fill(
                        group,
                        &[gaps, &[spot.cell]].concat(),
                        &[&pool[..], &[rival]].concat(),
                    );
                });
            }
        }
    }

    fn fill(&mut self, group: usize, gaps: &[Cell], pool: &[usize]) {
        if gaps.len().max(pool.len()) > MOST_HOLES {
            return;
        }
        let frame = self.frame(group);
        let empty = if frame.is_closed() {
            let holes = frame.cells().filter(|&cell| self.board.at(group, cell).is_none());
            let left = self.constraints.wanted().filter(|&p| self.board.spot(p).group != group);
            worth_of_hole(holes.count(), left.count())
        } else {
            0.0
        };
        for (piece, spot) in self.best_filling(group, &frame, gaps, pool, empty) {
            self.edit().put(piece, spot);
        }
    }

    fn is_loose(&self, piece: usize) -> bool {
        self.board.size(self.board.spot(piece).group) == 1
    }
}
