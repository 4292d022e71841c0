//! The state that every tactic of the search works on: a board, the scores and the decisions.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::board::Board;
use super::frame::Frame;
use crate::decision::Constraints;
use crate::seam::Scores;

/// Nats for each seam beyond the first: pieces that merely happen to fit once rarely fit twice.
pub const SEAM_BONUS: f32 = 2.0;
/// What the four seams of a loop must add up to, for it to be trusted.
pub const TRUSTED_LOOP: f32 = 6.0;
/// Up to this many pieces, a beam search can build the whole puzzle.
pub const SMALL_PUZZLE: usize = 64;

pub struct Assembler<'a> {
    pub scores: &'a Scores<'a>,
    pub constraints: &'a Constraints,
    pub board: Board,
    /// The scores have been fitted to this board for so many rounds that they flatter it.
    pub is_flattered: bool,
    /// Emptied whenever the board changes.
    frames: RefCell<FxHashMap<usize, Frame>>,
}

impl<'a> Assembler<'a> {
    pub fn new(scores: &'a Scores<'a>, constraints: &'a Constraints, board: Board) -> Self {
        Self { scores, constraints, board, is_flattered: false, frames: RefCell::default() }
    }

    /// For each side, the second best total that claims it, or `f32::MIN`. The claims come best
    /// first.
    pub(super) fn runners_up(&self, claims: impl Iterator<Item = (usize, f32)>) -> Vec<f32> {
        let mut best_two = vec![[f32::MIN; 2]; self.scores.sides.len()];
        for (side, total) in claims {
            if let Some(place) = best_two[side].iter_mut().find(|place| **place == f32::MIN) {
                *place = total;
            }
        }
        best_two.into_iter().map(|[_, second]| second).collect()
    }

    pub(super) fn edit(&mut self) -> &mut Board {
        self.frames.get_mut().clear();
        &mut self.board
    }

    pub fn frame(&self, group: usize) -> Frame {
        *self
            .frames
            .borrow_mut()
            .entry(group)
            .or_insert_with(|| Frame::of(&self.board, self.scores.sides, group))
    }
}
