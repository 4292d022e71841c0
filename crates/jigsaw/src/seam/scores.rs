//! The fit of any two sides, as log-odds against each side's runners-up.

use std::cell::RefCell;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use unpuzzle_vision::stats::median;

use super::fit::Fit;
use super::numbering::Seam;
use super::shortlist::shortlist;
use super::side::Side;
use super::weights::{self, Measures};
use crate::decision::Constraints;
use crate::lid::Evidence;

/// Fits are clamped, so that one damaged side cannot veto three good ones.
pub const WORST_FIT: f32 = -9.0;
pub const BEST_FIT: f32 = 14.0;
/// Sides that are on no shortlist and are this far apart, in piece sides, are not worth fitting.
const HOPELESS_ERROR: f32 = 0.06;
/// The fit of a seam inside a built area. It is modest, so that a loop must still earn its trust by
/// its new seams.
const JOINED_FIT: f32 = 2.0;
/// The fit against an open side that could not be traced: no better than a near miss.
const UNKNOWN_FIT: f32 = -1.0;
/// A side whose ends are guessed is compared less surely at first, so its list is this much longer.
const GUESSED_ENDS: usize = 3;
/// Mates fitted for a side that is still in question, and for one in a trusted seam.
const LONG_LIST: usize = 30;
const SHORT_LIST: usize = 9;
/// A trusted seam that fitted this well in the last round, in nats, is not searched for again,
const SETTLED_FIT: f32 = 6.0;
/// and its sides keep so many of their mates: the true one and the runners-up.
const KEPT_MATES: usize = 5;
/// Far from a correction one piece in so many still looks for mates, which teaches the weights.
const SAMPLED_ONE_IN: usize = 12;
/// With thorough effort, further mates for a side in question, from among the others in question.
const OPEN_LIST: usize = 60;
/// With thorough effort, the most nats that a side's fits gain because its rivals are taken, and
/// because they are many.
const MOST_FOR_TAKEN: f32 = 2.0;
const MOST_FOR_CROWD: f32 = 3.0;
/// Keeps the odds within an `f32`.
const MOST_NATS: f32 = 30.0;
/// A side with only one mate is taken to lead by this many nats, in shape and in colour.
const LONE_LEAD: f32 = 2.0;
/// How many rivals the usual level stands for.
const RUNNERS_UP: f64 = 3.0;

/// How hard to look for mates.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// A true mate is expected among the first few.
    Usual,
    /// For large puzzles whose sides are much alike. On others it would cost time, and make wrong
    /// seams.
    Thorough,
}

/// Which sides look for their mates, and for how many.
#[derive(Clone, Copy)]
pub enum Search<'a> {
    /// All, but only for the first few: enough to calibrate a whole puzzle by.
    Glance,
    All,
    /// Those whose trusted seam was not settled in the table of the last round.
    After(&'a ScoreTable),
    /// Those in no trusted seam, those of the pieces that are marked, and a sample of the rest.
    Around(&'a [bool]),
}

/// What is worked out in advance, on all cores.
pub struct ScoreTable {
    effort: Effort,
    weights: Measures,
    /// For each side, its shortlisted mates and their fits, best first.
    mates: Vec<Vec<(usize, f32)>>,
    /// For each side, the shape and colour scores that its runners-up reach.
    levels: Vec<[f32; 2]>,
    /// It counts with a seam's colour.
    lid: Evidence,
}

/// The table, and other pairs measured when first asked for.
pub struct Scores<'a> {
    pub sides: &'a [Side],
    pub table: &'a ScoreTable,
    asked: RefCell<FxHashMap<(u32, u32), f32>>,
}

impl ScoreTable {
    /// `trusted` seams teach the weights.
    pub fn new(
        sides: &[Side],
        trusted: &[Seam],
        constraints: &Constraints,
        effort: Effort,
        search: Search,
    ) -> Self {
        let mut true_mates = vec![None; sides.len()];
        for &(a, b) in trusted {
            (true_mates[a], true_mates[b]) = (Some(b), Some(a));
        }
        let is_open = |side: usize| true_mates[side].is_none();
        let is_wanted = |side: usize| !constraints.set_aside[side / 4];
        let settled = |side: usize| {
            let Search::After(last) = search else { return None };
            let &(best, fit) = last.mates[side].first()?;
            let is_settled = true_mates[side] == Some(best) && fit >= SETTLED_FIT;
            (is_settled && effort == Effort::Usual).then_some(&last.mates[side])
        };
        // The mate of a side that is not looked at, but taken on trust.
        let trusted_mate = |side: usize| {
            let Search::Around(marked) = search else { return None };
            true_mates[side].filter(|&mate| {
                !marked[side / 4]
                    && !(side / 4).is_multiple_of(SAMPLED_ONE_IN)
                    && sides[side].may_meet(&sides[mate])
                    && !constraints.forbids(side / 4, mate / 4)
            })
        };
        let mut pairs = shortlist(sides, &is_wanted, &|side| {
            let is_long = is_open(side) && !matches!(search, Search::Glance);
            let length = if is_long { LONG_LIST } else { SHORT_LIST };
            let length = if sides[side].has_corners() { length } else { GUESSED_ENDS * length };
            if settled(side).is_some() || trusted_mate(side).is_some() { 0 } else { length }
        });
        for side in 0..sides.len() {
            let kept = settled(side).into_iter().flatten().take(KEPT_MATES);
            pairs.extend(kept.map(|&(mate, _)| (side, mate)));
        }
        if effort == Effort::Thorough {
            pairs
                .extend(shortlist(sides, &|side| is_wanted(side) && is_open(side), &|_| OPEN_LIST));
        }
        pairs.extend(trusted);
        pairs.extend(constraints.lid.seams());
        pairs.retain(|&(a, b)| sides[a].may_meet(&sides[b]) && !constraints.forbids(a / 4, b / 4));
        pairs.iter_mut().for_each(|seam| *seam = tab_first(sides, *seam));
        pairs.sort_unstable();
        pairs.dedup();
        let measure = |seams: &[Seam]| {
            let blanks: Vec<usize> = seams.iter().map(|&(_, blank)| blank).collect();
            weights::measure(sides, seams[0].0, &blanks)
        };
        let measures: Vec<Vec<Measures>> =
            pairs.par_chunk_by(|a, b| a.0 == b.0).map(measure).collect();
        let measured = || pairs.iter().zip(measures.iter().flatten());
        let mut lists: Vec<Vec<(usize, &Measures)>> = vec![Vec::new(); sides.len()];
        for (&(a, b), measures) in measured() {
            lists[a].push((b, measures));
            lists[b].push((a, measures));
        }
        let contested = |side: usize| true_mates[side].filter(|_| trusted_mate(side).is_none());
        let contests: Vec<_> =
            (0..sides.len()).filter_map(|side| contest(&lists[side], contested(side)?)).collect();
        let weights = weights::learnt(weights::default_weights(sides), &contests);
        let level = |(side, list): (usize, &Vec<_>)| match effort {
            Effort::Usual => runner_up_level(&weights, list),
            Effort::Thorough => {
                lenient_level(&weights, list, |mate| is_open(side) && is_open(mate))
            }
        };
        let mut levels: Vec<[f32; 2]> = lists.par_iter().enumerate().map(level).collect();
        // A seam that is taken on trust has no rivals to measure, and leads them as others do.
        if let Search::Around(_) = search {
            let parts_of = |side: usize, mate: Option<usize>| {
                let (_, measures) = lists[side].iter().find(|&&(other, _)| Some(other) == mate)?;
                Some(weights::parts(&weights, measures))
            };
            let usual = [0, 1].map(|part| {
                let lead = |side| Some(parts_of(side, contested(side))?[part] - levels[side][part]);
                median((0..sides.len()).filter_map(lead))
            });
            for (side, level) in levels.iter_mut().enumerate() {
                if let Some([shape, colour]) = parts_of(side, trusted_mate(side)) {
                    *level = [shape - usual[0], colour - usual[1]];
                }
            }
        }
        let (lid, mates) = (constraints.lid.clone(), vec![Vec::new(); sides.len()]);
        let mut scores = Self { effort, weights, levels, lid, mates };
        for (&(a, b), measures) in measured() {
            let fit: f32 = scores.relative((a, b), measures).iter().sum();
            scores.mates[a].push((b, fit));
            scores.mates[b].push((a, fit));
        }
        scores.mates.iter_mut().for_each(|mates| mates.sort_by(|a, b| b.1.total_cmp(&a.1)));
        scores
    }

    fn relative(&self, (a, b): Seam, measures: &Measures) -> [f32; 2] {
        let mut parts = weights::parts(&self.weights, measures);
        parts[1] += self.lid.nats(a, b);
        [0, 1].map(|part| parts[part] - (self.levels[a][part] + self.levels[b][part]) / 2.0)
    }
}

impl<'a> Scores<'a> {
    pub fn new(sides: &'a [Side], table: &'a ScoreTable) -> Self {
        Self { sides, table, asked: RefCell::default() }
    }

    pub fn effort(&self) -> Effort {
        self.table.effort
    }

    /// A side's likeliest mates, best first.
    pub fn mates(&self, side: usize) -> impl Iterator<Item = (usize, f32)> {
        self.table.mates[side].iter().map(|&(mate, fit)| (mate, fit.clamp(WORST_FIT, BEST_FIT)))
    }

    pub fn fit(&self, a: usize, b: usize) -> f32 {
        if !self.sides[a].may_meet(&self.sides[b]) {
            return match (self.sides[a].hidden, self.sides[b].hidden) {
                (true, true) => JOINED_FIT,
                (false, false) => WORST_FIT,
                _ => UNKNOWN_FIT,
            };
        }
        let measured = || {
            let (here, there) = (&self.sides[a], &self.sides[b]);
            let hopeless = here.has_corners()
                && there.has_corners()
                && Fit::by_length(here, there).coarse_error > HOPELESS_ERROR;
            if hopeless {
                WORST_FIT
            } else {
                self.parts(a, b).iter().sum::<f32>().clamp(WORST_FIT, BEST_FIT)
            }
        };
        let asked = || {
            *self
                .asked
                .borrow_mut()
                .entry((a.min(b) as u32, a.max(b) as u32))
                .or_insert_with(measured)
        };
        self.table.mates[a]
            .iter()
            .find(|&&(mate, _)| mate == b)
            .map_or_else(asked, |&(_, fit)| fit.clamp(WORST_FIT, BEST_FIT))
    }

    /// The fit by shape and the fit by colour, unclamped.
    pub fn parts(&self, a: usize, b: usize) -> [f32; 2] {
        if self.sides[a].hidden || self.sides[b].hidden {
            return [0.0; 2];
        }
        let (tab, blank) = tab_first(self.sides, (a, b));
        self.table.relative((a, b), &weights::measure(self.sides, tab, &[blank])[0])
    }
}

/// So that a pair measures the same whatever the order of the photos.
fn tab_first(sides: &[Side], (a, b): Seam) -> Seam {
    if (sides[a].kind, a) <= (sides[b].kind, b) { (a, b) } else { (b, a) }
}

fn contest(list: &[(usize, &Measures)], mate: usize) -> Option<Vec<Measures>> {
    let (_, truth) = list.iter().find(|(side, _)| *side == mate)?;
    Some(list.iter().filter(|(side, _)| *side != mate).map(|(_, rival)| *rival - *truth).collect())
}

/// The mean of the second to fourth best: what a wrong mate can reach.
fn runner_up_level(weights: &Measures, list: &[(usize, &Measures)]) -> [f32; 2] {
    let mut parts: Vec<[f32; 2]> =
        list.iter().map(|(_, measures)| weights::parts(weights, measures)).collect();
    parts.sort_by(|a, b| (b[0] + b[1]).total_cmp(&(a[0] + a[1])));
    match &parts[..parts.len().min(4)] {
        [] => [f32::MAX / 8.0; 2],
        [only] => only.map(|part| part - LONE_LEAD),
        [_, rest @ ..] => {
            [0, 1].map(|part| rest.iter().map(|parts| parts[part]).sum::<f32>() / rest.len() as f32)
        }
    }
}

/// A lower level, which keeps a true mate in play that is only one of many alike, or that is behind
/// rivals which are taken. Loops then tell them apart.
fn lenient_level(
    weights: &Measures,
    list: &[(usize, &Measures)],
    is_free: impl Fn(usize) -> bool,
) -> [f32; 2] {
    let usual = runner_up_level(weights, list);
    let free: Vec<_> = list.iter().copied().filter(|&(mate, _)| is_free(mate)).collect();
    let total = |level: [f32; 2]| level[0] + level[1];
    let taken =
        if free.len() < 4 { 0.0 } else { total(usual) - total(runner_up_level(weights, &free)) };
    let taken = taken.clamp(0.0, MOST_FOR_TAKEN);
    let level = total(usual) - taken;
    let odds =
        list.iter().map(|(_, measures)| (weights.dot(measures) - level).min(MOST_NATS).exp());
    let (all, best) = odds.fold((0.0_f64, 0.0_f64), |(all, best), odds| {
        (all + f64::from(odds), best.max(odds.into()))
    });
    let crowd =
        (((all - best).max(1e-6) / RUNNERS_UP).ln() as f32 / 2.0).clamp(0.0, MOST_FOR_CROWD);
    usual.map(|part| part - (taken + crowd) / 2.0)
}
