//! Finds the tilt of a photo that was not taken from straight above.
//!
//! In such a photo the near fragments are larger than the far ones, and too few match for `refit`
//! to learn from. So the tilt is moved, step by step, the way in which more of them do.

use std::f32::consts::TAU;

use unpuzzle_vision::stats::best_by;
use unpuzzle_vision::{Cancelled, Point};

use super::board::Board;
use super::propose::proposals;
use super::search;

/// A step, in the lens's terms of perspective: about 6 degrees. It is tried in so many directions.
const STEP: f32 = 0.075;
const DIRECTIONS: usize = 6;
const MOST_STEPS: usize = 3;
/// A step must gain this many nats.
const COST: f32 = 4.0;
/// Proposals count from this many nats below even odds, since a half-right tilt weakens them.
const SLACK: f32 = 1.0;
/// Only the fullest pictures are tried, and only those with this many scraps.
const MOST_PICTURES: usize = 6;
const FEWEST_SCRAPS: usize = 5;
/// Matches that are judged at each tilt.
const MATCHES: usize = 300;

/// Whether any picture got a tilt.
pub fn find_tilts(board: &mut Board) -> Result<bool, Cancelled> {
    let mut pictures = vec![Vec::new(); board.lenses.len()];
    board.scraps.iter().enumerate().for_each(|(index, scrap)| pictures[scrap.picture].push(index));
    pictures.retain(|scraps| scraps.len() >= FEWEST_SCRAPS);
    pictures.sort_by_key(|scraps| std::cmp::Reverse(scraps.len()));
    let mut any = false;
    for scraps in pictures.iter().take(MOST_PICTURES) {
        let mut best = (Point::ZERO, worth(board, scraps, Point::ZERO)?);
        for _ in 0..MOST_STEPS {
            let around = (0..DIRECTIONS).map(|k| {
                let tilt = best.0 + Point::from_angle(k as f32 * TAU / DIRECTIONS as f32) * STEP;
                Ok((tilt, worth(board, scraps, tilt)?))
            });
            let next = best_by(around.collect::<Result<Vec<_>, Cancelled>>()?, |tried| tried.1);
            let Some(next) = next.filter(|next| next.1 > best.1 + COST) else { break };
            (best, any) = (next, true);
        }
        set_tilt(board, scraps, best.0);
    }
    Ok(any)
}

fn set_tilt(board: &mut Board, scraps: &[usize], tilt: Point) {
    board.lenses[board.scraps[scraps[0]].picture].set_tilt(tilt);
    board.redraw_some(scraps);
}

/// How well the scraps of one picture match each other at this tilt, in nats.
fn worth(board: &mut Board, scraps: &[usize], tilt: Point) -> Result<f32, Cancelled> {
    set_tilt(board, scraps, tilt);
    let is_own = |scrap: usize| board.scraps[scrap].picture == board.scraps[scraps[0]].picture;
    let found = proposals(board, &search::matches(board, MATCHES, |a, b| is_own(a) && is_own(b))?)?;
    let unrivalled = found.iter().filter(|proposal| proposal.nats > proposal.rival);
    Ok(unrivalled.map(|proposal| (proposal.nats + SLACK - board.even_odds()).max(0.0)).sum())
}
