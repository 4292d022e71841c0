//! What one house, cage, dot or line asks of its cells.
//!
//! Every rule is put as clues. A clue answers two questions: whether some digits break it, which
//! is all that the oracle and `check` ask, and which candidates it leaves, which the engine and the
//! coach ask.

use std::sync::Arc;

use crate::digits::set_bits;
use crate::{Digits, Shape};

/// Candidates, with bit 0 for digit 1.
pub(crate) type Mask = u32;

pub(crate) fn lowest(mask: Mask) -> i32 {
    mask.trailing_zeros() as i32 + 1
}

pub(crate) fn highest(mask: Mask) -> i32 {
    (Mask::BITS - mask.leading_zeros()) as i32
}

/// The digits from `low` to `high`, which may be any numbers.
pub(crate) fn between(low: i32, high: i32) -> Mask {
    let up_to = |digit: i32| (1 << digit.clamp(0, 31)) - 1_u32;
    up_to(high) & !up_to(low - 1)
}

#[derive(Clone)]
pub(crate) struct Clue {
    /// Their numbers in the frame.
    pub cells: Vec<usize>,
    pub demand: Demand,
}

#[derive(Clone)]
pub(crate) enum Demand {
    /// The cells hold each digit once.
    House(HouseKind),
    /// No digit repeats.
    Distinct,
    /// No digit repeats, and they add up to this.
    Cage(i32),
    /// The one cell holds one of these.
    Only(Mask),
    /// The two cells differ.
    Apart,
    /// Each cell goes together with the next.
    Steps(Arc<Relation>),
    /// The digits, each times its weight, add up to 0.
    Balance(Vec<i32>),
    /// Anything else.
    Custom(Arc<dyn Custom>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum HouseKind {
    Row,
    Column,
    /// A box, or a region in its place.
    Box,
    /// A diagonal or a window.
    Extra,
}

/// The logic of a rule that the other demands cannot express.
pub(crate) trait Custom: Send + Sync {
    /// As [`Demand::allows`].
    fn allows(&self, digits: &[u8]) -> bool;

    /// As [`Demand::narrow`].
    fn narrow(&self, masks: &mut [Mask]);
}

/// Which digits of two cells go together.
pub(crate) struct Relation {
    /// For each digit of the first cell, those of the second; then the other way round.
    partners: [[Mask; Shape::MAX_SIZE]; 2],
}

impl Relation {
    pub fn new(size: usize, holds: impl Fn(i32, i32) -> bool) -> Arc<Self> {
        let mut partners = [[0; Shape::MAX_SIZE]; 2];
        for (a, b) in (0..size).flat_map(|a| (0..size).map(move |b| (a, b))) {
            if holds(a as i32 + 1, b as i32 + 1) {
                partners[0][a] |= 1 << b;
                partners[1][b] |= 1 << a;
            }
        }
        Arc::new(Self { partners })
    }

    /// The digits that go with any of those that the first (0) or second (1) cell may hold.
    pub fn partners(&self, side: usize, mask: Mask) -> Mask {
        set_bits(mask).fold(0, |all, digit| all | self.partners[side][digit])
    }
}

impl Demand {
    /// Whether no two of the cells can hold the same digit, by this clue's own words.
    pub fn forbids_repeats(&self) -> bool {
        matches!(self, Self::House(_) | Self::Distinct | Self::Cage(_) | Self::Apart)
    }

    /// Whether these digits of the cells, 0 for a blank, break nothing yet. With no blank among
    /// them the answer is exact.
    pub fn allows(&self, digits: &[u8]) -> bool {
        let filled = || digits.iter().copied().filter(|&digit| digit != 0);
        let is_full = !digits.contains(&0);
        let is_distinct = || filled().collect::<Digits>().len() == filled().count();
        let mask = |index: usize| Digits::only(digits[index]).bits();
        match self {
            Self::House(_) | Self::Distinct | Self::Apart => is_distinct(),
            Self::Cage(sum) => {
                let so_far: i32 = filled().map(i32::from).sum();
                is_distinct() && if is_full { so_far == *sum } else { so_far < *sum }
            }
            Self::Only(allowed) => mask(0) & !allowed == 0,
            Self::Steps(relation) => (1..digits.len()).all(|next| {
                let (from, to) = (mask(next - 1), mask(next));
                from == 0 || to == 0 || relation.partners(0, from) & to != 0
            }),
            Self::Balance(weights) => {
                let terms = weights.iter().zip(digits);
                !is_full
                    || terms.map(|(weight, &digit)| weight * i32::from(digit)).sum::<i32>() == 0
            }
            Self::Custom(custom) => custom.allows(digits),
        }
    }

    /// Strikes candidates that cannot be right, apart from repeats, which are the caller's to
    /// handle. None of `masks` is empty before. If each has one digit, it empties one exactly when
    /// they break the clue.
    pub fn narrow(&self, masks: &mut [Mask]) {
        match self {
            Self::House(_) | Self::Distinct | Self::Apart => {}
            Self::Cage(sum) => narrow_by_bounds(masks, |_| 1, *sum),
            Self::Only(allowed) => masks[0] &= allowed,
            Self::Steps(relation) => {
                (1..masks.len()).for_each(|i| masks[i] &= relation.partners(0, masks[i - 1]));
                (1..masks.len()).rev().for_each(|i| masks[i - 1] &= relation.partners(1, masks[i]));
            }
            Self::Balance(weights) => narrow_by_bounds(masks, |index| weights[index], 0),
            Self::Custom(custom) => custom.narrow(masks),
        }
    }
}

/// Strikes the digits with which a weighted sum overshoots or falls short of `total`, whatever the
/// other cells hold. No weight is 0.
pub(crate) fn narrow_by_bounds(masks: &mut [Mask], weight: impl Fn(usize) -> i32, total: i32) {
    // How far the sum can be below and above the total.
    let (mut below, mut above) = (total, -total);
    for (index, &mask) in masks.iter().enumerate() {
        let ends = [weight(index) * lowest(mask), weight(index) * highest(mask)];
        below -= ends[0].min(ends[1]);
        above += ends[0].max(ends[1]);
    }
    if below < 0 || above < 0 {
        return masks.fill(0);
    }
    for (index, mask) in masks.iter_mut().enumerate() {
        let weight = weight(index);
        let (rise, fall) = if weight > 0 { (below, above) } else { (above, below) };
        *mask &= between(highest(*mask) - fall / weight.abs(), lowest(*mask) + rise / weight.abs());
    }
}
