//! Makes the joins that a person has asked for, before any others.

use unpuzzle_vision::Point;

use super::board::Board;
use super::pose::Pose;
use super::propose::clash;
use crate::model::{Decision, Task};

/// A join between scraps that are in one group already holds if it is this near, in steps.
const AGREES_WITHIN: f32 = 10.0;

/// The latest decision comes first, and one that cannot hold beside those is dropped.
pub fn pin(board: &mut Board) {
    for (order, decision) in board.task.decisions.iter().enumerate().rev() {
        let Decision::Together { fragments, first_from_second } = decision else { continue };
        let found = fragments.map(|f| board.scraps.iter().position(|scrap| scrap.fragment == f));
        let [Some(a), Some(b)] = found else { continue };
        let Some(picture_from_b) = board.edges[b].edge_from_picture.inverse() else { continue };
        let a_from_b = board.edges[a].edge_from_picture * *first_from_second * picture_from_b;
        let pose = Pose::fit(board.edges[b].points.iter().map(|&p| (p, a_from_b.apply(p))));
        if a == b || !pose.shift.is_finite() {
            continue;
        }
        if board.groups[a] != board.groups[b] && has_room(board, [a, b], pose, order) {
            board.merge([a, b], pose);
        }
        let miss = board.between([a, b]).apply(Point::ZERO).distance(pose.shift);
        if board.groups[a] == board.groups[b] && miss < AGREES_WITHIN {
            board.pins.push([a, b]);
        }
    }
}

/// Whether no other two scraps would clash, or meet against a later decision.
fn has_room(board: &Board, scraps: [usize; 2], first_from_second: Pose, order: usize) -> bool {
    let motion = board.planes(scraps, first_from_second);
    let since = Task { decisions: &board.task.decisions[order..], ..*board.task };
    let fits = |a: usize, b: usize| {
        let pose = board.poses[a].inverse() * motion * board.poses[b];
        let is_ruled_out = since.keeps_apart(board.scraps[a].fragment, board.scraps[b].fragment)
            && board.seam([a, b], pose).is_join();
        [a, b] == scraps || !(is_ruled_out || clash(board, [a, b], pose))
    };
    board.group_of(scraps[0]).iter().all(|&a| board.group_of(scraps[1]).iter().all(|&b| fits(a, b)))
}
