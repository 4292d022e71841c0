//! Joins groups, a single piece being the smallest, where one way to do it is clearly the best.

use rustc_hash::FxHashSet;

use super::assembler::{Assembler, SEAM_BONUS};
use super::board::Move;
use crate::seam::{Seam, WORST_FIT};

/// Free mates tried for each open side.
const BREADTH: usize = 5;
/// A move worth making has at least one seam this good.
const LEAST_FIT: f32 = -2.5;
/// Nats that a move may have lost since it was judged, and still be made.
const MOST_LOSS: f32 = 2.0;

/// What a move would bring.
pub(super) struct Gain {
    pub total: f32,
    seams: Vec<Seam>,
}

impl Assembler<'_> {
    /// `None` if two pieces would share a place.
    pub(super) fn gain(&self, step: Move) -> Option<Gain> {
        if self.board.collides(step) {
            return None;
        }
        let seams_of = |piece| self.board.seams_on(piece, step.applied_to(self.board.spot(piece)));
        let seams: Vec<Seam> = self.board.members(step.from).flat_map(seams_of).collect();
        let objections = self.frame(step.into).objections(&self.frame(step.from), step);
        let fits: f32 = seams.iter().map(|&(a, b)| self.fit(a, b) + SEAM_BONUS).sum();
        Some(Gain { total: fits - SEAM_BONUS + WORST_FIT * objections as f32, seams })
    }

    /// Whether the seam is there already, or making it would gain more than `least_total`.
    pub(super) fn may_make(&self, (a, b): Seam, least_total: f32) -> bool {
        self.board.mate(a) == Some(b)
            || self
                .board
                .move_for((a, b))
                .and_then(|step| self.gain(step))
                .is_some_and(|gain| gain.total > least_total)
    }

    /// Joins the groups of a seam's two sides, unless they collide.
    pub(super) fn make(&mut self, seam: Seam) -> bool {
        let step = self.board.move_for(seam).filter(|&step| !self.board.collides(step));
        step.map(|step| self.edit().apply(step)).is_some()
    }

    /// The shortlisted mates of an open side that are open too, and in another group. `mates` is
    /// the board's.
    pub(super) fn free_mates(
        &self,
        side: usize,
        mates: &[Option<usize>],
    ) -> impl Iterator<Item = (usize, f32)> {
        let group = self.board.spot(side / 4).group;
        self.scores.mates(side).filter(move |&(mate, _)| {
            mates[mate].is_none() && self.board.spot(mate / 4).group != group
        })
    }

    /// Makes the moves with `least_seams` and `least_total` that beat every rival for their sides
    /// by `margin`, if one of their seams is wanted. Returns whether there were any.
    pub(super) fn merge(
        &mut self,
        gains: &[Gain],
        least_seams: usize,
        least_total: f32,
        margin: f32,
        is_wanted: impl Fn(Seam) -> bool,
    ) -> bool {
        let claims = gains.iter().flat_map(|gain| {
            gain.seams.iter().flat_map(|&(a, b)| [(a, gain.total), (b, gain.total)])
        });
        let rivals = self.runners_up(claims);
        let is_clear = |gain: &Gain| {
            gain.seams.iter().all(|&(a, b)| gain.total >= rivals[a].max(rivals[b]) + margin)
        };
        let mut made = false;
        for gain in gains.iter().filter(|gain| {
            gain.seams.len() >= least_seams
                && gain.seams.iter().copied().any(&is_wanted)
                && gain.total >= least_total
                && is_clear(gain)
        }) {
            // Earlier moves of this pass may have added seams, or taken the place.
            let now = self.board.move_for(gain.seams[0]).and_then(|step| self.gain(step));
            made |= now.is_some_and(|now| now.total >= least_total.max(gain.total - MOST_LOSS))
                && self.make(gain.seams[0]);
        }
        made
    }

    /// Best first.
    pub(super) fn open_moves(&self) -> Vec<Gain> {
        let mates = self.board.mates();
        let mut moves: FxHashSet<Move> = FxHashSet::default();
        for side in (0..mates.len()).filter(|&side| mates[side].is_none()) {
            let ways =
                self.free_mates(side, &mates).take(BREADTH).filter(|&(_, fit)| fit > LEAST_FIT);
            moves.extend(ways.filter_map(|(mate, _)| self.board.move_for((side, mate))));
        }
        let mut gains: Vec<Gain> = moves.into_iter().filter_map(|step| self.gain(step)).collect();
        gains.sort_by(|a, b| b.total.total_cmp(&a.total).then(a.seams[0].cmp(&b.seams[0])));
        gains
    }
}
