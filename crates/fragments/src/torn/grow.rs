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
use super::tilt::find_tilts;
use super::zoom::find_scales;

/// A round makes the merges whose lead is at least this share of the best one's.
const SHARE_OF_BEST: f32 = 0.35;
/// A lead of this many nats need not wait for better ones.
const CLEAR_LEAD: f32 = 10.0;
/// A smaller lead waits until other scales have been tried.
const FIRM_LEAD: f32 = 3.0;
/// When nothing more fits, merges with less than this lead over chance are decided once more.
const DOUBTFUL_LEAD: f32 = 8.0;
/// At last merges are made on trial, down to this many nats below even odds, for so many rounds.
const TRIAL_DEFICIT: f32 = 3.0;
const TRIAL_ROUNDS: usize = 4;
/// In the end, a pair among strangers needs this many times the caution.
const LAST_CAUTION: f32 = 3.0;
/// Steps of the last fit, which the picture is painted from.
const LAST_FITS: usize = 4;
/// About how many matches a round judges.
const MATCHES: usize = 2000;
/// Far more than a job needs. They only bound the time.
const MOST_ROUNDS: usize = 30;
const MOST_ZOOMS: usize = 8;
const MOST_TRIALS: usize = 3;

/// Merges what can be merged, and gives the proposals that are left.
pub fn grow(board: &mut Board) -> Result<Vec<Proposal>, Cancelled> {
    warm_up(board)?;
    let mut left = merge_down_to(board, propose(board)?, FIRM_LEAD, MOST_ROUNDS)?;
    for _ in 0..MOST_ZOOMS {
        if !find_scales(board)? {
            break;
        }
        left = merge_down_to(board, propose(board)?, FIRM_LEAD, MOST_ROUNDS)?;
    }
    let least = caution(board);
    left = merge_down_to(board, left, least, MOST_ROUNDS)?;
    if !left.is_empty() && prune(board, board.even_odds() + DOUBTFUL_LEAD) {
        left = merge_down_to(board, propose(board)?, least, MOST_ROUNDS)?;
    }
    for _ in 0..MOST_TRIALS {
        let (groups, even_odds, before) = (board.group_count(), board.even_odds(), caution(board));
        left = merge_down_to(board, left, -TRIAL_DEFICIT, TRIAL_ROUNDS)?;
        // What stands up to half the caution shows how much of it is still due.
        if board.group_count() < groups
            && prune(board, even_odds + before / 2.0) | prune(board, even_odds + caution(board))
        {
            refit(board);
            left = propose(board)?;
        }
        if board.group_count() >= groups {
            break;
        }
    }
    if prune(board, board.even_odds() + LAST_CAUTION * caution(board)) {
        left = propose(board)?;
    }
    (0..LAST_FITS).for_each(|_| refit(board));
    Ok(left)
}

/// Learns from the best pairs, before any is joined, how true seams fit.
fn warm_up(board: &mut Board) -> Result<(), Cancelled> {
    let count = board.scraps.len();
    let mut first = propose(board)?;
    let firm = first.iter().filter(|proposal| proposal.lead(board) > FIRM_LEAD).count();
    if 2 * firm < count && find_tilts(board)? {
        first = propose(board)?;
    }
    let is_likely = |p: &&Proposal| p.nats > p.rival.max(board.even_odds() - FIRM_LEAD);
    let likely = first.iter().filter(is_likely).take(count).flat_map(|p| &p.seams);
    let best: Vec<&Seam> = likely.collect();
    calibrate(board, &best);
    Ok(())
}

/// The lead that a merge needs. Where little has joined, the fragments may well be strangers.
fn caution(board: &Board) -> f32 {
    let alone = board.members.iter().filter(|members| members.len() == 1).count();
    FIRM_LEAD * alone as f32 / board.scraps.len().max(1) as f32
}

/// Goes on from these proposals until none has the `least` lead, and gives those that are left.
fn merge_down_to(
    board: &mut Board,
    mut left: Vec<Proposal>,
    least: f32,
    rounds: usize,
) -> Result<Vec<Proposal>, Cancelled> {
    for _ in 0..rounds {
        if !merge_clearest(board, &left, least) {
            break;
        }
        refit(board);
        refit(board);
        let seams = board.seams();
        calibrate(board, &seams.iter().filter(|seam| seam.is_join()).collect::<Vec<_>>());
        let count = board.scraps.len();
        board.task.observer.progress("joining", count - board.group_count(), count - 1);
        left = propose(board)?;
    }
    Ok(left)
}

fn propose(board: &Board) -> Result<Vec<Proposal>, Cancelled> {
    proposals(board, &search::matches(board, MATCHES, |_, _| true)?)
}

/// Whether there were any with more than the `least` lead.
fn merge_clearest(board: &mut Board, proposals: &[Proposal], least: f32) -> bool {
    let mut leads: Vec<(f32, &Proposal)> =
        proposals.iter().filter(|p| p.nats > p.rival).map(|p| (p.lead(board), p)).collect();
    leads.sort_by(|a, b| b.0.total_cmp(&a.0));
    let least = leads
        .first()
        .map_or(least, |best| (least + (best.0 - least) * SHARE_OF_BEST).clamp(least, CLEAR_LEAD));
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
