//! Turns matches into proposals to merge two groups, each judged by every seam that it would make.
//!
//! A scrap that fits into a corner between two others has the evidence of both seams, so loops
//! outrank single joins with no rule of their own.

use nalgebra::{Matrix3, Vector3};
use rayon::prelude::*;
use unpuzzle_vision::stats::{best_by, mean, quantile};
use unpuzzle_vision::{Cancelled, Point};

use super::board::Board;
use super::pose::Pose;
use super::seam::{FACING, Seam};
use super::search::Match;

/// The widest gap that pulls, in reaches, at each round of settling.
const PULLS: [f32; 5] = [2.0, 1.5, 1.0, 1.0, 1.0];
/// Two groups start further off, since a small error of angle grows with their size.
const GROUP_PULLS: [f32; 6] = [3.0, 3.0, 2.0, 1.5, 1.0, 1.0];
const EASING_PULLS: [f32; 3] = [2.0, 1.5, 1.0];
/// Nats against a seam that fits best one reach from where its groups put it.
const EASING_COST: f32 = 3.0;
/// Holds a straight seam where its colours put it, as firmly as this many points would.
const DAMPING: f32 = 0.5;
/// A pair with less evidence than this, in nats, is not tried with its groups.
const HOPELESS: f32 = -1.5;
/// Groups clash if more than this many of the points tried lie deeper than [`CLASH_DEPTH`] steps.
const MOST_CLASHES: usize = 4;
const CLASH_DEPTH: f32 = 9.0;
/// Poses that differ by less than this many steps and radians are one proposal.
const SAME_PLACE: f32 = 8.0;
const SAME_ANGLE: f32 = 0.15;
/// Proposals are rivals if they claim more than this share of the same edge.
const RIVAL_SHARE: f32 = 0.25;

pub struct Proposal {
    /// One of each group.
    pub scraps: [usize; 2],
    pub first_from_second: Pose,
    /// The joins that it would make.
    pub seams: Vec<Seam>,
    pub nats: f32,
    /// The evidence for the best other use of the same edges.
    pub rival: f32,
}

impl Proposal {
    /// By how many nats it beats both chance and its rival.
    pub fn lead(&self, board: &Board) -> f32 {
        self.nats - self.rival.max(board.even_odds())
    }
}

/// The distinct proposals that have any evidence, best first.
pub fn proposals(board: &Board, matches: &[Match]) -> Result<Vec<Proposal>, Cancelled> {
    let tried = |found: &Match| {
        board.task.observer.check()?;
        let pair = [(found.scraps, Pose::IDENTITY, Pose::IDENTITY)];
        let pose = settle(board, &pair, found.first_from_second, &PULLS);
        let seam = board.seam(found.scraps, pose);
        if seam.nats < HOPELESS || !seam.is_join() {
            return Ok(None);
        }
        if found.scraps.iter().any(|&scrap| board.group_of(scrap).len() > 1) {
            return Ok(judge(board, found.scraps, pose));
        }
        let (scraps, nats) = (found.scraps, seam.nats);
        Ok(Some(Proposal { scraps, first_from_second: pose, seams: vec![seam], nats, rival: 0.0 }))
    };
    let all: Vec<Option<Proposal>> = matches.par_iter().map(tried).collect::<Result<_, _>>()?;
    let mut all: Vec<Proposal> = all.into_iter().flatten().filter(|p| p.nats > 0.0).collect();
    all.sort_by(|a, b| b.nats.total_cmp(&a.nats));
    let mut distinct: Vec<Proposal> = Vec::new();
    for proposal in all {
        if !distinct.iter().any(|better| are_same(board, better, &proposal)) {
            distinct.push(proposal);
        }
    }
    find_rivals(board, &mut distinct);
    Ok(distinct)
}

/// Settles the groups of two scraps against each other, from this pose. `None` if they clash, or
/// if a person has ruled out one of the joins.
pub fn judge(board: &Board, scraps: [usize; 2], first_from_second: Pose) -> Option<Proposal> {
    let start = board.planes(scraps, first_from_second);
    let mut pairs = Vec::new();
    for &b in board.group_of(scraps[1]) {
        let moved = start * board.poses[b];
        for &a in board.group_of(scraps[0]) {
            if board.are_near([a, b], board.poses[a], moved) {
                if clash(board, [a, b], board.poses[a].inverse() * moved) {
                    return None;
                }
                pairs.push(([a, b], board.poses[a], board.poses[b]));
            }
        }
    }
    let motion = settle(board, &pairs, start, &GROUP_PULLS);
    let between = |[a, b]: [usize; 2]| board.poses[a].inverse() * motion * board.poses[b];
    let mut seams: Vec<Seam> = pairs.iter().map(|&(p, ..)| board.seam(p, between(p))).collect();
    if seams.iter().map(|seam| seam.nats.max(0.0)).sum::<f32>() > 0.0 {
        seams.iter_mut().for_each(|seam| ease(board, between(seam.scraps), seam));
    }
    let nats = seams.iter().map(|seam| seam.nats).sum();
    seams.retain(Seam::is_join);
    let is_allowed = seams.iter().all(|seam| !board.keeps_apart(seam.scraps[0], seam.scraps[1]));
    // It is known by its best seam, which is the one to show a person.
    let scraps = best_by(&seams, |seam| seam.nats)?.scraps;
    let first_from_second = between(scraps);
    is_allowed.then_some(Proposal { scraps, first_from_second, seams, nats, rival: 0.0 })
}

/// The seams of the board, each with the evidence that it has when eased.
pub fn eased_seams(board: &Board) -> Vec<Seam> {
    let mut seams = board.seams();
    seams.par_iter_mut().for_each(|seam| ease(board, board.between(seam.scraps), seam));
    seams
}

/// Gives a seam the evidence of its own best fit, less a cost for getting there. Unseen bevels and
/// curl keep the seams of a group from all closing at once.
fn ease(board: &Board, first_from_second: Pose, seam: &mut Seam) {
    if !seam.is_join() {
        return;
    }
    let pair = [(seam.scraps, Pose::IDENTITY, Pose::IDENTITY)];
    let eased = settle(board, &pair, first_from_second, &EASING_PULLS);
    let points = seam.contacts.iter().map(|c| board.edges[seam.scraps[1]].points[c.points[1]]);
    let moved =
        mean(points.map(|p| (eased.apply(p) - first_from_second.apply(p)).length_squared()));
    let cost = EASING_COST * moved / board.reach.powi(2);
    seam.nats = seam.nats.max(board.seam(seam.scraps, eased).nats - cost);
}

/// Whether one lies well inside the other.
pub fn clash(board: &Board, scraps: [usize; 2], first_from_second: Pose) -> bool {
    let [first, second] = scraps.map(|scrap| &board.edges[scrap]);
    let points = second.points.iter().step_by(4).chain([&Point::ZERO]);
    let gaps = points.filter_map(|&point| first.gap_to(first_from_second.apply(point)));
    gaps.filter(|&(_, gap)| gap < -CLASH_DEPTH).count() > MOST_CLASHES
}

/// Closes the gaps between pairs of scraps by moving all the second ones together: iterated closest
/// points, point to line. Each pair has the poses of its two scraps.
fn settle(board: &Board, pairs: &[([usize; 2], Pose, Pose)], start: Pose, pulls: &[f32]) -> Pose {
    // Only the points that start within sight can come to meet.
    let in_sight = |&([a, b], a_pose, b_pose): &([usize; 2], Pose, Pose)| -> Vec<usize> {
        let (pose, points) = (a_pose.inverse() * start * b_pose, &board.edges[b].points);
        let is_seen = |&index: &usize| board.edges[a].gap_to(pose.apply(points[index])).is_some();
        (0..points.len()).step_by(2).filter(is_seen).collect()
    };
    let seen: Vec<Vec<usize>> = pairs.iter().map(in_sight).collect();
    let (mut motion, mut pulled) = (start, Vec::new());
    for pull in pulls.iter().map(|pull| pull * board.reach) {
        pulled.clear();
        for (&([a, b], a_pose, b_pose), seen) in pairs.iter().zip(&seen) {
            let (first, second) = (&board.edges[a], &board.edges[b]);
            let pose = a_pose.inverse() * motion * b_pose;
            for &index in seen {
                let at = pose.apply(second.points[index]);
                let Some((met, gap)) = first.gap_to(at) else { continue };
                let (normal, other) = (first.normals[met], pose.turned(second.normals[index]));
                if gap.abs() < pull && -normal.dot(other) > FACING {
                    let weight = (1.0 - (gap / pull).powi(2)).powi(2);
                    let across = a_pose.turned((normal - other).normalized());
                    pulled.push((a_pose.apply(at), across, gap, weight));
                }
            }
        }
        let centre = pulled.iter().map(|pull| pull.0).sum::<Point>() / pulled.len().max(1) as f32;
        let (mut matrix, mut target) = (Matrix3::identity() * DAMPING, Vector3::zeros());
        for &(at, across, gap, weight) in &pulled {
            let row = Vector3::new(across.x, across.y, (at - centre).cross(across));
            matrix += row * row.transpose() * weight;
            target -= row * (gap * weight);
        }
        let Some(change) = matrix.try_inverse().map(|inverse| inverse * target) else { break };
        motion = Pose::taking(centre, centre + Point::new(change.x, change.y), change.z) * motion;
    }
    motion
}

fn are_same(board: &Board, a: &Proposal, b: &Proposal) -> bool {
    let groups = |proposal: &Proposal| proposal.scraps.map(|scrap| board.groups[scrap]);
    let motion = |proposal: &Proposal| board.planes(proposal.scraps, proposal.first_from_second);
    let [first, second] = groups(b);
    let a_motion = match groups(a) {
        same if same == [first, second] => motion(a),
        swapped if swapped == [second, first] => motion(a).inverse(),
        _ => return false,
    };
    let (difference, at) = (a_motion.inverse() * motion(b), board.poses[b.scraps[1]].shift);
    difference.angle().abs() < SAME_ANGLE && difference.apply(at).distance(at) < SAME_PLACE
}

fn find_rivals(board: &Board, proposals: &mut [Proposal]) {
    let points = |proposal: &Proposal| -> Vec<(usize, usize)> {
        let of_seam = |seam: &Seam| -> Vec<_> {
            seam.contacts
                .iter()
                .flat_map(|c| [0, 1].map(|k| (seam.scraps[k], c.points[k])))
                .collect()
        };
        proposal.seams.iter().flat_map(of_seam).collect()
    };
    // For each point, the best two proposals that claim it.
    let mut claims: Vec<Vec<[Option<usize>; 2]>> =
        board.edges.iter().map(|edge| vec![[None; 2]; edge.len()]).collect();
    for (index, proposal) in proposals.iter().enumerate() {
        for (scrap, point) in points(proposal) {
            match &mut claims[scrap][point] {
                [best @ None, _] => *best = Some(index),
                [best, next @ None] if *best != Some(index) => *next = Some(index),
                _ => {}
            }
        }
    }
    for index in 0..proposals.len() {
        let rival_at = |(scrap, point): (usize, usize)| {
            let other = claims[scrap][point].into_iter().flatten().find(|&other| other != index);
            other.map_or(0.0, |other| proposals[other].nats)
        };
        let rivals = points(&proposals[index]).into_iter().map(rival_at);
        proposals[index].rival = quantile(rivals, 1.0 - RIVAL_SHARE);
    }
}
