//! Sixteen positions side by side, one to a lane, and what each constraint strikes in all of them.
//!
//! A slot is a whole vector, so no step branches on a position's candidates. Each step gives the
//! lanes in which its constraint cannot be kept.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, mask16x16, u8x16, u8x32, u16x16};

use super::plan::{Cage, Group, MOST_DIGITS, Overlap, Pair, SLOTS, Slot, Sum};

pub(super) const LANES: usize = 16;

type Masks<S> = u16x16<S>;
type Numbers<S> = i16x16<S>;

pub(super) struct Positions<S: Simd> {
    simd: S,
    all: Masks<S>,
    zero: Masks<S>,
    pub slots: [Masks<S>; SLOTS],
    /// Room for the steps to work in.
    placed: [Masks<S>; MOST_DIGITS],
    kept: [Masks<S>; MOST_DIGITS],
    spans: Vec<Span<S>>,
    ends: [[Numbers<S>; 2]; SLOTS],
}

/// A group's digits differ, so its cells cannot all take their lowest, or all their highest. This
/// is how far that moves the group's sum, and the inner ends of the digits that they then take.
#[derive(Clone, Copy)]
struct Span<S: Simd> {
    pushed_up: Numbers<S>,
    pushed_down: Numbers<S>,
    top_of_low: Numbers<S>,
    bottom_of_high: Numbers<S>,
}

impl<S: Simd> Positions<S> {
    #[inline(always)]
    pub fn new(simd: S, all: u16) -> Self {
        let (all, zero) = (Masks::splat(simd, all), Masks::splat(simd, 0));
        let (placed, kept) = ([zero; MOST_DIGITS], [zero; MOST_DIGITS]);
        let ends = [[zero.bitcast(); 2]; SLOTS];
        Self { simd, all, zero, slots: [zero; SLOTS], placed, kept, spans: Vec::new(), ends }
    }

    #[inline(always)]
    fn at(&self, slot: Slot) -> Masks<S> {
        self.slots[usize::from(slot)]
    }

    #[inline(always)]
    fn keep(&mut self, slot: Slot, digits: Masks<S>) {
        self.slots[usize::from(slot)] &= digits;
    }

    #[inline(always)]
    fn union(&self, cells: &[Slot]) -> Masks<S> {
        let mut union = self.zero;
        for &cell in cells {
            union |= self.at(cell);
        }
        union
    }

    /// Naked singles and, in a house, hidden ones.
    #[inline(always)]
    pub fn group(&mut self, group: &Group) -> mask16x16<S> {
        let mut census = Census::new(self.zero);
        for &cell in &group.cells {
            census.add(self.at(cell));
        }
        let (hidden, missing) = if group.is_house {
            (!census.twice, census.once ^ self.all)
        } else {
            (self.zero, self.zero)
        };
        let mut least = self.all;
        for &cell in &group.cells {
            let mask = &mut self.slots[usize::from(cell)];
            *mask = after_singles(*mask, hidden, census.singles);
            least = least.min(*mask);
        }
        least.simd_eq(0) | !(census.repeats | missing).simd_eq(0)
    }

    /// A digit that one side must hold, and has only in the shared cells, leaves the other side.
    /// Gives those that the house has only there.
    #[inline(always)]
    pub fn overlap(&mut self, overlap: &Overlap, held: Masks<S>) -> Masks<S> {
        let (own, other) = (self.union(&overlap.own), self.union(&overlap.other));
        for &cell in &overlap.own {
            self.keep(cell, other);
        }
        for &cell in &overlap.other {
            self.keep(cell, own | !held);
        }
        self.all & !other
    }

    /// Keeps the candidates that some set can use, after one round of singles within the set.
    #[inline(always)]
    pub fn cage(&mut self, cage: &Cage, live: mask16x16<S>) -> mask16x16<S> {
        let mut required = self.at(cage.slot);
        let (mut open, count) = ([self.zero; MOST_DIGITS], cage.cells.len().min(MOST_DIGITS));
        let mut census = Census::new(self.zero);
        for (index, &cell) in cage.cells[..count].iter().enumerate() {
            open[index] = self.at(cell);
            census.add(open[index]);
            self.kept[index] = self.zero;
        }
        required |= census.singles;
        let (mut held, mut any_fits) = (!self.zero, self.zero);
        for &set in &cage.sets {
            let set = Masks::splat(self.simd, set);
            let mut fits = ((set & !census.once) | (required & !set)).simd_eq(0) & live;
            if fits.all_false() {
                continue;
            }
            let (mut within, mut least, mut placed) = (Census::new(self.zero), self.all, self.zero);
            for &mask in &open[..count] {
                within.add(mask & set);
            }
            for (index, &mask) in open[..count].iter().enumerate() {
                let left = after_singles(mask & set, !within.twice, within.singles);
                (self.placed[index], least, placed) = (left, least.min(left), placed | left);
            }
            fits &= (within.repeats | (placed ^ set)).simd_eq(0) & !least.simd_eq(0);
            let fits = ones(fits);
            held &= set | !fits;
            any_fits |= fits;
            for index in 0..count {
                self.kept[index] |= self.placed[index] & fits;
            }
        }
        for (index, &cell) in cage.cells[..count].iter().enumerate() {
            self.slots[usize::from(cell)] = self.kept[index];
        }
        for overlap in &cage.overlaps {
            held |= self.overlap(overlap, held);
        }
        self.slots[usize::from(cage.slot)] = held;
        any_fits.simd_eq(0)
    }

    #[inline(always)]
    pub fn pair(&mut self, pair: &Pair) -> mask16x16<S> {
        let [first, second] = pair.cells;
        let (a, b, mut kept_a, mut kept_b) =
            (self.at(first), self.at(second), self.zero, self.zero);
        for (digit, &partners) in pair.partners.iter().enumerate() {
            let (own, partners) = (a & (1 << digit), b & partners);
            kept_a |= own & !ones(partners.simd_eq(0));
            kept_b |= partners & !ones(own.simd_eq(0));
        }
        self.keep(first, kept_a);
        self.keep(second, kept_b);
        kept_a.simd_eq(0)
    }

    /// Strikes the digits with which the sum overshoots or falls short, whatever the others are.
    #[inline(always)]
    pub fn sum(&mut self, sum: &Sum, live: mask16x16<S>) -> mask16x16<S> {
        let none = Numbers::splat(self.simd, 0);
        // How far the sum can be below and above the total.
        let (mut below, mut above) = (none + sum.total, none - sum.total);
        let mut rest = &sum.cells[..];
        self.spans.clear();
        for &(len, is_added) in &sum.groups {
            let cells;
            (cells, rest) = rest.split_at(len);
            let offered = self.union(cells);
            let (mut free_low, mut free_high) = (offered, offered);
            let (mut least, mut most, mut lows, mut highs) = (none, none, none, none);
            let (mut top_of_low, mut bottom_of_high) = (none, none + MOST_DIGITS as i16);
            for &cell in cells {
                let mask = self.at(cell);
                let (low, smeared) = (lowest(mask), smear(mask));
                let ends = [self.number(low), self.number(smeared ^ (smeared >> 1))];
                self.ends[usize::from(cell)] = ends;
                (lows, highs) = (lows + ends[0], highs + ends[1]);
                let [up, down] = if len == 1 {
                    ends
                } else {
                    let up = lowest(free_low & (self.zero - low));
                    let down = smear(free_high & smeared);
                    let down = down ^ (down >> 1);
                    (free_low, free_high) = (free_low ^ up, free_high ^ down);
                    [self.number(up), self.number(down)]
                };
                (least, most) = (least + up, most + down);
                (top_of_low, bottom_of_high) = (top_of_low.max(up), bottom_of_high.min(down));
            }
            (below, above) = if is_added {
                (below - least, above + most)
            } else {
                (below + most, above - least)
            };
            let (pushed_up, pushed_down) = (least - lows, highs - most);
            self.spans.push(Span { pushed_up, pushed_down, top_of_low, bottom_of_high });
        }
        let slack = below.min(above);
        if (slack.simd_lt(MOST_DIGITS as i16 - 1) & live).any_true() {
            rest = &sum.cells;
            for (index, &(len, is_added)) in sum.groups.iter().enumerate() {
                let (cells, span);
                ((cells, rest), span) = (rest.split_at(len), self.spans[index]);
                let (rise, fall) = if is_added { (below, above) } else { (above, below) };
                for &cell in cells {
                    let [low, high] = self.ends[usize::from(cell)];
                    let top = (low + span.pushed_up).min(span.top_of_low) + rise;
                    let bottom = (high - span.pushed_down).max(span.bottom_of_high) - fall;
                    self.keep(cell, self.up_to(top) & !self.up_to(bottom - 1));
                }
            }
        }
        slack.simd_lt(0)
    }

    #[inline(always)]
    fn look_up(&self, table: [u8; 16], indices: u8x32<S>) -> u8x32<S> {
        u8x32::block_splat(u8x16::simd_from(self.simd, table)).swizzle_dyn_within_blocks(indices)
    }

    /// The digit of a mask that has one, or 0 for none.
    #[inline(always)]
    fn number(&self, single: Masks<S>) -> Numbers<S> {
        /// No run of four of its bits repeats or is 0, so the top four tell how far it was shifted.
        const SEQUENCE: u16 = 0b0001_0011_0101_1110;
        const DIGITS: [u8; 16] = {
            let (mut digits, mut shift) = ([0; 16], 0);
            while shift < MOST_DIGITS {
                digits[(SEQUENCE << shift >> 12) as usize] = shift as u8 + 1;
                shift += 1;
            }
            digits
        };
        self.look_up(DIGITS, ((single * SEQUENCE) >> 12).bitcast()).bitcast()
    }

    /// The digits up to `top`, which may be any number.
    #[inline(always)]
    fn up_to(&self, top: Numbers<S>) -> Masks<S> {
        const ONES: [u8; 16] = [0, 1, 3, 7, 15, 31, 63, 127, 255, 255, 0, 0, 0, 0, 0, 0];
        // The low byte has `top` ones, and the high byte eight fewer.
        let twice: u8x32<S> = (top.max(0).min(MOST_DIGITS as i16) * 0x0101).bitcast();
        let eight_fewer: u8x32<S> = Masks::splat(self.simd, 0x0800).bitcast();
        self.look_up(ONES, twice.saturating_sub(eight_fewer)).bitcast()
    }
}

/// The digits that some cells offer once and twice, and that they have as singles once and twice.
struct Census<S: Simd> {
    once: Masks<S>,
    twice: Masks<S>,
    singles: Masks<S>,
    repeats: Masks<S>,
}

impl<S: Simd> Census<S> {
    #[inline(always)]
    fn new(zero: Masks<S>) -> Self {
        Self { once: zero, twice: zero, singles: zero, repeats: zero }
    }

    #[inline(always)]
    fn add(&mut self, mask: Masks<S>) {
        let single = mask & is_settled(mask);
        self.twice |= self.once & mask;
        self.once |= mask;
        self.repeats |= self.singles & single;
        self.singles |= single;
    }
}

/// A cell's candidates, when `hidden` have no other place and `singles` are taken.
#[inline(always)]
fn after_singles<S: Simd>(mask: Masks<S>, hidden: Masks<S>, singles: Masks<S>) -> Masks<S> {
    let (own, plain) = (mask & hidden, mask & (is_settled(mask) | !singles));
    // Of two hidden digits one is lost, and then missed.
    lowest(own) | (plain & ones(own.simd_eq(0)))
}

#[inline(always)]
fn ones<S: Simd>(lanes: mask16x16<S>) -> Masks<S> {
    lanes.to_vector().bitcast()
}

/// All ones in the lanes with at most one digit.
#[inline(always)]
pub(super) fn is_settled<S: Simd>(mask: Masks<S>) -> Masks<S> {
    ones((mask & (mask - 1)).simd_eq(0))
}

#[inline(always)]
fn lowest<S: Simd>(mask: Masks<S>) -> Masks<S> {
    mask & !(mask - 1)
}

/// Every digit up to the highest.
#[inline(always)]
fn smear<S: Simd>(mut mask: Masks<S>) -> Masks<S> {
    mask |= mask >> 1;
    mask |= mask >> 2;
    mask |= mask >> 4;
    mask | (mask >> 8)
}
