//! Grows the groups in rounds: search the open edges, make the clearest merges, refit, and learn
//! from the seams so far. Doubtful merges wait, since a later round may close a loop with them.

use unpuzzle_vision::Cancelled;

use super::board::Board;
use super::calibrate::calibrate;
use super::propose::{Proposal, judge, proposals};
use super::prune::prune;
use super::refit::refit;
use super::seam::Seam;
use super::search;
use super::zoom::find_scales;

/// A round makes the merges whose lead is at least this share of the best one's.
const SHARE_OF_BEST: f32 = 0.35;
/// A lead of this many nats need not wait for better ones.
const CLEAR_LEAD: f32 = 10.0;
/// A smaller lead waits until other scales have been tried.
const FIRM_LEAD: f32 = 3.0;
/// When nothing more fits, merges with less than this lead over chance are decided once more.
const DOUBTFUL_LEAD: f32 = 8.0;
/// About how many matches a round judges.
const MATCHES: usize = 2000;
/// Far more than a job needs. They only bound the time.
const MOST_ROUNDS: usize = 60;
const MOST_ZOOMS: usize = 8;

/// Merges what can be merged, and gives the proposals that are left.
pub fn grow(board: &mut Board) -> Result<Vec<Proposal>, Cancelled> {
    let count = board.scraps.len();
    let first = propose(board)?;
    let likely = |p: &&Proposal| p.nats > p.rival.max(board.even_odds() - FIRM_LEAD);
    let best: Vec<&Seam> = first.iter().filter(likely).take(count).flat_map(|p| &p.seams).collect();
    calibrate(board, &best);

    let (mut zooms, mut has_doubted) = (0..MOST_ZOOMS, false);
    for _ in 0..MOST_ROUNDS {
        let left = propose(board)?;
        if !merge_clearest(board, &left, FIRM_LEAD) {
            if zooms.next().is_some() && find_scales(board)? {
                continue;
            }
            zooms = 0..0;
            // Where little else has joined, the fragments may well be strangers.
            let alone = board.members.iter().filter(|members| members.len() == 1).count();
            if !merge_clearest(board, &left, FIRM_LEAD * alone as f32 / count.max(1) as f32) {
                if has_doubted || !prune(board, board.even_odds() + DOUBTFUL_LEAD) {
                    return Ok(left);
                }
                has_doubted = true;
            }
        }
        refit(board);
        refit(board);
        let seams = board.seams();
        calibrate(board, &seams.iter().filter(|seam| seam.is_join()).collect::<Vec<_>>());
        board.task.observer.progress(
            "joining",
            count - board.group_count(),
            count.saturating_sub(1),
        );
    }
    propose(board)
}

fn propose(board: &Board) -> Result<Vec<Proposal>, Cancelled> {
    proposals(board, &search::matches(board, MATCHES, |_, _| true)?)
}

/// Whether there were any with more than the `least` lead.
fn merge_clearest(board: &mut Board, proposals: &[Proposal], least: f32) -> bool {
    let mut leads: Vec<(f32, &Proposal)> = proposals.iter().map(|p| (p.lead(board), p)).collect();
    leads.sort_by(|a, b| b.0.total_cmp(&a.0));
    let least =
        leads.first().map_or(least, |best| (best.0 * SHARE_OF_BEST).clamp(least, CLEAR_LEAD));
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
