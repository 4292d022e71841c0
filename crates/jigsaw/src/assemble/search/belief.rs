//! Belief propagation over the shortlisted seams, under two rules: a side has one mate, and each
//! end of a seam is in one 2x2 loop. Where single seams are ambiguous, as on plain or repeated
//! cuts, the rules together rarely are.

use super::assembler::Assembler;
use crate::piece::SideKind;
use crate::seam::{BEST_FIT, Effort, Seam, next_side};

/// Mates considered for each side. Chance loops grow with its fourth power.
const BREADTH: usize = 12;
/// With thorough effort.
const THOROUGH_BREADTH: usize = 20;
/// In nats: a poorer seam cannot be saved even by its loops.
const LEAST_FIT: f32 = -7.5;
/// Bounds the time and memory where all sides are alike.
const MOST_LOOPS: usize = 400_000;
/// Passes of all messages.
const SWEEPS: usize = 25;
/// Fits are softened by this, because the messages count some evidence twice.
const SOFTNESS: f64 = 0.7;
/// The odds for four seams that close a loop, over the same four that do not.
const LOOP_ODDS: f64 = 400.0;
/// The weight of a side whose mate is lost or not on its list.
const UNMATCHED: f64 = 0.5;
/// A believed seam is not made if its move would lose more nats than this.
const LEAST_GAIN: f32 = -6.0;
/// The largest odds in a message: a sum of such still gives back a small term in `f64`.
const MOST_ODDS: f64 = 1e10;

/// A seam has two ends, `2 * seam` and `2 * seam + 1`: where its first side starts, and where its
/// second does.
struct Graph {
    seams: Vec<Seam>,
    weights: Vec<f64>,
    loops: Vec<[u32; 4]>,
}

impl Assembler<'_> {
    /// Makes the seams that are believed in at `least_odds`, the surest first. Returns how many
    /// moves that took.
    pub(super) fn follow_beliefs(&mut self, least_odds: f64) -> usize {
        let graph = self.graph();
        let mut believed: Vec<(Seam, f64)> =
            graph.seams.iter().copied().zip(graph.odds(self.scores.sides.len())).collect();
        believed.retain(|&(_, odds)| odds > least_odds);
        believed.sort_by(|a, b| b.1.total_cmp(&a.1));
        believed
            .into_iter()
            .filter(|&(seam, _)| self.may_make(seam, LEAST_GAIN) && self.make(seam))
            .count()
    }

    fn graph(&self) -> Graph {
        let sides = self.scores.sides;
        let mates = self.board.mates();
        let breadth =
            if self.scores.effort() == Effort::Thorough { THOROUGH_BREADTH } else { BREADTH };
        let mut seams: Vec<(Seam, f32)> = Vec::new();
        for (side, mate) in mates.iter().enumerate() {
            let ordered = |(mate, fit): (usize, f32)| ((side.min(mate), side.max(mate)), fit);
            match *mate {
                Some(mate) => seams.push(ordered((mate, BEST_FIT))),
                None => seams.extend(
                    self.free_mates(side, &mates)
                        .take(breadth)
                        .filter(|&(_, fit)| fit > LEAST_FIT)
                        .map(ordered),
                ),
            }
        }
        seams.sort_by_key(|&(seam, _)| seam);
        seams.dedup_by_key(|&mut (seam, _)| seam);
        // An end on the border is in no loop, and must not lose by that.
        let is_flat =
            |side: usize, steps: usize| sides[next_side(side, steps)].kind == SideKind::Flat;
        let border_ends = |(a, b): Seam| {
            f64::from(
                u8::from(is_flat(a, 3) && is_flat(b, 1)) + u8::from(is_flat(a, 1) && is_flat(b, 3)),
            )
        };
        let weights = seams
            .iter()
            .map(|&(seam, fit)| {
                (SOFTNESS * f64::from(fit)).exp() * LOOP_ODDS.powf(border_ends(seam) / 4.0)
            })
            .collect();
        let seams: Vec<Seam> = seams.into_iter().map(|(seam, _)| seam).collect();
        Graph { loops: loops(&seams, sides.len()), seams, weights }
    }
}

/// Each loop once, as the four ends that meet in its middle. Found as two halves that meet at the
/// opposite piece.
fn loops(seams: &[Seam], sides: usize) -> Vec<[u32; 4]> {
    // From each corner, named by the side that starts there: the end that leaves it, and the corner
    // reached.
    let (mut onwards, mut backwards) = (vec![Vec::new(); sides], vec![Vec::new(); sides]);
    for (index, &(a, b)) in seams.iter().enumerate() {
        for (end, from, to) in
            [(2 * index as u32, a, next_side(b, 1)), (2 * index as u32 + 1, b, next_side(a, 1))]
        {
            onwards[from].push((end, to));
            backwards[to].push((end, from));
        }
    }
    let (mut loops, mut halves, mut touched) = (Vec::new(), vec![Vec::new(); sides], Vec::new());
    for start in 0..sides {
        let later = |&&(_, corner): &&(u32, usize)| corner / 4 > start / 4;
        for &(first, via) in onwards[start].iter().filter(later) {
            for &(second, opposite) in onwards[via].iter().filter(later) {
                halves[opposite].push((first, second, via / 4));
                touched.push(opposite);
            }
        }
        for &(fourth, via) in backwards[start].iter().filter(later) {
            for &(third, opposite) in &backwards[via] {
                let others = halves[opposite].iter().filter(|half| half.2 != via / 4);
                loops.extend(
                    others
                        .map(|&(first, second, _)| [first, second, third, fourth])
                        .take(MOST_LOOPS - loops.len()),
                );
            }
        }
        touched.drain(..).for_each(|corner| halves[corner].clear());
    }
    loops
}

impl Graph {
    /// The odds of each seam. Messages are odds too, and each moves half way a sweep, which stops
    /// them swinging.
    fn odds(&self, sides: usize) -> Vec<f64> {
        let mut from_loops = vec![[0.0; 4]; self.loops.len()];
        let mut at_ends = vec![0.0_f64; 2 * self.seams.len()];
        let mut from_sides = vec![[1.0; 2]; self.seams.len()];
        let mut claims = vec![[0.0; 2]; self.seams.len()];
        let mut at_sides = vec![0.0_f64; sides];
        // Sums are kept and a term taken out again, so the terms stay within what that leaves exact
        // enough.
        let bounded = |odds: f64| odds.min(MOST_ODDS);
        for _ in 0..SWEEPS {
            for (index, &(a, b)) in self.seams.iter().enumerate() {
                let support = self.weights[index]
                    * (1.0 + at_ends[2 * index])
                    * (1.0 + at_ends[2 * index + 1]);
                from_sides[index] = [(a, 0), (b, 1)].map(|(side, i)| {
                    1.0 / (UNMATCHED + (at_sides[side] - claims[index][i]).max(0.0))
                });
                for (i, side) in [a, b].into_iter().enumerate() {
                    let (old, new) =
                        (claims[index][i], bounded(support * from_sides[index][1 - i]));
                    claims[index][i] = if old > 0.0 { (old * new).sqrt() } else { new };
                    at_sides[side] += claims[index][i] - old;
                }
            }
            for (ends, messages) in self.loops.iter().zip(&mut from_loops) {
                let offers = [0, 1, 2, 3].map(|i| {
                    let (end, seam) = (ends[i] as usize, ends[i] as usize / 2);
                    let alone = self.weights[seam]
                        * from_sides[seam][0]
                        * from_sides[seam][1]
                        * (1.0 + at_ends[end ^ 1]);
                    alone / (1.0 + alone * (1.0 + (at_ends[end] - messages[i]).max(0.0)))
                });
                for i in 0..4 {
                    let change = (LOOP_ODDS
                        * offers[(i + 1) % 4]
                        * offers[(i + 2) % 4]
                        * offers[(i + 3) % 4]
                        - messages[i])
                        / 2.0;
                    messages[i] += change;
                    at_ends[ends[i] as usize] += change;
                }
            }
        }
        let odds = |i: usize| {
            self.weights[i]
                * (1.0 + at_ends[2 * i])
                * (1.0 + at_ends[2 * i + 1])
                * from_sides[i][0]
                * from_sides[i][1]
        };
        (0..self.seams.len()).map(odds).collect()
    }
}
