//! The engine's constraints, and what each strikes. Repeats of a settled digit are gone before any
//! of them runs.

use std::borrow::Cow;

use super::state::{State, Wipeout};
use crate::Shape;
use crate::variant::clue::{Clue, Mask, Relation, between, highest, lowest};
use crate::variant::combinations::{Fitter, if_single};

pub(super) enum Constraint<'a> {
    /// A digit with one place goes there.
    House(&'a [usize]),
    Cage(Cage<'a>),
    Pair([usize; 2], &'a Relation),
    Sum(Sum),
    /// A clue that narrows its own cells.
    Other(&'a Clue),
}

pub(super) struct Cage<'a> {
    pub cells: Cow<'a, [usize]>,
    pub sets: Cow<'static, [Mask]>,
}

/// Groups of cells that, added or taken away, come to a total.
pub(super) struct Sum {
    pub cells: Vec<usize>,
    /// They take up `cells` in turn.
    pub groups: Vec<Group>,
    pub total: i32,
}

/// Cells of a sum in which no digit repeats.
pub(super) struct Group {
    pub len: usize,
    pub is_added: bool,
}

/// What constraints work with.
pub(super) struct Bench {
    all: Mask,
    fitter: Fitter,
    masks: Vec<Mask>,
    open: ([usize; Shape::MAX_SIZE], [Mask; Shape::MAX_SIZE]),
    spans: Vec<Span>,
}

impl Bench {
    pub fn new(all: Mask) -> Self {
        let (masks, open, spans) = Default::default();
        Self { all, fitter: Fitter::new(), masks, open, spans }
    }
}

impl Constraint<'_> {
    pub fn tier(&self) -> usize {
        match self {
            Self::House(_) => 0,
            Self::Cage(_) | Self::Pair(..) => 1,
            Self::Sum(_) | Self::Other(_) => 2,
        }
    }

    pub fn cells(&self) -> &[usize] {
        match self {
            Self::House(cells) => cells,
            Self::Cage(cage) => &cage.cells,
            Self::Pair(cells, _) => cells,
            Self::Sum(Sum { cells, .. }) | Self::Other(Clue { cells, .. }) => cells,
        }
    }

    #[inline(always)]
    pub fn revise(&self, state: &mut State, bench: &mut Bench) -> Result<(), Wipeout> {
        match self {
            Self::House(cells) => place_hidden(cells, state, bench.all),
            Self::Cage(cage) => cage.revise(state, bench),
            Self::Pair([a, b], relation) => {
                state.keep(*b, relation.partners(0, state.masks[*a]))?;
                state.keep(*a, relation.partners(1, state.masks[*b]))
            }
            Self::Sum(sum) => sum.revise(state, &mut bench.spans),
            Self::Other(clue) => {
                bench.masks.clear();
                bench.masks.extend(clue.cells.iter().map(|&cell| state.masks[cell]));
                clue.demand.narrow(&mut bench.masks);
                let mut narrowed = clue.cells.iter().zip(&bench.masks);
                narrowed.try_for_each(|(&cell, &mask)| state.keep(cell, mask))
            }
        }
    }
}

#[inline(always)]
fn place_hidden(cells: &[usize], state: &mut State, all: Mask) -> Result<(), Wipeout> {
    let (mut once, mut done) = (0, 0);
    for &cell in cells {
        let mask = state.masks[cell];
        done |= (once & mask) | if_single(mask);
        once |= mask;
    }
    if once != all {
        return Err(Wipeout);
    }
    let hidden = all & !done;
    if hidden != 0 {
        for &cell in cells {
            let own = state.masks[cell] & hidden;
            if own != 0 {
                state.keep(cell, if_single(own))?;
            }
        }
    }
    Ok(())
}

impl Cage<'_> {
    #[inline(always)]
    fn revise(&self, state: &mut State, bench: &mut Bench) -> Result<(), Wipeout> {
        let (cells, masks) = &mut bench.open;
        let (mut open, mut filled) = (0, 0);
        for &cell in self.cells.iter() {
            let mask = state.masks[cell];
            (cells[open], masks[open]) = (cell, mask);
            open += usize::from(if_single(mask) == 0);
            filled |= if_single(mask);
        }
        bench.fitter.narrow(&self.sets, &mut masks[..open], filled, 0).ok_or(Wipeout)?;
        cells[..open].iter().zip(&*masks).try_for_each(|(&cell, &mask)| state.keep(cell, mask))
    }
}

/// The lowest and the highest digits that a group can hold all at once.
#[derive(Clone, Copy, Default)]
struct Span {
    low: Mask,
    high: Mask,
    /// What they add up to beyond the cells' own lowest, and short of their own highest.
    pushed_up: i32,
    pushed_down: i32,
}

impl Sum {
    pub fn groups(&self) -> impl Iterator<Item = (&[usize], bool)> {
        let mut rest = &self.cells[..];
        self.groups.iter().map(move |group| {
            let cells;
            (cells, rest) = rest.split_at(group.len);
            (cells, group.is_added)
        })
    }

    fn revise(&self, state: &mut State, spans: &mut Vec<Span>) -> Result<(), Wipeout> {
        // How far the sum can be below and above the total.
        let (mut below, mut above) = (self.total, -self.total);
        let (mut open, mut last_open, mut rest) = (0, [(0, false); 2], self.total);
        spans.clear();
        for (cells, is_added) in self.groups() {
            let (offered, mut span) = (state.union(cells), Span::default());
            let (mut least, mut most) = (0, 0);
            for &cell in cells {
                let mask = state.masks[cell];
                let up = offered & !span.low & (mask | mask.wrapping_neg());
                let down = offered & !span.high & (Mask::MAX >> mask.leading_zeros());
                if up == 0 || down == 0 {
                    return Err(Wipeout);
                }
                span.low |= up & up.wrapping_neg();
                span.high |= 1 << down.ilog2();
                span.pushed_up += lowest(up) - lowest(mask);
                span.pushed_down += highest(mask) - highest(down);
                (least, most) = (least + lowest(up), most + highest(down));
                if if_single(mask) == 0 {
                    last_open[open % 2] = (cell, is_added);
                    open += 1;
                } else {
                    rest -= if is_added { lowest(mask) } else { -lowest(mask) };
                }
            }
            below -= if is_added { least } else { -most };
            above += if is_added { most } else { -least };
            spans.push(span);
        }
        if below < 0 || above < 0 {
            return Err(Wipeout);
        }
        if open == 2 {
            return match_up(last_open, rest, state);
        }
        for ((cells, is_added), span) in self.groups().zip(&*spans) {
            let (rise, fall) = if is_added { (below, above) } else { (above, below) };
            if rise.min(fall) >= highest(span.high) - lowest(span.low) {
                continue;
            }
            for &cell in cells {
                let mask = state.masks[cell];
                let top = (lowest(mask) + span.pushed_up).min(highest(span.low)) + rise;
                let bottom = (highest(mask) - span.pushed_down).max(lowest(span.high)) - fall;
                state.keep(cell, between(bottom, top))?;
            }
        }
        Ok(())
    }
}

/// Keeps the digits with which two cells, each added or taken away, come to `total` exactly.
fn match_up(pair: [(usize, bool); 2], total: i32, state: &mut State) -> Result<(), Wipeout> {
    for [(from, from_is_added), (to, to_is_added)] in [pair, [pair[1], pair[0]]] {
        let (mask, total) = (state.masks[from], if to_is_added { total } else { -total });
        // Digit d becomes total - d, or total + d.
        let (bits, shift) = if from_is_added == to_is_added {
            (mask.reverse_bits(), total - 1 - Mask::BITS as i32)
        } else {
            (mask, total)
        };
        let moved = bits.unbounded_shl(shift.max(0) as u32).unbounded_shr((-shift).max(0) as u32);
        state.keep(to, moved)?;
    }
    Ok(())
}
