//! Four pieces around a point. One good seam is often chance; four that close a loop almost never
//! are.

use super::assembler::Assembler;
use crate::seam::{Seam, next_side};

/// A seam this poor is in no loop worth trusting.
const POOR_FIT: f32 = -4.0;

/// Each seam leads from a side of one piece to the next piece, whose following side starts the next
/// seam.
struct Loop {
    seams: [Seam; 4],
    total: f32,
}

impl Assembler<'_> {
    /// Makes the loops, among each side's best `breadth` free mates, that beat every rival for
    /// their four corners by `margin`. Returns whether there were any.
    pub(super) fn close_loops(&mut self, breadth: usize, least_total: f32, margin: f32) -> bool {
        let mut loops = self.open_loops(breadth);
        loops.sort_by(|a, b| b.total.total_cmp(&a.total));
        // A corner is named by the side that starts there.
        let claims =
            loops.iter().flat_map(|found| found.seams.map(|(corner, _)| (corner, found.total)));
        let rivals = self.runners_up(claims);
        let is_clear = |found: &Loop| {
            found.seams.iter().all(|&(corner, _)| found.total >= rivals[corner] + margin)
        };
        let mut made = false;
        for found in loops.iter().filter(|found| found.total >= least_total && is_clear(found)) {
            if found.seams.iter().all(|&seam| self.may_make(seam, POOR_FIT)) {
                for seam in found.seams {
                    made |= self.may_make(seam, POOR_FIT) && self.make(seam);
                }
            }
        }
        made
    }

    /// The loops that are not yet on the board and agree with the seams that are.
    fn open_loops(&self, breadth: usize) -> Vec<Loop> {
        let mates = self.board.mates();
        let options = |side: usize| match mates[side] {
            Some(mate) => vec![(mate, self.scores.fit(side, mate))],
            None => self
                .free_mates(side, &mates)
                .filter(|&(_, fit)| fit > POOR_FIT)
                .take(breadth)
                .collect(),
        };
        let options: Vec<Vec<(usize, f32)>> = (0..mates.len()).map(options).collect();
        let onwards = |from: usize| {
            options[from].iter().map(move |&(to, fit)| ((from, to), fit, next_side(to, 1)))
        };
        let mut loops = Vec::new();
        for start in 0..mates.len() {
            // Each loop is found once, from its lowest piece.
            let later = |&(_, _, next): &(Seam, f32, usize)| next / 4 > start / 4;
            for (first, fit_1, next) in onwards(start).filter(later) {
                for (second, fit_2, next) in onwards(next).filter(later) {
                    for (third, fit_3, next) in
                        onwards(next).filter(later).filter(|way| way.2 / 4 != first.1 / 4)
                    {
                        for (fourth, fit_4, _) in onwards(next).filter(|way| way.2 == start) {
                            let seams = [first, second, third, fourth];
                            if seams.iter().any(|&(side, _)| mates[side].is_none()) {
                                loops.push(Loop { seams, total: fit_1 + fit_2 + fit_3 + fit_4 });
                            }
                        }
                    }
                }
            }
        }
        loops
    }

    /// For each side, whether its seam is in a loop on the board that scores `least_total` and has
    /// no poor seam.
    pub fn in_good_loops(&self, least_total: f32) -> Vec<bool> {
        let mut good = vec![false; self.scores.sides.len()];
        for start in (0..good.len()).filter(|&side| self.board.direction_of(side) == 1) {
            let seam_from = |side: usize| Some((side, self.board.mate(side)?));
            let seams: Vec<Seam> =
                std::iter::successors(seam_from(start), |&(_, to)| seam_from(next_side(to, 1)))
                    .take(4)
                    .collect();
            let fits = || seams.iter().map(|&(a, b)| self.fit(a, b));
            if seams.len() == 4
                && fits().all(|fit| fit > POOR_FIT)
                && fits().sum::<f32>() >= least_total
            {
                seams.iter().for_each(|&(a, b)| (good[a], good[b]) = (true, true));
            }
        }
        good
    }
}
