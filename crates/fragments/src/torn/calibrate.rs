//! Learns from the job's best seams how well true ones fit.

use rayon::prelude::*;
use unpuzzle_vision::stats::{best_by, quantile};

use super::board::{Board, USUAL_REACH};
use super::cues::Bins;
use super::edge::Edge;
use super::scrap::DEPTHS;
use super::seam::Seam;

/// The reach is this many times the gap that four in five points of true seams stay within, plus
/// [`LEAST_REACH`] steps, since the odd stretch is far worse than the rest.
const REACH_PER_GAP: f32 = 2.5;
const LEAST_REACH: f32 = 0.8;
const MOST_REACH: f32 = 4.5;
/// The usual reach counts for as much as seams of this many steps.
const USUAL_WEIGHT: f32 = 60.0;

/// Sets the reach, each cue's noise, and the depth at which colours are read.
pub fn calibrate(board: &mut Board, seams: &[&Seam]) {
    let gaps = || seams.iter().flat_map(|seam| &seam.contacts).map(|contact| contact.gap.abs());
    let measured = (LEAST_REACH + REACH_PER_GAP * quantile(gaps(), 0.8)).min(MOST_REACH);
    let weight = gaps().count() as f32;
    board.reach = (measured * weight + USUAL_REACH * USUAL_WEIGHT) / (weight + USUAL_WEIGHT);

    let at_depth = |depth: usize| {
        let measure = |(edge, scrap)| Edge::bins_at(edge, scrap, depth);
        let bins: Vec<Vec<Bins>> = board.edges.par_iter().zip(board.scraps).map(measure).collect();
        let mut readings = Vec::new();
        for seam in seams {
            for contact in &seam.contacts {
                let [a, b] = [0, 1].map(|side| &bins[seam.scraps[side]][contact.points[side]]);
                readings.extend(contact.cues().map(|cue| (cue, a, b)));
            }
        }
        let (noises, nats) = board.odds.best_noises(&readings);
        (depth, bins, noises, nats)
    };
    if let Some((depth, bins, noises, _)) = best_by((0..DEPTHS.len()).map(at_depth), |fit| fit.3) {
        (board.depth, board.odds.noises) = (depth, noises);
        board.edges.iter_mut().zip(bins).for_each(|(edge, bins)| edge.bins = bins);
    }
}
