//! Picks the pairs that are worth matching, in time that grows about as the number of pictures.
//!
//! All features go into shared hash tables, keyed by a few bits of their signatures. Each finds its
//! likest among those that share a key, and votes for that picture.

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch};
use rand::SeedableRng;
use rand::seq::index::sample;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::consensus::{Match, agreeing};
use super::describe::{Feature, Signature, unlikeness};
use super::view::View;

/// Each table keys by other bits, and gives a true match another chance.
const TABLES: usize = 16;
/// A feature is compared with at most so many that follow it under its key.
const MOST_COMPARED: usize = 24;
/// Signatures that differ in more bits are not taken for one spot.
const MOST_UNLIKE: u32 = 64;

/// Pairs of pictures, the lower index first, each with the number of votes that agree on a
/// transform. Those with most come first.
pub fn shortlist(views: &[View]) -> Vec<([usize; 2], usize)> {
    let features: Vec<(usize, &Feature)> = (views.iter().enumerate())
        .flat_map(|(picture, view)| view.features.iter().map(move |feature| (picture, feature)))
        .collect();
    let mut votes: Vec<([usize; 2], u32, [usize; 2])> = (likest(&features).into_iter().enumerate())
        .filter(|&(_, (cost, _))| cost < MOST_UNLIKE)
        .map(|(a, (cost, b))| (cost, [a.min(b), a.max(b)]))
        .map(|(cost, both)| (both.map(|index| features[index].0), cost, both))
        .collect();
    votes.sort_unstable();
    votes.dedup();
    let count = |votes: &[([usize; 2], u32, [usize; 2])]| {
        let matches: Vec<Match> =
            votes.iter().map(|&(_, _, [a, b])| Match::new(features[a].1, features[b].1)).collect();
        let pair = votes[0].0;
        (pair, agreeing(pair.map(|picture| views[picture].frame), &matches).len())
    };
    let mut pairs: Vec<_> = votes.par_chunk_by(|a, b| a.0 == b.0).map(count).collect();
    pairs.retain(|&(_, votes)| votes > 0);
    pairs.sort_by_key(|&(_, votes)| Reverse(votes));
    pairs
}

/// For each feature, how unlike its likest in another picture is, and that one's index.
fn likest(features: &[(usize, &Feature)]) -> Vec<(u32, usize)> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut best = vec![(MOST_UNLIKE, 0); features.len()];
    // About as many keys as features, of which the common ones are shared by a dozen.
    let key_bits = features.len().max(2).ilog2() as usize;
    for _ in 0..TABLES {
        let bits = sample(&mut random, 256, key_bits).into_vec();
        let key = |signature: &Signature| {
            bits.iter().fold(0, |key, bit| key << 1 | (signature[bit / 64] >> (bit % 64) & 1))
        };
        let mut table: Vec<u64> = features
            .iter()
            .zip(0..)
            .map(|((_, feature), index)| key(&feature.signature) << 32 | index)
            .collect();
        table.sort_unstable();
        let mut bucket = Vec::new();
        for entries in table.chunk_by(|a, b| a >> 32 == b >> 32) {
            let indices = entries.iter().map(|&entry| entry as u32 as usize);
            bucket.clear();
            bucket.extend(indices.map(|i| (i, features[i].0, features[i].1.signature)));
            dispatch!(Level::new(), _ => {
                for (place, (a, picture, signature)) in bucket.iter().enumerate() {
                    for (b, other, theirs) in bucket[place + 1..].iter().take(MOST_COMPARED) {
                        let cost = unlikeness(signature, theirs);
                        if cost < MOST_UNLIKE && picture != other {
                            best[*a] = best[*a].min((cost, *b));
                            best[*b] = best[*b].min((cost, *a));
                        }
                    }
                }
            });
        }
    }
    best
}
