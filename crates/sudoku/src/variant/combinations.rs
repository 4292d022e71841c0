//! The sets of different digits that have a sum, and which of them some cells can still hold.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::clue::Mask;
use crate::Shape;
use crate::digits::set_bits;

/// A cage with more sets than this is narrowed by its bounds alone. In a 9x9 grid none has over 12.
pub(crate) const MOST_SETS: usize = 64;

/// One more than the sum of the digits 1 to 9.
const SUMS_OF_NINE: usize = 46;

pub(crate) fn sum_of(set: Mask) -> i32 {
    set_bits(set).map(|bit| bit as i32 + 1).sum()
}

/// The sets of `cells` digits up to `size` that add up to `sum`, unless there are too many.
pub(crate) fn sets(size: usize, cells: usize, sum: i32) -> Option<Cow<'static, [Mask]>> {
    static OF_NINE: LazyLock<Vec<Vec<Mask>>> = LazyLock::new(|| {
        let mut lists = vec![Vec::new(); 10 * SUMS_OF_NINE];
        for set in 0..1 << 9 as Mask {
            lists[Mask::count_ones(set) as usize * SUMS_OF_NINE + sum_of(set) as usize].push(set);
        }
        lists
    });
    if size <= 9 && (0..SUMS_OF_NINE as i32).contains(&sum) {
        let list = &OF_NINE[cells * SUMS_OF_NINE + sum as usize];
        return Some(list[..list.partition_point(|set| set >> size == 0)].into());
    }
    let mut list = Vec::new();
    extend(0, size as i32, cells as i32, sum, &mut list);
    (list.len() <= MOST_SETS).then(|| list.into())
}

/// Lists the ways to add `cells` digits up to `top`, with this sum, to `set`.
fn extend(set: Mask, top: i32, cells: i32, sum: i32, list: &mut Vec<Mask>) {
    let least = cells * (cells + 1) / 2;
    if cells > top || sum < least || sum > least + cells * (top - cells) || list.len() > MOST_SETS {
        return;
    }
    if cells == 0 {
        return list.push(set);
    }
    extend(set, top - 1, cells, sum, list);
    extend(set | 1 << (top - 1), top - 1, cells - 1, sum - top, list);
}

/// Sets that are tried at once. The loops over them compile to 128-bit vector instructions.
const LANES: usize = 4;
type Lanes = [Mask; LANES];

#[inline(always)]
fn lanes(lane: impl Fn(usize) -> Mask) -> Lanes {
    std::array::from_fn(lane)
}

#[inline(always)]
fn all_if(holds: bool) -> Mask {
    Mask::from(holds).wrapping_neg()
}

/// The mask, if it has one digit.
#[inline(always)]
pub(crate) fn if_single(mask: Mask) -> Mask {
    mask & all_if(mask & mask.wrapping_sub(1) == 0)
}

/// Room for [`Fitter::narrow`] to work in.
pub(crate) struct Fitter {
    possible: [Mask; MOST_SETS + LANES],
    placed: [Lanes; Shape::MAX_SIZE],
    kept: [Lanes; Shape::MAX_SIZE],
}

impl Fitter {
    pub fn new() -> Self {
        let cells = [[0; LANES]; Shape::MAX_SIZE];
        Self { possible: [0; MOST_SETS + LANES], placed: cells, kept: cells }
    }

    /// Keeps the candidates of a cage's open cells that some set can use, after one round of
    /// singles within the set. `filled` are the digits of its other cells, and `required` those
    /// that it is known to hold.
    ///
    /// Gives the digits that the open cells hold in all those sets, or `None` if there is no set.
    #[inline]
    pub fn narrow(
        &mut self,
        sets: &[Mask],
        open: &mut [Mask],
        filled: Mask,
        required: Mask,
    ) -> Option<Mask> {
        let (offered, required) =
            (open.iter().fold(filled, |all, mask| all | mask), required | filled);
        let mut count = 0;
        for &set in sets {
            self.possible[count] = set & !filled;
            count += usize::from((set & !offered) | (required & !set) == 0);
        }
        if count == 0 || open.is_empty() {
            return (count > 0).then_some(0);
        }
        // A lane with no digits fails at its first cell.
        self.possible[count..count + LANES].fill(0);
        let (placed, kept) = (&mut self.placed[..open.len()], &mut self.kept[..open.len()]);
        kept.fill([0; LANES]);
        let mut shared = [Mask::MAX; LANES];
        for sets in self.possible.as_chunks::<LANES>().0.iter().take(count.div_ceil(LANES)) {
            let failed = place(sets, open, placed);
            shared = lanes(|i| shared[i] & (sets[i] | failed[i]));
            for (kept, placed) in kept.iter_mut().zip(&*placed) {
                *kept = lanes(|i| kept[i] | (placed[i] & !failed[i]));
            }
        }
        for (mask, kept) in open.iter_mut().zip(&*kept) {
            *mask = kept.iter().fold(0, |all, lane| all | lane);
        }
        (open[0] != 0).then(|| shared.iter().fold(Mask::MAX, |all, lane| all & lane))
    }
}

/// Writes what each set leaves each cell, and gives all ones in the lanes of sets that do not fit.
#[inline(always)]
fn place(sets: &Lanes, open: &[Mask], placed: &mut [Lanes]) -> Lanes {
    let [mut once, mut twice, mut singles, mut wrong, mut used] = [[0; LANES]; 5];
    for &mask in open {
        let own = lanes(|i| mask & sets[i]);
        let single = lanes(|i| if_single(own[i]));
        wrong = lanes(|i| wrong[i] | (singles[i] & single[i]));
        singles = lanes(|i| singles[i] | single[i]);
        twice = lanes(|i| twice[i] | (once[i] & own[i]));
        once = lanes(|i| once[i] | own[i]);
    }
    for (&mask, placed) in open.iter().zip(placed) {
        let own = lanes(|i| mask & sets[i]);
        let hidden = lanes(|i| own[i] & !twice[i]);
        let plain = lanes(|i| (own[i] & !singles[i]) | if_single(own[i]));
        *placed = lanes(|i| if_single(hidden[i]) | (plain[i] & all_if(hidden[i] == 0)));
        wrong = lanes(|i| wrong[i] | all_if(placed[i] == 0));
        used = lanes(|i| used[i] | placed[i]);
    }
    lanes(|i| all_if(wrong[i] | (used[i] ^ sets[i]) != 0))
}
