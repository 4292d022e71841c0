//! Grows the groups in rounds: search the open edges, make the clearest merges, refit, and learn
//! from the seams so far. Doubtful merges wait, since a later round may close a loop with them.

use unpuzzle_vision::Cancelled;

use super::board::Board;
use super::calibrate::calibrate;
use super::propose::{Proposal, judge, proposals};
use super::refit::refit;
use super::seam::Seam;
use super::search;

/// The evidence, in nats, that the best of all chance fits between two scraps may reach.
const CHANCE: f32 = 14.0;
/// A round makes the merges whose lead is at least this share of the best one's.
const SHARE_OF_BEST: f32 = 0.35;
/// A lead of this many nats need not wait for better ones.
const CLEAR_LEAD: f32 = 25.0;
/// Far more than a job needs. It only bounds the time.
const MOST_ROUNDS: usize = 40;

/// The evidence at which a merge is as likely right as wrong. More scraps give chance more tries.
pub fn even_odds(board: &Board) -> f32 {
    CHANCE + (board.scraps.len() as f32).ln()
}

/// By how many nats a proposal beats both chance and its rival.
pub fn lead(board: &Board, proposal: &Proposal) -> f32 {
    proposal.nats - proposal.rival.max(even_odds(board))
}

/// Merges what can be merged, and gives the proposals that are left.
pub fn grow(board: &mut Board) -> Result<Vec<Proposal>, Cancelled> {
    let count = board.scraps.len();
    let first = propose(board)?;
    let unrivalled = first.iter().filter(|proposal| proposal.nats > proposal.rival);
    let best: Vec<&Seam> = unrivalled.take(count / 2).flat_map(|p| &p.seams).collect();
    calibrate(board, &best);

    for _ in 0..MOST_ROUNDS {
        let left = propose(board)?;
        if !merge_clearest(board, &left) {
            return Ok(left);
        }
        refit(board);
        refit(board);
        let seams = board.seams();
        calibrate(board, &seams.iter().filter(|seam| seam.is_join()).collect::<Vec<_>>());
        let groups = board.members.iter().filter(|members| !members.is_empty()).count();
        board.task.observer.progress("joining", count - groups, count - 1);
    }
    propose(board)
}

fn propose(board: &Board) -> Result<Vec<Proposal>, Cancelled> {
    proposals(board, &search::matches(board, &board.open_points(&board.seams()))?)
}

/// Whether there were any.
fn merge_clearest(board: &mut Board, proposals: &[Proposal]) -> bool {
    let mut leads: Vec<(f32, &Proposal)> = proposals.iter().map(|p| (lead(board, p), p)).collect();
    leads.sort_by(|a, b| b.0.total_cmp(&a.0));
    let least = leads.first().map_or(0.0, |best| (best.0 * SHARE_OF_BEST).clamp(0.0, CLEAR_LEAD));
    let mut any = false;
    for &(lead, proposal) in leads.iter().take_while(|(lead, _)| *lead > least) {
        if !board.may_join(proposal.scraps[0], proposal.scraps[1]) {
            continue;
        }
        // Its groups may have grown since it was judged.
        let now = judge(board, proposal.scraps, proposal.first_from_second);
        if let Some(now) = now.filter(|now| lead + now.nats - proposal.nats > least) {
            board.merge(now.scraps, now.first_from_second);
            any = true;
        }
    }
    any
}
