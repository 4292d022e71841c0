//! Turns the board into a layout: how sure each join is, what else might fit, and what is missing.

use unpuzzle_vision::Homography;
use unpuzzle_vision::stats::logistic;

use super::board::{Board, even_odds_among};
use super::pose::Pose;
use super::propose::{Proposal, eased_seams};
use super::seam::Seam;
use super::whole::is_whole;
use crate::model::{Join, Layout, Placement};

/// Nats of evidence for each nat of confidence. The cues are not as independent as they are taken
/// to be.
const TEMPER: f32 = 2.0;
/// Only a person is surer.
const SUREST: f32 = 0.999;
const CANDIDATES_EACH: usize = 3;

/// Its groups are not upright yet.
pub fn layout(board: &Board, left: &[Proposal]) -> Layout {
    let seams = eased_seams(board);
    let joins: Vec<&Seam> = seams.iter().filter(|seam| seam.is_join()).collect();
    let chance = even_odds_among(board.scraps.len());
    let confidence = |nats: f32| logistic(nats / TEMPER).min(SUREST);
    let mut layout =
        Layout { placements: vec![None; board.task.fragments.len()], ..Layout::default() };

    // A fragment is astray only if all its seams are chance.
    let mut own_nats = vec![0.0; board.scraps.len()];
    for seam in &seams {
        seam.scraps.iter().for_each(|&scrap| own_nats[scrap] += seam.nats);
    }
    let mut sureness: Vec<f32> = own_nats.iter().map(|nats| confidence(nats - chance)).collect();
    board.pins.iter().flatten().for_each(|&scrap| sureness[scrap] = 1.0);
    let unpinned = (0..joins.len()).filter(|&index| !board.is_pinned(joins[index].scraps));
    let judged = unpinned.map(|index| {
        let nats = joins[index].nats + support(board, &joins, index);
        (joins[index].scraps, confidence(nats - chance))
    });
    for (scraps, confidence) in judged.chain(board.pins.iter().map(|&pin| (pin, 1.0))) {
        layout.joins.push(join(board, scraps, board.between(scraps), confidence));
    }

    let mut groups: Vec<&Vec<usize>> = board.members.iter().filter(|m| m.len() > 1).collect();
    groups.sort_by_key(|members| (std::cmp::Reverse(members.len()), members.iter().min().copied()));
    let in_pixels = Homography::scaling(board.step.into(), board.step.into());
    for (group, members) in groups.iter().enumerate() {
        for &scrap in *members {
            let plane_from_picture =
                in_pixels * board.poses[scrap].homography() * board.edges[scrap].edge_from_picture;
            layout.placements[board.scraps[scrap].fragment] = Some(Placement {
                group,
                plane_from_picture,
                confidence: sureness[scrap],
                warp: None,
            });
        }
    }

    let mut offered = vec![0; board.scraps.len()];
    let mut pairs = Vec::new();
    for proposal in left {
        let [a, b] = proposal.scraps;
        if offered[a].min(offered[b]) < CANDIDATES_EACH && !pairs.contains(&[a.min(b), a.max(b)]) {
            let confidence = confidence(proposal.lead(board)).min(0.5);
            layout.candidates.push(join(board, [a, b], proposal.first_from_second, confidence));
            pairs.push([a.min(b), a.max(b)]);
            offered[a] += 1;
            offered[b] += 1;
        }
    }

    let open = board.open_points(&seams);
    let unfinished = groups.iter().filter(|members| !is_whole(board, members, &open)).count();
    layout.is_whole = !groups.is_empty() && unfinished == 0;
    if groups.is_empty() {
        layout.warnings.push(NOTHING_FITS.into());
    } else if unfinished > 0 {
        layout.warnings.push(OPEN_EDGES.into());
    }
    layout
}

const NOTHING_FITS: &str = "No two fragments fit well enough to be joined. If they belong \
    together, photograph them flat and face up, from straight above.";
const OPEN_EDGES: &str = "Some torn edges have no partner, so fragments may be missing.";

fn join(board: &Board, scraps: [usize; 2], first_from_second: Pose, confidence: f32) -> Join {
    let [first, second] = scraps.map(|scrap| board.edges[scrap].edge_from_picture);
    Join {
        fragments: scraps.map(|scrap| board.scraps[scrap].fragment),
        first_from_second: first.inverse().unwrap_or_default()
            * first_from_second.homography()
            * second,
        confidence,
    }
}

/// The evidence that the other joins give for this one: that of the weakest link of the strongest
/// other way between its two scraps.
fn support(board: &Board, joins: &[&Seam], index: usize) -> f32 {
    let [from, to] = joins[index].scraps;
    let mut widths = vec![0.0_f32; board.scraps.len()];
    widths[from] = f32::INFINITY;
    // Ways of more than a few joins have too much play to confirm anything.
    for _ in 0..4 {
        let before = widths.clone();
        for (_, join) in joins.iter().enumerate().filter(|&(other, _)| other != index) {
            let [a, b] = join.scraps;
            widths[a] = widths[a].max(before[b].min(join.nats));
            widths[b] = widths[b].max(before[a].min(join.nats));
        }
    }
    widths[to]
}
