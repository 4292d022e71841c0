//! The search for hard Killers up to 9x9: sixteen branches at a time, one to a vector lane.
//!
//! A sweep applies every constraint to all sixteen, whether or not its cells have changed. That is
//! several times the work of looking only at what is due, but it is shared by the lanes and has
//! hardly a branch to mispredict. It also affords what the plain search leaves out: each cage and
//! house tell each other which digits their shared cells must hold.

mod plan;
mod sweep;

use fearless_simd::prelude::*;
use fearless_simd::{Level, mask16x16, u16x16};
pub(super) use plan::Plan;
use plan::Slot;
use sweep::{LANES, Positions, is_settled};

use super::blame::Blame;
use crate::digits::set_bits;
use crate::levels::with_shuffles;
use crate::variant::clue::{Mask, lowest};
use crate::variant::tally::Tally;

const ALL_LANES: u32 = (1 << LANES) - 1;

/// Searches these candidates until it has failed `patience` times. Tells whether that was the end.
/// `None` if this processor cannot.
pub(super) fn search(
    level: Level,
    plan: &Plan,
    start: &[Mask],
    blame: &mut Blame,
    tally: &mut Tally,
    patience: u64,
) -> Option<bool> {
    let mut untried = start.to_vec();
    untried.resize(plan.slot_count(), 0);
    let (guessed, last) = (vec![None], [None; LANES]);
    let mut search = Search { plan, blame, tally, patience, untried, guessed, last, live: 0 };
    with_shuffles!(level, simd => search.run(simd))
}

struct Search<'a> {
    plan: &'a Plan,
    blame: &'a mut Blame,
    tally: &'a mut Tally,
    patience: u64,
    /// The positions still to try, end to end, and the cell in which each was split off.
    untried: Vec<Mask>,
    guessed: Vec<Option<usize>>,
    /// The cell of each lane's last guess.
    last: [Option<usize>; LANES],
    /// A bit for each lane that has a position.
    live: u32,
}

impl Search<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) -> bool {
        let (cells, slots) = (self.plan.cell_count, self.plan.slot_count());
        let mut positions = Positions::new(simd, self.plan.all);
        // For each lane, its settled cells after the last sweep, or 0 before its first.
        let mut settled_before = u16x16::splat(simd, 0);
        loop {
            for lane in set_bits(ALL_LANES & !self.live) {
                let Some(guessed) = self.guessed.pop() else { break };
                let start = self.untried.len() - slots;
                for (slot, &mask) in positions.slots.iter_mut().zip(&self.untried[start..]) {
                    slot[lane % LANES] = mask as u16;
                }
                self.untried.truncate(start);
                (self.last[lane], settled_before[lane % LANES]) = (guessed, 0);
                self.live |= 1 << lane;
            }
            if self.live == 0 {
                return true;
            }
            if self.patience == 0 && !self.tally.is_well_under_way() {
                return false;
            }
            self.sweep(simd, &mut positions);
            let (mut settled, mut least) = (u16x16::splat(simd, 0), u16x16::splat(simd, 1));
            for &mask in &positions.slots[..cells] {
                (settled, least) = (settled - is_settled(mask), least.min(mask));
            }
            self.fail(least.simd_eq(0), &[]);
            // A sweep that settles no cell may still have struck some candidates, but guessing at
            // once was quicker than waiting for the last of them. A full grid has by then been
            // through a whole sweep.
            let stuck = settled.simd_le(settled_before).to_bitmask() as u32;
            settled_before = settled;
            for lane in set_bits(stuck & self.live) {
                let start = self.untried.len();
                let position = positions.slots[..slots].iter();
                self.untried.extend(position.map(|slot| Mask::from(slot[lane % LANES])));
                let masks = &mut self.untried[start..start + cells];
                if let Some(guess) = self.blame.choose(masks) {
                    masks[guess.cell] &= !guess.digit;
                    positions.slots[guess.cell][lane % LANES] = guess.digit as u16;
                    self.last[lane] = Some(guess.cell);
                    self.guessed.push(Some(guess.cell));
                } else {
                    self.tally.record(|| masks.iter().map(|&mask| lowest(mask) as u8).collect());
                    self.untried.truncate(start);
                    self.live ^= 1 << lane;
                }
                if self.tally.should_stop() {
                    return true;
                }
            }
        }
    }

    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, positions: &mut Positions<S>) {
        let plan = self.plan;
        for group in &plan.groups {
            self.fail(positions.group(group), &group.cells);
        }
        for overlap in &plan.overlaps {
            positions.overlap(overlap, u16x16::splat(simd, plan.all));
        }
        let live = mask16x16::from_bitmask(simd, self.live.into());
        for cage in &plan.cages {
            self.fail(positions.cage(cage, live), &cage.cells);
        }
        for pair in &plan.pairs {
            self.fail(positions.pair(pair), &pair.cells);
        }
        for sum in &plan.sums {
            self.fail(positions.sum(sum, live), &sum.cells);
        }
    }

    #[inline(always)]
    fn fail<S: Simd>(&mut self, lanes: mask16x16<S>, cells: &[Slot]) {
        let failed = lanes.to_bitmask() as u32 & self.live;
        if failed != 0 {
            self.drop_lanes(failed, cells);
        }
    }

    #[inline(never)]
    fn drop_lanes(&mut self, failed: u32, cells: &[Slot]) {
        self.live ^= failed;
        for lane in set_bits(failed) {
            self.blame.lay_on(cells);
            self.blame.lay_on(self.last[lane].as_slice());
            self.blame.fade();
            self.patience = self.patience.saturating_sub(1);
        }
    }
}
