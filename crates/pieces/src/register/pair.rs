//! Matches two pictures by their features.

use fearless_simd::{Level, dispatch};

use super::confirm::{Overlap, confirm};
use super::consensus::{Match, agreeing, take_explained};
use super::describe::{Feature, unlikeness};
use super::view::View;

/// A feature's best match must be this much closer than its second best.
const DISTINCT: f32 = 0.92;
/// Few, because patches have the last word.
const FEWEST_MATCHES: usize = 4;
/// Repeated print can outvote the true overlap, so several transforms are tried.
const ATTEMPTS: usize = 4;
/// And so many if either picture is known to repeat.
const ATTEMPTS_IF_REPEATED: usize = 10;
/// Transforms that differ by less than this share of a picture's radius differ by parallax.
const SAME_GUESS: f32 = 0.03;

/// The best way in which the features lay two pictures on each other. It may yet be wrong: ask
/// [`Overlap::is_proven`].
pub fn match_pair(first: &View, second: &View) -> Option<Overlap> {
    let (frames, repeats) = ([first.frame, second.frame], first.repeats || second.repeats);
    let mut matches = mutual_matches(&first.features, &second.features);
    let mut tried: Vec<Overlap> = Vec::new();
    for _ in 0..if repeats { ATTEMPTS_IF_REPEATED } else { ATTEMPTS } {
        let agreed = agreeing(frames, &matches);
        if agreed.len() < FEWEST_MATCHES {
            break;
        }
        let ([here, there], before) = (agreed[0], matches.len());
        let Some(guess) = take_explained(frames, agreed, &mut matches) else { break };
        let is_alike = |known: &Overlap| {
            known.first_from_second.apply(there).distance(here) < SAME_GUESS * first.frame.radius()
        };
        if !tried.iter().any(is_alike) {
            let explained = before - matches.len();
            tried.extend(confirm(first, second, guess).map(|it| it.suggested_by(explained)));
        }
        if tried.last().is_some_and(|last| last.is_proven() && !repeats) {
            break;
        }
    }
    tried.into_iter().max_by(Overlap::compare)
}

/// The features that are each other's best, the most distinct first.
fn mutual_matches(first: &[Feature], second: &[Feature]) -> Vec<Match> {
    let signatures: Vec<_> = second.iter().map(|feature| feature.signature).collect();
    let mut best_for_second = vec![(u32::MAX, 0); second.len()];
    let mut best_for_first = Vec::with_capacity(first.len());
    dispatch!(Level::new(), _ => {
        for (a, feature) in first.iter().enumerate() {
            let (mut best, mut next) = ((u32::MAX, 0), u32::MAX);
            let others = signatures.iter().zip(&mut best_for_second);
            for (b, (signature, theirs)) in others.enumerate() {
                let cost = unlikeness(&feature.signature, signature);
                if cost < next {
                    (best, next) = if cost < best.0 { ((cost, b), best.0) } else { (best, cost) };
                }
                if cost < theirs.0 {
                    *theirs = (cost, a);
                }
            }
            best_for_first.push(((best.0 as f32 + 1.0) / (next as f32 + 1.0), a, best.1));
        }
    });
    best_for_first.retain(|&(ratio, a, b)| ratio < DISTINCT && best_for_second[b].1 == a);
    best_for_first.sort_by(|a, b| a.0.total_cmp(&b.0));
    best_for_first.into_iter().map(|(_, a, b)| Match::new(&first[a], &second[b])).collect()
}
