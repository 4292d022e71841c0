//! Finds the stretches of open edge that might meet, by their cues alone.
//!
//! One edge is slid along the other, reversed, and at each offset the run of points with the most
//! evidence is kept: a local alignment without gaps. The evidence of every bin against all of one
//! edge is laid out beforehand, so the inner loop only adds rows of small integers.

use rayon::prelude::*;
use unpuzzle_vision::Cancelled;

use super::board::Board;
use super::cues::{BINS, COUNT, CUES, Kind};
use super::edge::Edge;
use super::pose::Pose;

/// Only every so many points of the sliding edge are compared. Every offset is still tried.
const STRIDE: usize = 2;
/// The integers' units in a nat.
const UNITS: f32 = 64.0;
/// What a point that is already in a seam scores, which ends any run.
const TAKEN: i16 = -8000;
/// The shortest run, in steps. A shorter one gives no angle.
const SHORTEST: usize = 8;
/// Offsets this close are one match.
const SAME_OFFSET: usize = 3;
/// Matches are chosen for each stretch of this many steps, so that a plain side gets its share.
const SECTOR: usize = 20;
/// About how many matches a search gives, unless each sector's [`FEWEST_KEPT`] come to more.
const BUDGET: usize = 2500;
const FEWEST_KEPT: usize = 3;
const MOST_KEPT: usize = 30;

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

/// The most promising matches between scraps of different groups. `open` says which points of each
/// edge are in no seam yet.
pub fn matches(board: &Board, open: &[Vec<bool>]) -> Result<Vec<Match>, Cancelled> {
    let lengths: Vec<usize> = open.iter().map(|o| o.iter().filter(|&&is| is).count()).collect();
    let live: Vec<usize> = (0..open.len()).filter(|&scrap| lengths[scrap] >= SHORTEST).collect();
    let sectors = lengths.iter().sum::<usize>() / SECTOR + 1;
    let kept = (BUDGET / sectors).clamp(FEWEST_KEPT, MOST_KEPT);
    let per_pair = (8 * kept * sectors / live.len().pow(2).max(1)).clamp(2, 100);
    let against = |&second: &usize| {
        board.task.observer.check()?;
        let profile = Profile::new(board, second, &open[second]);
        let firsts = live.iter().filter(|&&first| first < second && board.may_join(first, second));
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

/// For each cue and bin, the evidence against each point of one edge.
struct Profile {
    length: usize,
    rows: Vec<i16>,
    /// What each point scores whatever it meets.
    base: Vec<i16>,
}

impl Profile {
    fn new(board: &Board, scrap: usize, open: &[bool]) -> Self {
        let edge = &board.edges[scrap];
        let length = edge.len();
        let mut rows = vec![0; COUNT * BINS * length];
        for (cue, rows) in rows.chunks_mut(BINS * length).enumerate() {
            let table = board.odds.table(cue);
            for index in (0..length).filter(|&index| open[index] && is_telling(edge, index, cue)) {
                let is_mute = edge.is_cut[index] && CUES[cue].kind == Kind::Bend;
                let most = if is_mute { 0.0 } else { f32::INFINITY };
                for (bin, nats) in table[usize::from(edge.bins[index][cue])].iter().enumerate() {
                    rows[bin * length + index] = (nats.min(most) * UNITS * STRIDE as f32) as i16;
                }
            }
        }
        Self { length, rows, base: open.iter().map(|&is| if is { 0 } else { TAKEN }).collect() }
    }

    fn best_runs(&self, scraps: [usize; 2], edge: &Edge, open: &[bool], most: usize) -> Vec<Run> {
        let (length, offsets) = (self.length, edge.len() + self.length);
        // For each offset: the run under way and where it began, and the best one so far.
        let [mut sums, mut begun, mut best, mut starts, mut ends] =
            std::array::from_fn(|_| vec![0_i16; offsets]);
        let mut scores = vec![0_i16; length];
        for index in (0..edge.len()).step_by(STRIDE) {
            if !open[index] {
                sums[index..index + length].fill(0);
                continue;
            }
            scores.copy_from_slice(&self.base);
            for cue in (0..COUNT).filter(|&cue| is_telling(edge, index, cue)) {
                let row = &self.rows[(cue * BINS + usize::from(edge.bins[index][cue])) * length..];
                scores.iter_mut().zip(row).for_each(|(sum, more)| *sum = sum.wrapping_add(*more));
            }
            let [sums, begun, best, starts, ends] =
                [&mut sums, &mut begun, &mut best, &mut starts, &mut ends]
                    .map(|all| &mut all[index..]);
            extend(index as i16, &scores, sums, begun, best, starts, ends);
        }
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
    index: i16,
    scores: &[i16],
    sums: &mut [i16],
    begun: &mut [i16],
    best: &mut [i16],
    starts: &mut [i16],
    ends: &mut [i16],
) {
    let length = scores.len();
    let (sums, begun, best) = (&mut sums[..length], &mut begun[..length], &mut best[..length]);
    let (starts, ends) = (&mut starts[..length], &mut ends[..length]);
    let pick = |mask: i16, yes: i16, no: i16| (yes & mask) | (no & !mask);
    for k in 0..length {
        begun[k] = pick(i16::from(sums[k] == 0).wrapping_neg(), index, begun[k]);
        sums[k] = sums[k].saturating_add(scores[k]).max(0);
        let is_better = i16::from(sums[k] > best[k]).wrapping_neg();
        best[k] = best[k].max(sums[k]);
        starts[k] = pick(is_better, begun[k], starts[k]);
        ends[k] = pick(is_better, index, ends[k]);
    }
}
