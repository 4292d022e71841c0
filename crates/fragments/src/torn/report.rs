//! Turns the board into a layout: how sure each join is, what else might fit, and what is missing.

use unpuzzle_vision::stats::logistic;
use unpuzzle_vision::{Homography, Point};

use super::board::Board;
use super::pose::Pose;
use super::propose::Proposal;
use super::seam::Seam;
use crate::model::{Join, Layout, Placement};

/// Nats of evidence for each nat of confidence. The cues are not as independent as they are taken
/// to be.
const TEMPER: f32 = 2.0;
/// Only a person is surer.
const SUREST: f32 = 0.999;
const CANDIDATES_EACH: usize = 3;
/// An open point has a hole beside it if a way outwards from it meets the group again. It is tried
/// every so many steps.
const STRIDE: f32 = 3.0;
/// A whole group has no more than this share of its outer edge facing itself.
const MOST_FACING: f32 = 0.04;
/// A sheet with a margin has at least this share of its outer edge straight, and a picture of
/// another shape has this share smooth.
const LEAST_FINISHED: f32 = 0.85;
/// A smooth edge is further than this many steps from a corner, and turns by less than this many
/// radians more or less than it did four steps before.
const SMOOTH: f32 = 0.12;

/// Its groups are not upright yet.
pub fn layout(board: &Board, left: &[Proposal]) -> Layout {
    let seams = board.seams();
    let joins: Vec<&Seam> = seams.iter().filter(|seam| seam.is_join()).collect();
    let confidence = |nats: f32| logistic(nats / TEMPER).min(SUREST);
    let mut layout =
        Layout { placements: vec![None; board.task.fragments.len()], ..Layout::default() };

    let mut sureness = vec![0.0_f32; board.scraps.len()];
    let unpinned = (0..joins.len()).filter(|&index| !board.is_pinned(joins[index].scraps));
    let judged = unpinned.map(|index| {
        let nats = joins[index].nats + support(board, &joins, index);
        (joins[index].scraps, confidence(nats - board.even_odds()))
    });
    for (scraps, confidence) in judged.chain(board.pins.iter().map(|&pin| (pin, 1.0))) {
        layout.joins.push(join(board, scraps, board.between(scraps), confidence));
        scraps.iter().for_each(|&scrap| sureness[scrap] = sureness[scrap].max(confidence));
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

/// Whether a group has no hole or bay, and an outer edge that was cut, not torn.
fn is_whole(board: &Board, members: &[usize], open: &[Vec<bool>]) -> bool {
    let is_covered = |at: Point| {
        members.iter().any(|&scrap| {
            let gap = board.edges[scrap].gap_to(board.poses[scrap].inverse().apply(at));
            gap.is_some_and(|(_, gap)| gap < 0.0)
        })
    };
    let (mut outer, mut facing, mut finished) = (0.0, 0.0, 0.0);
    for &scrap in members {
        let (edge, pose) = (&board.edges[scrap], board.poses[scrap]);
        for index in (0..edge.len()).step_by(2).filter(|&index| open[scrap][index]) {
            let out = |steps: f32| pose.apply(edge.points[index] + edge.normals[index] * steps);
            // Corners are rounded off, and a seam may gape here and there.
            if edge.to_corner[index] < 6 || is_covered(out(2.0 * board.reach)) {
                continue;
            }
            let bend = |at: usize| super::cues::bend(&edge.points, at % edge.len(), 4);
            let mut ahead = (2..(2.0 * edge.radius / STRIDE) as usize).map(|k| k as f32 * STRIDE);
            outer += 1.0;
            facing += f32::from(ahead.any(|steps| is_covered(out(steps))));
            finished += f32::from((bend(index + edge.len() - 2) - bend(index + 2)).abs() < SMOOTH);
        }
    }
    facing <= MOST_FACING * outer && finished >= LEAST_FINISHED * outer
}
