//! How likely each piece's joins are to be right. A perfect fit is no proof, because dies repeat:
//! what counts is how much the best other way to fill the place would lose.

use rayon::prelude::*;
use unpuzzle_vision::stats::logistic;

use super::{areas, blocks};
use crate::assemble::search::{Assembler, SEAM_BONUS, Spot};
use crate::seam::{BEST_FIT, Scores, Seam, next_side};

/// Rivals tried from each neighbour's shortlist.
const RIVALS: usize = 4;
/// A rival this far behind on the very seam that suggests it is none.
const OUTCLASSED: f32 = 8.0;
/// A lead of this many nats rounds to certainty, so a larger one need not be worked out.
const CERTAIN: f32 = 13.0;
/// Scores are somewhat surer of themselves than they should be.
const TEMPERATURE: f32 = 1.6;
/// The lead, in nats, that a piece needs over "the right piece was never photographed".
const ABSENT_RIVAL: f32 = 4.0;
/// A seam in no good loop is even odds at this fit.
const LONE_SEAM: f32 = 7.0;
/// Among leftovers, two seams in a line are even odds when neither fits better than this.
const FAULT_LINE: f32 = -1.0;
/// Nats that a loop must add up to, for its seams not to count as lone.
const FAIR_LOOP: f32 = 4.0;
/// A seam that fits worse than this, in nats, is wrong or has a badly traced side.
const MISFIT: f32 = -8.0;
/// A board is strained if more than one seam in this many is such a misfit.
const STRAINED_ONE_IN: usize = 30;
/// And more of them than one badly traced piece makes.
const ONE_BAD_PIECE: usize = 4;
/// On a strained board, a piece is even odds when its best seam has this fit.
const OWN_EVIDENCE: f32 = 0.0;
/// At least so many pieces are judged on one thread, which remembers the seams that it measures.
const PIECES_AT_ONCE: usize = 128;

/// For each piece; meaningless for a loose one. Those that have one in `kept` are not judged again.
pub fn confidences(assembler: &Assembler, kept: &[Option<f32>]) -> Vec<f32> {
    let board = &assembler.board;
    let in_loop = assembler.in_good_loops(FAIR_LOOP);
    let finished: Vec<bool> =
        board.pieces().map(|group| board.size(group) > 1 && assembler.is_finished(group)).collect();
    let kept = |piece: usize| kept.get(piece).copied().flatten();
    let judged: Vec<usize> = board.pieces().filter(|&piece| kept(piece).is_none()).collect();
    let leads = leads(assembler, &judged, &finished);
    let area_leads = areas::leads(assembler);
    let misfits = board.seams().filter(|&(a, b)| assembler.fit(a, b) < MISFIT).count();
    let is_strained = assembler.is_flattered
        || (misfits > ONE_BAD_PIECE && STRAINED_ONE_IN * misfits > board.seams().count());
    let confidence = |piece: usize| {
        let spot = board.spot(piece);
        if assembler.constraints.was_placed(piece) || area_leads[piece] == Some(f32::INFINITY) {
            return 1.0;
        }
        if let Some(confidence) = kept(piece) {
            return confidence;
        }
        let lead = area_leads[piece].unwrap_or_else(|| {
            let lead = leads[piece];
            // That no rival is left proves something only if the rivals' own places are right.
            let fits = board.seams_on(piece, spot).map(|(a, b)| assembler.fit(a, b));
            if is_strained { lead.min(fits.fold(MISFIT, f32::max) - OWN_EVIDENCE) } else { lead }
        });
        // In an unfinished group, well-built parts can hang together by a chance seam or two.
        let lone = board
            .seams_on(piece, spot)
            .filter(|&(_, mate)| !assembler.constraints.are_joined(piece, mate / 4))
            .filter(|&(side, _)| !in_loop[side] && !finished[spot.group]);
        let weakest = lone.map(|(a, b)| assembler.fit(a, b) - LONE_SEAM).fold(lead, f32::min);
        let is_framed = assembler.frame(spot.group).is_closed();
        let lines = board
            .seams_on(piece, spot)
            .filter(|_| !is_framed)
            .filter_map(|seam| fit_of_line(assembler, seam));
        logistic(lines.map(|fit| fit - FAULT_LINE).fold(weakest, f32::min) / TEMPERATURE)
    };
    board.pieces().map(confidence).collect()
}

/// The better fit of a seam and the poorer of those that continue it. One poor seam is a damaged
/// side, but two in a line are where two sound blocks meet by chance, which no exchange of single
/// pieces would show.
fn fit_of_line(assembler: &Assembler, (a, b): Seam) -> Option<f32> {
    let onward = |side: usize| {
        let next = next_side(assembler.board.mate(next_side(side, 1))?, 1);
        Some(assembler.fit(next, assembler.board.mate(next)?))
    };
    [a, b]
        .into_iter()
        .filter_map(onward)
        .reduce(f32::min)
        .map(|onward| onward.max(assembler.fit(a, b)))
}

fn lead_over_rivals(assembler: &Assembler, piece: usize, finished: bool) -> f32 {
    let board = &assembler.board;
    let worth_on =
        |piece: usize, spot: Spot| assembler.worth_on(piece, spot, &assembler.frame(spot.group));
    let spot = board.spot(piece);
    let worth = worth_on(piece, spot);
    let turned =
        (1..4).map(|turn| worth - worth_on(piece, Spot { turn: (spot.turn + turn) % 4, ..spot }));
    let swapped = rivals(assembler, piece).map(|(rival, here)| {
        let there = board.spot(rival);
        let lead = worth + worth_on(rival, there) - worth_on(rival, here);
        let best_fit = |(own, mate): Seam| {
            let listed = assembler.scores.mates(mate).map(|(_, fit)| fit).next();
            assembler.fit(own, mate).max(listed.unwrap_or(BEST_FIT)) + SEAM_BONUS
        };
        let most_instead: f32 = board.seams_on(rival, there).map(best_fit).sum();
        if lead - most_instead.max(0.0) > CERTAIN {
            return CERTAIN;
        }
        let instead = assembler.best_turn(piece, there, &assembler.frame(there.group)).1;
        // Outside a finished puzzle the piece need not take the rival's place.
        let instead = if finished { instead } else { instead.max(0.0) };
        lead - instead
    });
    turned
        .chain(swapped)
        .fold(worth + if finished { ABSENT_RIVAL } else { -ABSENT_RIVAL }, f32::min)
}

/// The other pieces that its neighbours would take, each as it would lie in this piece's place.
fn rivals<'a>(assembler: &'a Assembler, piece: usize) -> impl Iterator<Item = (usize, Spot)> + 'a {
    let board = &assembler.board;
    board.seams_on(piece, board.spot(piece)).flat_map(move |(own, neighbour)| {
        let others = assembler.scores.mates(neighbour).filter(move |&(side, _)| side / 4 != piece);
        let others = others
            .filter(|&(side, _)| assembler.constraints.areas[side / 4].is_none())
            .take(RIVALS)
            .filter(move |&(_, fit)| fit > assembler.fit(own, neighbour) - OUTCLASSED);
        others.map(move |(side, _)| (side / 4, board.spot_against(neighbour, side)))
    })
}

/// For each of the `judged` pieces, the least that is lost by turning it or by any exchange of
/// pieces or blocks that moves it. `finished` tells that of each group.
fn leads(assembler: &Assembler, judged: &[usize], finished: &[bool]) -> Vec<f32> {
    let (sides, table) = (assembler.scores.sides, assembler.scores.table);
    let (constraints, board) = (assembler.constraints, &assembler.board);
    let of_some = |some: &[usize]| {
        let (scores, mut leads) = (Scores::new(sides, table), vec![f32::MAX; board.pieces().len()]);
        let assembler = Assembler::new(&scores, constraints, board.clone());
        let mut note = |piece: usize, loss: f32| leads[piece] = leads[piece].min(loss);
        for &piece in some {
            note(piece, lead_over_rivals(&assembler, piece, finished[board.spot(piece).group]));
            for (rival, spot) in rivals(&assembler, piece) {
                blocks::try_exchanges(&assembler, rival, spot, &mut note);
            }
        }
        leads
    };
    let least = |a: Vec<f32>, b: Vec<f32>| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect();
    let size = PIECES_AT_ONCE.max(judged.len() / 8);
    judged.par_chunks(size).map(of_some).reduce_with(least).unwrap_or_default()
}
