//! What a board, or one piece on it, is worth.

use super::assembler::{Assembler, SEAM_BONUS, TRUSTED_LOOP};
use super::board::{DIRECTIONS, Spot, side_facing};
use super::frame::Frame;
use crate::piece::SideKind;
use crate::piece::locks::Relief;
use crate::seam::{Effort, Seam, Side, WORST_FIT};

/// The fit of two pieces that the person has rejected, or of one that they have set aside.
const FORBIDDEN: f32 = -1000.0;
/// Nats for a full rectangle with the border all round, which hardly ever comes about by chance.
const FINISHED_BONUS: f32 = 20.0;
/// Nats for each piece in a large group. Fits are measured against the best of a whole box of wrong
/// mates, so the last plain pieces score below nothing even where they belong. It is not tied to a
/// full frame, or the pieces left after one is lost would be forced into any rectangle of their
/// number.
pub(super) const BELONGING_BONUS: f32 = 6.0;
/// Nats that a loop must add up to, to put its pieces beyond doubt.
const CERTAIN_LOOP: f32 = 14.0;
/// The least fit, in nats, of a seam that is trusted because the puzzle is finished.
const TRUSTED_IN_FINISHED: f32 = -3.0;
/// The least fit, in nats, of a seam that is trusted without a loop while loops are few.
const TRUSTED_ALONE: f32 = 4.0;
/// A group is large if it has at least one in this many of the pieces.
const LARGE_GROUP_ONE_IN: usize = 8;
/// In piece sides. Shadow raised flat sides of real pieces by up to 0.14, and tabs are mostly 0.2.
const PLAIN_TAB: f32 = 0.17;
/// Allow for one side in this many of a border being traced with a touching piece's tab.
const SIDES_PER_STRAY_TAB: usize = 16;

impl Assembler<'_> {
    pub fn fit(&self, a: usize, b: usize) -> f32 {
        if self.constraints.forbids(a / 4, b / 4) { FORBIDDEN } else { self.scores.fit(a, b) }
    }

    pub fn worth(&self) -> f32 {
        let of_group = |group: usize| {
            let size = self.board.size(group);
            WORST_FIT * self.frame(group).locks_on_border() as f32
                + FINISHED_BONUS * f32::from(self.is_finished(group))
                + if LARGE_GROUP_ONE_IN * size >= self.constraints.wanted().count() {
                    BELONGING_BONUS * size as f32
                } else {
                    0.0
                }
        };
        let seams: f32 = self.board.seams().map(|(a, b)| self.fit(a, b) + SEAM_BONUS).sum();
        seams + self.board.groups().into_iter().map(of_group).sum::<f32>()
    }

    /// Whether a group is a full rectangle with the border all round.
    pub fn is_finished(&self, group: usize) -> bool {
        let frame = self.frame(group);
        let (rows, cols) = frame.rows_and_cols();
        frame.is_closed() && rows * cols == self.board.size(group)
    }

    /// Which edges of a group may be called the border. The search goes by most sides, but a tab
    /// that plainly sticks out shows that the puzzle goes on.
    pub fn sure_borders(&self, group: usize) -> [bool; 4] {
        let frame = self.frame(group);
        let is_plain_tab = |&side: &usize| {
            let Side { kind, hidden, points, corners: [start, end], .. } = &self.scores.sides[side];
            *kind == SideKind::Tab
                && !hidden
                && Relief::of(points, *start, *end, 1.0).out > PLAIN_TAB
        };
        DIRECTIONS.map(|direction| {
            let along = self.board.members(group).filter_map(|piece| {
                let Spot { cell, turn, .. } = self.board.spot(piece);
                frame.on_border(cell, direction).then(|| side_facing(piece, turn, direction))
            });
            let along: Vec<usize> = along.collect();
            SIDES_PER_STRAY_TAB * along.iter().copied().filter(is_plain_tab).count() < along.len()
        })
    }

    /// Nearly every piece is in a finished group; the rest may be clutter.
    pub fn is_done(&self) -> bool {
        let finished = self.board.groups().into_iter().filter(|&group| self.is_finished(group));
        let wanted = self.constraints.wanted().count();
        finished.map(|group| self.board.size(group)).sum::<usize>()
            + (wanted / 8).min(2)
            + wanted / 100
            >= wanted
    }

    /// Every piece is in a finished group, and held there by a strong loop.
    pub fn is_beyond_doubt(&self) -> bool {
        let good = self.in_good_loops(CERTAIN_LOOP);
        let is_held = |piece: usize| {
            self.constraints.set_aside[piece]
                || self.constraints.areas[piece].is_some()
                || good[4 * piece..4 * piece + 4].contains(&true)
        };
        self.board.pieces().all(is_held)
            && self.board.groups().into_iter().all(|group| self.is_finished(group))
    }

    /// What `piece` would score on `spot`: its seams, and its sides against the frame.
    pub fn worth_on(&self, piece: usize, spot: Spot, frame: &Frame) -> f32 {
        let seams = self
            .board
            .seams_on(piece, spot)
            .map(|(a, b)| if b / 4 == piece { WORST_FIT } else { self.fit(a, b) });
        let is_flat = |direction: usize| {
            self.scores.sides[side_facing(piece, spot.turn, direction)].kind == SideKind::Flat
        };
        let clashes = DIRECTIONS
            .into_iter()
            .filter(|&direction| frame.on_border(spot.cell, direction) && !is_flat(direction));
        seams.map(|fit| fit + SEAM_BONUS).sum::<f32>() + WORST_FIT * clashes.count() as f32
    }

    pub fn best_turn(&self, piece: usize, spot: Spot, frame: &Frame) -> (Spot, f32) {
        let ways = [0, 1, 2, 3]
            .map(|turn| Spot { turn, ..spot })
            .map(|spot| (spot, self.worth_on(piece, spot, frame)));
        ways.into_iter().fold(ways[0], |best, way| if way.1 > best.1 { way } else { best })
    }

    /// The seams in good loops; while those are few, also the strong ones; and in a finished puzzle
    /// all but the poor, unless it took thorough effort, which can finish a puzzle wrongly.
    pub fn trusted_seams(&self) -> Vec<Seam> {
        let good = self.in_good_loops(TRUSTED_LOOP);
        let shown = || (0..good.len()).filter(|&side| !self.scores.sides[side].hidden);
        let few = shown().filter(|&side| good[side]).count() < shown().count() / 4;
        let least_fit = if self.is_done() && self.scores.effort() == Effort::Usual {
            TRUSTED_IN_FINISHED
        } else if few {
            TRUSTED_ALONE
        } else {
            f32::MAX
        };
        let is_seen = |&(a, b): &Seam| !self.scores.sides[a].hidden && !self.scores.sides[b].hidden;
        let seen = self.board.seams().filter(is_seen);
        seen.filter(|&(a, b)| good[a] || self.fit(a, b) > least_fit).collect()
    }
}
