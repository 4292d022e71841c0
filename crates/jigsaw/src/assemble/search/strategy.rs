//! The order in which the tactics are tried, from the safest to the boldest.

use super::assembler::{Assembler, SMALL_PUZZLE, TRUSTED_LOOP};
use super::board::Board;

/// Nats that a rebuilt board must gain to replace one that the person has seen: odds of about 50.
const WORTH_REARRANGING: f32 = 4.0;
/// Nats that a loop must add up to, to be kept for a second start.
const STRONG_LOOP: f32 = 20.0;
/// Seams that belief propagation gives these odds are made at once.
const SURE_ODDS: f64 = 50.0;
/// Nats that a loop of believed seams must add up to. It is low, since belief has vouched for them.
const WEAKEST_LOOP: f32 = -4.0;
/// Passes of belief propagation at most; each builds on the seams of the last.
const BELIEF_PASSES: usize = 3;
/// A pass that makes at most one move for this many pieces is the last.
const PIECES_PER_MOVE: usize = 50;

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

impl Assembler<'_> {
    /// Grows the board as far as it goes from its well-founded parts, and tries other starts if
    /// that leaves doubt. Until the photos are `calibrated`, a large puzzle only needs enough seams
    /// to calibrate them.
    pub fn run(&mut self, calibrated: bool) {
        self.enforce_decisions();
        self.regrow_loops(TRUSTED_LOOP);
        let wanted = self.constraints.wanted().count();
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
        // Starting afresh would lose the places of the person's joins and built pieces.
        if small && in_doubt(self) && !self.board.pieces().any(|piece| self.constraints.pins(piece))
        {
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
    /// puzzle took many rounds to build, and an unlucky round must not undo them.
    pub fn fall_back_on(&mut self, earlier: &Board) {
        self.keep_if_better(|this| {
            this.edit().clone_from(earlier);
            this.enforce_decisions();
            this.grow();
            this.finish();
            this.split_where(|_| false);
        });
    }

    /// Goes back to the `earlier` result, with only new joins added to it, unless what was rebuilt
    /// is clearly better.
    pub fn prefer(&mut self, earlier: &Board) {
        let (rebuilt, worth) = (self.board.clone(), self.worth());
        self.edit().clone_from(earlier);
        self.enforce_decisions();
        self.split_where(|_| false);
        self.grow();
        if self.worth() + WORTH_REARRANGING < worth {
            *self.edit() = rebuilt;
        }
    }

    fn regrow_loops(&mut self, least_total: f32) {
        self.keep_only_loops(least_total);
        for _ in 0..BELIEF_PASSES {
            if self.follow_beliefs(SURE_ODDS) <= self.board.pieces().len() / PIECES_PER_MOVE {
                break;
            }
        }
        self.keep_only_loops(WEAKEST_LOOP);
    }

    /// Makes clear merges for as long as there are any with a seam that `concerns` the change.
    pub(super) fn grow_where(&mut self, concerns: impl Fn(&Board, usize) -> bool) {
        loop {
            let moves = self.open_moves();
            let open: Vec<bool> =
                self.board.pieces().map(|piece| concerns(&self.board, piece)).collect();
            let works = |tactic| match tactic {
                Tactic::Loops { .. } => false,
                Tactic::Merges { seams, total, margin } => {
                    self.merge(&moves, seams, total, margin, |(a, b)| open[a / 4] || open[b / 4])
                }
            };
            if !TACTICS.into_iter().any(works) {
                return;
            }
        }
    }

    pub(super) fn grow(&mut self) {
        loop {
            let moves = self.open_moves();
            let works = |tactic| match tactic {
                Tactic::Loops { breadth, total, margin } => {
                    self.close_loops(breadth, total, margin)
                }
                Tactic::Merges { seams, total, margin } => {
                    self.merge(&moves, seams, total, margin, |_| true)
                }
            };
            if !TACTICS.into_iter().any(works) {
                return;
            }
        }
    }
}
