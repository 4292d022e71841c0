//! Undoes joins that may be chance. A fit is measured against a side's other mates, so every side
//! has a best one, even if its true mate is not on the table. The fewer sides have a plain mate,
//! the more a seam must show.

use std::collections::BTreeMap;

use super::assembler::{Assembler, SEAM_BONUS, TRUSTED_LOOP};
use super::board::Board;
use crate::piece::SideKind;
use crate::seam::{Seam, colourfulness, next_side};

/// In nats. Of 300 pieces from a box of a thousand, about one chance seam fits better.
const PLAIN_FIT: f32 = 5.0;
/// Nats that a join must gain, after its seams have paid for the mates that are absent.
const LEAST_GAIN: f32 = 2.7;
/// Where this share of the sides has a plain mate, the search's own margins are enough.
const DENSE: f32 = 0.6;
/// Where no more than this share has one, the pieces are scattered, and most good fits are chance.
const SCATTERED: f32 = 0.3;
/// Among scattered pieces a seam loses this share of the fit of its best rival, and of the
/// difference between its shape and its colour: a die that repeats gives several mates, by shape
/// alone.
const RIVALRY: f32 = 0.5;
const DISCORD: f32 = 0.5;
/// And a loop needs so many nats more, since a die that repeats closes loops too.
const LOOP_CAUTION: f32 = 10.0;
/// A group whose border is closed is no chance if it fills this share of it.
const WELL_FILLED: f32 = 0.75;

impl Assembler<'_> {
    /// Keeps the seams of the `earlier` board, which the person has seen.
    pub fn undo_chance_joins(&mut self, earlier: &Board) {
        let share = self.share_with_plain_mates();
        if share >= DENSE {
            return;
        }
        // The prior odds against any one seam, in nats.
        let toll = -share.ln();
        let caution = ((DENSE - share) / (DENSE - SCATTERED)).min(1.0);
        let mut holds = self.in_good_loops(TRUSTED_LOOP + caution * LOOP_CAUTION + 4.0 * toll);
        let seams: Vec<Seam> = self.board.seams().collect();
        for &(a, b) in &seams {
            if earlier.mate(a) == Some(b) || self.fills_its_border(self.board.spot(a / 4).group) {
                (holds[a], holds[b]) = (true, true);
            }
        }
        self.split_where(|side| !holds[side]);
        let colourfulness = colourfulness(self.scores.sides);
        let worth =
            |(a, b): Seam| self.fit(a, b) - toll - caution * self.doubt((a, b), colourfulness);
        let worths: Vec<(Seam, f32)> = seams.into_iter().map(|seam| (seam, worth(seam))).collect();
        while self.join_again(&worths) {}
    }

    /// Whether so few sides have a mate on the table that most trusted seams may be chance.
    pub fn is_scattered(&self) -> bool {
        self.share_with_plain_mates() <= SCATTERED
    }

    /// Joins the groups between which the seams' `worths` add up to enough. Returns whether there
    /// were any.
    fn join_again(&mut self, worths: &[(Seam, f32)]) -> bool {
        let mut gains: BTreeMap<(usize, usize), (Seam, f32)> = BTreeMap::new();
        for &((a, b), worth) in worths {
            let [here, there] = [a, b].map(|side| self.board.spot(side / 4).group);
            let pair = gains.entry((here.min(there), here.max(there)));
            pair.or_insert(((a, b), -SEAM_BONUS)).1 += worth + SEAM_BONUS;
        }
        let good = gains.into_values().filter(|&(_, gain)| gain >= LEAST_GAIN);
        good.filter(|&(seam, _)| self.make(seam)).count() > 0
    }

    /// In nats: what a seam's fit overstates among scattered pieces.
    fn doubt(&self, (a, b): Seam, colourfulness: f32) -> f32 {
        let rival = |side: usize, mate: usize| {
            let mut others = self.scores.mates(side).filter(|&(other, _)| other != mate);
            others.next().map_or(0.0, |(_, fit)| fit)
        };
        let [shape, colour] = self.scores.parts(a, b);
        RIVALRY * rival(a, b).max(rival(b, a)) + DISCORD * colourfulness * (shape - colour).abs()
    }

    /// Of the sides that need a mate, those in a seam that fits plainly or has a trusted loop at
    /// each end. It is never 0.
    fn share_with_plain_mates(&self) -> f32 {
        let (sides, in_loop) = (self.scores.sides, self.in_good_loops(TRUSTED_LOOP));
        let is_plain = |side: usize| {
            let is_meshed = [0, 1, 3].iter().all(|&steps| in_loop[next_side(side, steps)]);
            self.board.mate(side).is_some_and(|mate| is_meshed || self.fit(side, mate) >= PLAIN_FIT)
        };
        let locks = (self.constraints.wanted())
            .flat_map(|piece| 4 * piece..4 * piece + 4)
            .filter(|&side| sides[side].kind != SideKind::Flat && !sides[side].hidden);
        let (plain, all) =
            locks.fold((1, 1), |(plain, all), side| (plain + u32::from(is_plain(side)), all + 1));
        plain as f32 / all as f32
    }

    fn fills_its_border(&self, group: usize) -> bool {
        let frame = self.frame(group);
        let (rows, cols) = frame.rows_and_cols();
        self.sure_borders(group) == [true; 4]
            && self.board.size(group) as f32 >= WELL_FILLED * (rows * cols) as f32
    }
}
