//! Loop-first assembly: starts from 2x2 loops, merges groups from the clearest move down, then
//! prunes and regrows.

mod beam;
mod belief;
mod board;
mod finish;
mod frame;
mod judge;
mod loops;
mod merge;
mod obey;
mod prune;

use std::cell::RefCell;

pub use board::{Board, Cell, DIRECTIONS, Move, Spot, beside, side_facing, turned_cell};
pub use frame::Frame;
use rustc_hash::FxHashMap;

use crate::decision::Rules;
use crate::seam::Scores;

/// Nats for each seam beyond the first: pieces that merely happen to fit once rarely fit twice.
const SEAM_BONUS: f32 = 2.0;
/// What the four seams of a loop must add up to, for it to be trusted.
const TRUSTED_LOOP: f32 = 6.0;
/// Up to this many pieces, a beam search can build the whole puzzle.
pub const SMALL_PUZZLE: usize = 64;
const STRONG_LOOP: f32 = 20.0;
/// Seams that belief propagation gives these odds are made at once.
const SURE_ODDS: f64 = 50.0;

/// One way to grow the groups.
#[derive(Clone, Copy)]
enum Tactic {
    Loops { breadth: usize, total: f32, margin: f32 },
    Merges { seams: usize, total: f32, margin: f32 },
}

/// From the safest to the boldest. After any success the list starts again.
const TACTICS: [Tactic; 6] = [
    Tactic::Merges { seams: 2, total: 6.0, margin: 4.0 },
    Tactic::Merges { seams: 1, total: 8.0, margin: 5.0 },
    Tactic::Merges { seams: 2, total: 2.0, margin: 1.5 },
    Tactic::Loops { breadth: 6, total: 3.0, margin: 2.0 },
    Tactic::Merges { seams: 1, total: 4.0, margin: 2.0 },
    Tactic::Merges { seams: 2, total: 0.0, margin: 0.1 },
];

pub struct Assembler<'a> {
    pub scores: &'a Scores<'a>,
    pub rules: &'a Rules,
    pub board: Board,
    /// Emptied whenever the board changes.
    frames: RefCell<FxHashMap<usize, Frame>>,
}

impl<'a> Assembler<'a> {
    pub fn new(scores: &'a Scores<'a>, rules: &'a Rules, board: Board) -> Self {
        Self { scores, rules, board, frames: RefCell::default() }
    }

    /// Grows the board as far as it goes from its well-founded parts, and tries other starts if
    /// that leaves doubt. Until the photos are `calibrated`, a large puzzle only needs enough seams
    /// to calibrate them.
    pub fn run(&mut self, calibrated: bool) {
        self.obey();
        self.regrow_loops(TRUSTED_LOOP);
        let wanted = self.rules.wanted().count();
        let small = wanted <= SMALL_PUZZLE;
        if !calibrated && !small && self.trusted_seams().len() > wanted {
            return;
        }
        self.grow();
        self.finish();
        let in_doubt = |this: &Self| {
            if small && calibrated {
                !this.is_beyond_doubt()
            } else {
                (small || calibrated) && !this.is_done()
            }
        };
        // Starting afresh would lose the places that the person's joins refer to.
        if small && in_doubt(self) && self.rules.joins.is_empty() {
            self.build_from_corners();
            self.finish();
        }
        if in_doubt(self) {
            self.keep_if_better(|this| {
                this.regrow_loops(STRONG_LOOP);
                this.grow();
                this.finish();
            });
        }
        self.split_where(|_| false);
    }

    /// Falls back on mending an `earlier` board, if that is worth more than what was grown. A hard
    /// puzzle took many rounds to build, and neither a decision nor an unlucky round must undo
    /// them.
    pub fn fall_back_on(&mut self, earlier: &Board) {
        self.keep_if_better(|this| {
            this.edit().clone_from(earlier);
            this.obey();
            this.grow();
            this.finish();
            this.split_where(|_| false);
        });
    }

    fn regrow_loops(&mut self, least_total: f32) {
        self.keep_only_loops(least_total);
        for _ in 0..3 {
            if self.follow_beliefs(SURE_ODDS) <= self.board.pieces().len() / 50 {
                break;
            }
        }
        self.keep_only_loops(-4.0);
    }

    fn grow(&mut self) {
        loop {
            let moves = self.open_moves();
            let works = |tactic| match tactic {
                Tactic::Loops { breadth, total, margin } => {
                    self.close_loops(breadth, total, margin)
                }
                Tactic::Merges { seams, total, margin } => self.merge(&moves, seams, total, margin),
            };
            if !TACTICS.into_iter().any(works) {
                return;
            }
        }
    }

    /// For each side, the second best total that claims it, or `f32::MIN`. The claims come best
    /// first.
    fn runners_up(&self, claims: impl Iterator<Item = (usize, f32)>) -> Vec<f32> {
        let mut best_two = vec![[f32::MIN; 2]; self.scores.sides.len()];
        for (side, total) in claims {
            if let Some(place) = best_two[side].iter_mut().find(|place| **place == f32::MIN) {
                *place = total;
            }
        }
        best_two.into_iter().map(|[_, second]| second).collect()
    }

    fn edit(&mut self) -> &mut Board {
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
