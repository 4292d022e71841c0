//! Comparing every two sides, and learning from the best pairs what the evidence is worth: whether
//! the cuts' waves match at all, and whether most sides have their partner here.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use unpuzzle_vision::stats::{best_by, mean};
use unpuzzle_vision::{Cancelled, Observer};

use super::evidence::Cut;
use super::order::Gains;
use super::seam;
use super::side::Strip;

/// A join gains what its evidence has beyond this, in nats: when no side has a clear partner, and
/// when all have. In a whole page, a side that is left over hardly has another place to go.
const NEEDED_AMONG_STRANGERS: f32 = 10.0;
const NEEDED_IN_A_PAGE: f32 = 0.0;
/// A side with no print at its edge may well be the page's, so its join needs this much more.
const NEEDED_AT_A_MARGIN: f32 = 2.5;
/// A partner is clear with this much evidence, or with any that is this far ahead of the next.
const CLEAR: f32 = 8.0;
/// A pair is lifted by as much as its best rival lies below this, but by no more than `MOST_LIFT`,
/// in nats, which takes so many sides to compare with.
const USUAL_RIVAL: f32 = -9.0;
const MOST_LIFT: f32 = 40.0;
const SIDES_FOR_MOST_LIFT: f32 = 40.0;

/// For each side, with each side of the earlier strips, for each kind of cut.
type Scores = Vec<Vec<[f32; Cut::ALL.len()]>>;

/// What each two sides gain by being joined. Also notes in each strip how it was cut.
pub fn gains(strips: &mut [Strip], observer: &dyn Observer) -> Result<Gains, Cancelled> {
    let scores = scores(strips, observer)?;
    note_cuts(strips, &scores);
    let cut = |a: usize, b: usize| strips[a / 2].cut.min(strips[b / 2].cut);
    let evidence = lifted(&Gains::new(scores.len(), |a, b| scores[a][b][cut(a, b) as usize]));

    let is_margin = |side: usize| strips[side / 2].sides[side % 2].is_margin;
    let is_clear = |side: usize| match evidence.best(side, 2)[..] {
        [best, second] => {
            evidence.get(side, best) >= (evidence.get(side, second) + CLEAR).clamp(0.0, CLEAR)
        }
        _ => false,
    };
    let inner = (0..scores.len()).filter(|&side| !is_margin(side) || is_clear(side));
    let clear_share = mean(inner.map(|side| f32::from(is_clear(side))));
    let needed = NEEDED_AMONG_STRANGERS + (NEEDED_IN_A_PAGE - NEEDED_AMONG_STRANGERS) * clear_share;
    Ok(Gains::new(scores.len(), |a, b| {
        let margins = f32::from(is_margin(a)) + f32::from(is_margin(b));
        evidence.get(a, b) - needed - NEEDED_AT_A_MARGIN * margins
    }))
}

/// The strips of one picture went through one shredder, and are traced equally well. Their kind of
/// cut is the one that makes their best partners likeliest.
fn note_cuts(strips: &mut [Strip], scores: &Scores) {
    let mut best = vec![[CLEAR; Cut::ALL.len()]; scores.len()];
    for (a, row) in scores.iter().enumerate() {
        for (b, score) in row.iter().enumerate() {
            for side in [a, b] {
                best[side] = std::array::from_fn(|cut| best[side][cut].max(score[cut]));
            }
        }
    }
    let mut rest = &best[..];
    for in_picture in strips.chunk_by_mut(|a, b| a.picture == b.picture) {
        let own;
        (own, rest) = rest.split_at(2 * in_picture.len());
        let cut = best_by(Cut::ALL, |&cut| own.iter().map(|best| best[cut as usize]).sum());
        in_picture.iter_mut().for_each(|strip| strip.cut = cut.unwrap_or(Cut::Clean));
    }
}

/// Damage, or print of a kind that the network does not know, lowers all the evidence of a side
/// alike. So a pair is given back some of what its best rival lacks.
fn lifted(evidence: &Gains) -> Gains {
    let tops: Vec<_> = (0..evidence.sides()).map(|side| evidence.best(side, 2)).collect();
    let rival = |side: usize, partner: usize| {
        let other = tops[side].iter().find(|&&other| other != partner);
        other.map_or(0.0, |&other| evidence.get(side, other))
    };
    // The best of a few rivals says little of how well a stranger may fit.
    let most = MOST_LIFT * (evidence.sides() as f32 / SIDES_FOR_MOST_LIFT).min(1.0);
    Gains::new(evidence.sides(), |a, b| {
        evidence.get(a, b) + (USUAL_RIVAL - rival(a, b).max(rival(b, a))).clamp(0.0, most)
    })
}

fn scores(strips: &[Strip], observer: &dyn Observer) -> Result<Scores, Cancelled> {
    let (sides, done) = (2 * strips.len(), AtomicUsize::new(0));
    let with_earlier = |a: usize| {
        observer.check()?;
        let row: Vec<_> = (0..a & !1).map(|b| seam::scores(strips, [a, b])).collect();
        let done = done.fetch_add(row.len(), Ordering::Relaxed) + row.len();
        observer.progress("comparing", done, sides * sides.saturating_sub(2) / 2);
        Ok(row)
    };
    (0..sides).into_par_iter().map(with_earlier).collect()
}
