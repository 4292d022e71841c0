//! Chains the stages from pieces to an assembly, recalibrating the photos between rounds.

use unpuzzle_vision::{Cancelled, Observer};

use super::order;
use super::read_off::read_off;
use super::result::Assembly;
use super::search::{Assembler, Board, SMALL_PUZZLE};
use super::stage_pictures;
use crate::calibrate::Calibrated;
use crate::decision::Constraints;
use crate::piece::{Piece, SideKind};
use crate::seam::{Effort, ScoreTable, Scores, Seam, Search};

/// Bounds the time for a puzzle that keeps changing without being finished.
const MOST_ROUNDS: usize = 8;
/// Among scattered pieces, later rounds would learn mostly from chance seams.
const SCATTERED_ROUNDS: usize = 2;
/// Each round fits the photos and the weights to the last one's seams, right or wrong. A large
/// puzzle that needs this many may have been finished wrongly, with no rival left to show it.
const FLATTERING_ROUNDS: usize = 4;
/// The new seams that call for another round, as a multiple of those that calibrated this one.
/// While the puzzle is open, nearly any do.
const NEWS_WHEN_OPEN: f32 = 0.01;
/// A large finished puzzle has so many seams that half as many again hardly change the calibration.
const NEWS_WHEN_DONE: f32 = 0.5;
/// One that is beyond doubt, or gained no seam, needs only to have been calibrated at all, for the
/// picture's sake.
const NEWS_WHEN_CERTAIN: f32 = 1e6;
/// Pieces may be a whole puzzle if they have this share of the flat sides of a square one.
const WHOLE_BORDER: f32 = 0.9;
/// A puzzle is hard while fewer than this share of its seams are trusted.
const HARD_BELOW: f32 = 0.4;
/// Beyond this many pieces, a first round with short lists saves more than another round costs.
const LARGE_PUZZLE: usize = 200;
/// Earlier placements this sure calibrate the photos.
const SURE: f32 = 0.9;

/// Puts the pieces together as far as they go. The result depends on nothing but the pieces.
pub fn assemble(pieces: &[Piece], observer: &dyn Observer) -> Result<Assembly, Cancelled> {
    reassemble(pieces, &Assembly::default(), &Constraints::new(pieces, &[]), observer)
}

/// Solves again from `previous`, within the `constraints`. Pieces may have been added at the end of
/// `pieces` since, and decisions added or taken back. Groups keep the way they lie.
pub fn reassemble(
    pieces: &[Piece],
    previous: &Assembly,
    constraints: &Constraints,
    observer: &dyn Observer,
) -> Result<Assembly, Cancelled> {
    if !previous.groups.is_empty() {
        return in_rounds(pieces, previous, constraints, observer);
    }
    let (sorted, numbers) = order::by_content(pieces);
    let constraints = constraints.renumbered(&sorted, &numbers);
    Ok(order::restored(in_rounds(&sorted, &Assembly::default(), &constraints, observer)?, &numbers))
}

fn in_rounds(
    pieces: &[Piece],
    previous: &Assembly,
    constraints: &Constraints,
    observer: &dyn Observer,
) -> Result<Assembly, Cancelled> {
    let wanted: Vec<&Piece> = constraints.wanted().map(|piece| &pieces[piece]).collect();
    let mut calibrated = observer.stage("calibrate", || Calibrated::new(pieces));
    let earlier = Board::of(previous, pieces.len()).0;
    let mut board = earlier.clone();
    let mut trusted = sure_seams(&board, previous, pieces);
    let may_be_whole = may_be_whole(&wanted);
    let (mut round, mut effort, mut last) = (0, Effort::Usual, None);
    loop {
        round += 1;
        effort = effort.max(effort_needed(&wanted, &trusted));
        if !trusted.is_empty() {
            observer.stage("calibrate", || calibrated.refine(pieces, &trusted));
        }
        let is_glance =
            round == 1 && trusted.is_empty() && may_be_whole && wanted.len() > LARGE_PUZZLE;
        let first = if is_glance { Search::Glance } else { Search::All };
        let search = last.as_ref().map_or(first, Search::After);
        let table = observer.stage("score-seams", || {
            ScoreTable::new(&calibrated.sides, &trusted, constraints, effort, search)
        });
        observer.check()?;
        let scores = Scores::new(&calibrated.sides, &table);
        let mut assembler = Assembler::new(&scores, constraints, board.clone());
        observer.stage("assemble", || {
            assembler.run(!trusted.is_empty());
            if effort == Effort::Thorough {
                assembler.fall_back_on(&board);
            }
        });
        observer.check()?;
        let now_trusted = assembler.trusted_seams();
        let is_futile = round >= SCATTERED_ROUNDS && !may_be_whole && assembler.is_scattered();
        let goes_on =
            is_glance || (!is_futile && would_learn(&assembler, &board, &trusted, &now_trusted));
        if round == MOST_ROUNDS || !goes_on {
            if !previous.groups.is_empty() {
                assembler.prefer(&earlier);
            }
            assembler.undo_chance_joins(&earlier);
            assembler.is_flattered = round >= FLATTERING_ROUNDS && wanted.len() > SMALL_PUZZLE;
            stage_pictures::of_seams(pieces, &assembler, observer);
            return Ok(observer
                .stage("lay-out", || read_off(pieces, &calibrated, &assembler, previous, &[])));
        }
        (trusted, board) = (now_trusted, assembler.board);
        last = Some(table);
    }
}

/// Whether another round is worth its time. It would differ from this one only by what the newly
/// trusted seams teach, so there must be enough of those: and the better the board already is, the
/// more it takes. `start` is the board that this round began with.
fn would_learn(
    assembler: &Assembler,
    start: &Board,
    trusted: &[Seam],
    now_trusted: &[Seam],
) -> bool {
    let new = now_trusted.iter().filter(|seam| trusted.binary_search(seam).is_err()).count();
    let is_large = assembler.constraints.wanted().count() > SMALL_PUZZLE;
    let has_held = assembler.board.seams().all(|(a, b)| start.mate(a) == Some(b));
    let enough = if has_held || assembler.is_beyond_doubt() {
        NEWS_WHEN_CERTAIN
    } else if is_large && assembler.is_done() && assembler.scores.effort() == Effort::Usual {
        NEWS_WHEN_DONE
    } else {
        NEWS_WHEN_OPEN
    };
    new as f32 > enough * trusted.len() as f32
}

/// Thorough once a round has left a large puzzle with few of its seams trusted.
fn effort_needed(pieces: &[&Piece], trusted: &[Seam]) -> Effort {
    let hidden = pieces.iter().flat_map(|piece| piece.hidden_sides()).filter(|&hidden| hidden);
    let seams = (4 * pieces.len() - flats(pieces)).saturating_sub(hidden.count()) / 2;
    let is_hard = pieces.len() > SMALL_PUZZLE
        && !trusted.is_empty()
        && (trusted.len() as f32) < HARD_BELOW * seams as f32;
    if may_be_whole(pieces) && is_hard { Effort::Thorough } else { Effort::Usual }
}

/// Leftovers have few true seams to find, and are known by having too few flat sides for a border.
fn may_be_whole(pieces: &[&Piece]) -> bool {
    flats(pieces) as f32 > WHOLE_BORDER * 4.0 * (pieces.len() as f32).sqrt()
}

fn flats(pieces: &[&Piece]) -> usize {
    pieces.iter().flat_map(|piece| piece.sides()).filter(|&kind| kind == SideKind::Flat).count()
}

/// The seams of `assembly` that calibrate the photos. `board` is its board.
pub(super) fn sure_seams(board: &Board, assembly: &Assembly, pieces: &[Piece]) -> Vec<Seam> {
    let is_sure = |side: usize| {
        let placement = assembly.placements[side / 4].as_ref();
        placement.is_some_and(|placement| placement.confidence >= SURE)
            && !pieces[side / 4].hidden_sides()[side % 4]
    };
    board.seams().filter(|&(a, b)| is_sure(a) && is_sure(b)).collect()
}
