//! Learns from the job's best seams how well true ones fit.

use rayon::prelude::*;
use unpuzzle_vision::stats::{best_by, median, quantile};

use super::board::{Board, USUAL_REACH};
use super::cues::{Bins, tones};
use super::edge::Edge;
use super::scrap::{DEPTHS, Scrap};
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

    even_out_light(board, seams);
    let at_depth = |depth: usize| {
        let measure = |(edge, scrap): (&Edge, &Scrap)| {
            edge.bins_at(scrap, &board.lenses[scrap.picture], depth)
        };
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

/// Gives each picture the tint that makes colours agree across the seams between pictures.
fn even_out_light(board: &mut Board, seams: &[&Seam]) {
    /// No tint counts for as much as this many seams.
    const UNTINTED: f32 = 1.5;
    const SWEEPS: usize = 20;
    let excess = |seam: &Seam, channel: usize| {
        let tone = |side: usize, point: usize| {
            let scrap = seam.scraps[side];
            tones(board.scraps[scrap].colours[board.edges[scrap].sources[point]][board.depth])
                [channel]
        };
        median(seam.contacts.iter().map(|c| tone(0, c.points[0]) - tone(1, c.points[1])))
    };
    // For each picture, each other picture that it meets, and by how much its own tones are higher.
    let mut links = vec![Vec::new(); board.lenses.len()];
    for seam in seams {
        let [a, b] = seam.scraps.map(|scrap| board.scraps[scrap].picture);
        if a != b {
            let excess: [f32; 3] = std::array::from_fn(|channel| excess(seam, channel));
            links[a].push((b, excess));
            links[b].push((a, excess.map(|value| -value)));
        }
    }
    for _ in 0..SWEEPS {
        for (picture, links) in links.iter().enumerate() {
            board.lenses[picture].tint = std::array::from_fn(|c| {
                let wanted =
                    links.iter().map(|(other, excess)| board.lenses[*other].tint[c] + excess[c]);
                wanted.sum::<f32>() / (links.len() as f32 + UNTINTED)
            });
        }
    }
}
