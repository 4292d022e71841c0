//! Finds the stretches of open edge that might meet, by their cues alone.
//!
//! One edge is slid along the other, reversed, and at each offset the run of points with the most
//! evidence is kept: a local alignment without gaps. The evidence of every bin against all of one
//! edge is laid out beforehand, so the inner loop only adds rows of small integers.

use rayon::prelude::*;
use unpuzzle_vision::Cancelled;

use super::board::Board;
use super::cues::{self, BINS, COUNT, CUES, Kind};
use super::edge::Edge;
use super::pose::Pose;

/// Only every so many points of the sliding edge are compared. Every offset is still tried.
const STRIDE: usize = 2;
/// The integers' units in a nat.
const UNITS: f32 = 64.0;
/// What a point that is already in a seam scores, which ends any run.
const TAKEN: i16 = -8000;
/// The shortest run, in steps. A shorter one gives no angle.
const SHORTEST: usize = 10;
/// Offsets this close are one match.
const SAME_OFFSET: usize = 3;
/// Matches are chosen for each stretch of this many steps, so that a plain side gets its share.
const SECTOR: usize = 20;
/// For each sector, whatever the budget.
const FEWEST_KEPT: usize = 3;
const MOST_KEPT: usize = 30;
/// How much the cues count here, where no polished pose backs them.
const FINE_SHAPE: f32 = 0.5;
const PRINT: f32 = 0.3;
const COLOUR: f32 = 0.6;
/// Nats for each step of a run, since a long fit is rarely chance.
const LENGTH: f32 = 0.02;
/// Nats for each corner that a run starts or ends at.
const AT_CORNER: f32 = 1.0;
/// Nats against, for running past a corner where the other side has no notch for it.
const PAST_CORNER: f32 = 3.0;
/// Nats for each step where the two sides cross their lines of text at the same angle, the bins
/// within which they do, and the most nats against.
const HEADING: f32 = 0.06;
const HEADING_WITHIN: f32 = 3.0;
const OFF_HEADING: f32 = 0.2;
/// Nats for each step where a line of text meets a line, or a gap a gap.
const INK: f32 = 0.08;
/// The rows of a profile: one set for each cue, one for headings and one for ink.
const HEADING_ROWS: usize = COUNT;
const INK_ROWS: usize = COUNT + 1;

/// Two stretches that might meet.
pub struct Match {
    pub scraps: [usize; 2],
    pub first_from_second: Pose,
}

/// The first's point `i` meets the second's point `offset - i`, for `i` from `start` to `end`.
#[derive(Clone, Copy)]
struct Run {
    scraps: [usize; 2],
    offset: usize,
    start: usize,
    end: usize,
    score: i16,
}

/// About `budget` of the most promising matches between the open edges of different groups, among
/// the pairs of scraps that are `wanted`.
pub fn matches(
    board: &Board,
    budget: usize,
    wanted: impl Fn(usize, usize) -> bool + Sync,
) -> Result<Vec<Match>, Cancelled> {
    let open = board.open_points(&board.seams());
    let lengths: Vec<usize> = open.iter().map(|o| o.iter().filter(|&&is| is).count()).collect();
    let may_meet = |a: usize, b: usize| {
        lengths[a].min(lengths[b]) >= SHORTEST && wanted(a, b) && board.may_join(a, b)
    };
    let all = || 0..open.len();
    let live: Vec<usize> = all().filter(|&a| all().any(|b| may_meet(a, b))).collect();
    let pairs = live.iter().flat_map(|&a| (0..a).filter(move |&b| may_meet(a, b))).count();
    let sectors = live.iter().map(|&scrap| lengths[scrap]).sum::<usize>() / SECTOR + 1;
    let kept = (budget / sectors).clamp(FEWEST_KEPT, MOST_KEPT);
    let per_pair = (4 * kept * sectors / pairs.max(1)).clamp(2, 100);
    let against = |&second: &usize| {
        board.task.observer.check()?;
        let mut firsts =
            live.iter().filter(|&&first| first < second && may_meet(first, second)).peekable();
        if firsts.peek().is_none() {
            return Ok(Vec::new());
        }
        let profile = Profile::new(board, second, &open[second]);
        let runs = |&first: &usize| {
            profile.best_runs([first, second], &board.edges[first], &open[first], per_pair)
        };
        Ok(firsts.flat_map(runs).collect())
    };
    let runs: Vec<Vec<Run>> = live.par_iter().map(against).collect::<Result<_, Cancelled>>()?;
    let mut runs = runs.concat();
    runs.sort_by_key(|run| -run.score);

    let mut counts: Vec<Vec<usize>> = open.iter().map(|o| vec![0; o.len() / SECTOR + 1]).collect();
    runs.retain(|run| {
        let middle = (run.start + run.end) / 2;
        let ranks =
            [(run.scraps[0], middle), (run.scraps[1], run.offset - middle)].map(|(s, i)| {
                counts[s][i / SECTOR] += 1;
                counts[s][i / SECTOR]
            });
        ranks[0].min(ranks[1]) <= kept
    });
    let posed = |run: &Run| {
        let [first, second] = run.scraps.map(|scrap| &board.edges[scrap].points);
        let pairs = (run.start..=run.end).map(|i| (second[run.offset - i], first[i]));
        Match { scraps: run.scraps, first_from_second: Pose::fit(pairs) }
    };
    Ok(runs.iter().map(posed).collect())
}

/// Whether a cue at this point says anything of a seam that is not known to run round corners.
fn is_telling(edge: &Edge, index: usize, cue: usize) -> bool {
    usize::from(edge.to_corner[index]) >= CUES[cue].span
}

/// Whether the point is on a corner. A corner is as wide as the stride, so that every run meets it.
fn is_tip(edge: &Edge, index: usize) -> bool {
    edge.to_corner[index] == 0 || edge.to_corner[edge.along(index, 1)] == 0
}

fn end_gain(edge: &Edge, index: usize) -> i16 {
    (AT_CORNER * UNITS * edge.cornered[index]) as i16
}

/// Whether the edge turns inwards here, sharply enough to take a corner.
fn is_notch(edge: &Edge, index: usize) -> bool {
    /// Radians, over three steps to each side.
    const NOTCH: f32 = -0.35;
    cues::bend(&edge.points, index, 3) < NOTCH
}

/// Nats for one step, as the integer that one compared point scores.
fn units(nats: f32) -> i16 {
    (nats * UNITS * STRIDE as f32) as i16
}

/// The bin of an amount of ink from -1 to 1.
fn ink_bin(ink: f32) -> usize {
    (((ink + 1.0) / 2.0 * BINS as f32) as usize).min(BINS - 1)
}

/// For each cue and bin, the evidence against each point of one edge.
struct Profile {
    length: usize,
    rows: Vec<i16>,
    has_text: bool,
    /// What each point scores against a plain point, a corner and a notch, before the cues.
    bases: [Vec<i16>; 3],
    /// What a run gains by starting or ending at each point.
    ends: Vec<i16>,
}

impl Profile {
    fn new(board: &Board, scrap: usize, open: &[bool]) -> Self {
        let edge = &board.edges[scrap];
        let length = edge.len();
        let mut rows = vec![0; (INK_ROWS + 1) * BINS * length];
        let mut set = |cue: usize, index: usize, nats: &dyn Fn(usize) -> f32| {
            (0..BINS).for_each(|bin| rows[(cue * BINS + bin) * length + index] = units(nats(bin)));
        };
        for index in (0..length).filter(|&index| open[index]) {
            for cue in (0..COUNT).filter(|&cue| is_telling(edge, index, cue)) {
                let (table, weight) = match CUES[cue].kind {
                    Kind::Bend if CUES[cue].is_fine() => (board.odds.table(cue), FINE_SHAPE),
                    Kind::Bend => (board.odds.table(cue), 1.0),
                    Kind::Change(_) => (board.odds.table(cue), PRINT),
                    Kind::Level(_) => (board.odds.loose_table(cue), COLOUR),
                };
                let is_mute = edge.is_cut[index] && CUES[cue].kind == Kind::Bend;
                let most = if is_mute { 0.0 } else { f32::INFINITY };
                let row = &table[usize::from(edge.bins[index][cue])];
                set(cue, index, &|bin| weight * row[bin].min(most));
            }
            if let Some(text) = &edge.text {
                set(HEADING_ROWS, index, &|bin| {
                    let apart = bin.abs_diff(text.headings[index].into());
                    let off = apart.min(BINS - apart) as f32 / HEADING_WITHIN;
                    (HEADING * (1.0 - off * off / 2.0)).max(-OFF_HEADING)
                });
                set(INK_ROWS, index, &|bin| {
                    INK * text.ink[index] * ((2 * bin + 1) as f32 / BINS as f32 - 1.0)
                });
            }
        }
        let base = |is_blocked: &dyn Fn(usize) -> bool| -> Vec<i16> {
            let score = |index: usize| match () {
                () if !open[index] => TAKEN,
                () if is_blocked(index) => (-PAST_CORNER * UNITS) as i16,
                () if edge.is_cut[index] => units(-LENGTH),
                () => units(LENGTH),
            };
            (0..length).map(score).collect()
        };
        let bases = [
            base(&|index| is_tip(edge, index)),
            base(&|index| !is_notch(edge, index)),
            base(&|_| false),
        ];
        let ends = (0..length).map(|index| end_gain(edge, index)).collect();
        Self { length, rows, has_text: edge.text.is_some(), bases, ends }
    }

    fn best_runs(&self, scraps: [usize; 2], edge: &Edge, open: &[bool], most: usize) -> Vec<Run> {
        let (length, offsets) = (self.length, edge.len() + self.length);
        // For each offset: the run under way and where it began, and the best one so far.
        let mut state: [Vec<i16>; 5] = std::array::from_fn(|_| vec![0; offsets]);
        state[0].fill(TAKEN);
        let mut scores = vec![0_i16; length];
        let text = edge.text.as_ref().filter(|_| self.has_text);
        for index in (0..edge.len()).step_by(STRIDE) {
            if !open[index] {
                state[0][index..index + length].fill(TAKEN);
                continue;
            }
            let kind = if is_tip(edge, index) { 1 } else { 2 * usize::from(is_notch(edge, index)) };
            scores.copy_from_slice(&self.bases[kind]);
            let cues = (0..COUNT).filter(|&cue| is_telling(edge, index, cue));
            let of_text = text.map(|text| {
                [(HEADING_ROWS, text.headings[index].into()), (INK_ROWS, ink_bin(text.ink[index]))]
            });
            let bins = cues.map(|cue| (cue, usize::from(edge.bins[index][cue])));
            for (cue, bin) in bins.chain(of_text.into_iter().flatten()) {
                let row = &self.rows[(cue * BINS + bin) * length..];
                scores.iter_mut().zip(row).for_each(|(sum, more)| *sum = sum.wrapping_add(*more));
            }
            let [sums, begun, best, starts, ends] = state.each_mut().map(|all| &mut all[index..]);
            extend(
                (index as i16, end_gain(edge, index)),
                (&scores, &self.ends),
                sums,
                begun,
                best,
                starts,
                ends,
            );
        }
        let [_, _, best, starts, ends] = state;
        let is_peak = |offset: usize| {
            let near = offset.saturating_sub(SAME_OFFSET)..offsets.min(offset + SAME_OFFSET + 1);
            near.into_iter().all(|other| (best[other], other) <= (best[offset], offset))
        };
        let mut runs: Vec<Run> = (0..offsets)
            .filter(|&offset| ends[offset] - starts[offset] >= SHORTEST as i16 && is_peak(offset))
            .map(|offset| {
                let (start, end) = (starts[offset] as usize, ends[offset] as usize);
                Run { scraps, offset, start, end, score: best[offset] }
            })
            .collect();
        runs.sort_by_key(|run| -run.score);
        runs.truncate(most);
        runs
    }
}

/// One step of Kadane's algorithm at every offset. Apart, and without branches, to be vectorised.
#[inline(never)]
fn extend(
    (index, own_gain): (i16, i16),
    (scores, gains): (&[i16], &[i16]),
    sums: &mut [i16],
    begun: &mut [i16],
    best: &mut [i16],
    starts: &mut [i16],
    ends: &mut [i16],
) {
    let length = scores.len();
    let (sums, begun, best) = (&mut sums[..length], &mut begun[..length], &mut best[..length]);
    let (starts, ends, gains) = (&mut starts[..length], &mut ends[..length], &gains[..length]);
    let pick = |mask: i16, yes: i16, no: i16| (yes & mask) | (no & !mask);
    for k in 0..length {
        let gain = gains[k].wrapping_add(own_gain);
        begun[k] = pick(i16::from(sums[k] < gain).wrapping_neg(), index, begun[k]);
        sums[k] = sums[k].max(gain).saturating_add(scores[k]);
        let (ended, is_long) =
            (sums[k].saturating_add(gain), index.wrapping_sub(begun[k]) >= SHORTEST as i16);
        let is_better = i16::from((ended > best[k]) & is_long).wrapping_neg();
        best[k] = pick(is_better, ended, best[k]);
        starts[k] = pick(is_better, begun[k], starts[k]);
        ends[k] = pick(is_better, index, ends[k]);
    }
}
