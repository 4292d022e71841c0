//! Chains the stages from pieces to an assembly, recalibrating the photos between rounds.

use unpuzzle_vision::{Cancelled, Observer};

use super::read_off::read_off;
use super::result::Assembly;
use super::search::{Assembler, Board, SMALL_PUZZLE};
use super::stage_pictures;
use crate::calibrate::Calibrated;
use crate::decision::Constraints;
use crate::piece::{Piece, SideKind};
use crate::seam::{Effort, ScoreTable, Scores, Seam};

const MOST_ROUNDS: usize = 8;
/// Earlier placements this sure calibrate the photos.
const SURE: f32 = 0.9;

/// Puts the pieces together as far as they go. The result depends on nothing but the pieces.
pub fn assemble(pieces: &[Piece], observer: &dyn Observer) -> Result<Assembly, Cancelled> {
    reassemble(pieces, &Assembly::default(), &Constraints::new(pieces.len(), &[]), observer)
}

/// Solves again from `previous`, within the `constraints`. Pieces may have been added at the end of
/// `pieces` since, and decisions added or taken back. Groups keep the way they lie.
pub fn reassemble(
    pieces: &[Piece],
    previous: &Assembly,
    constraints: &Constraints,
    observer: &dyn Observer,
) -> Result<Assembly, Cancelled> {
    let wanted: Vec<&Piece> = constraints.wanted().map(|piece| &pieces[piece]).collect();
    let mut calibrated = observer.stage("calibrate", || Calibrated::new(pieces));
    let earlier = Board::of(previous, pieces.len()).0;
    let mut board = earlier.clone();
    let mut trusted = sure_seams(&board, previous);
    let (mut round, mut effort) = (0, Effort::Usual);
    loop {
        round += 1;
        effort = effort.max(effort_needed(&wanted, &trusted));
        if !trusted.is_empty() {
            observer.stage("calibrate", || calibrated.refine(pieces, &trusted));
        }
        let table = observer.stage("score-seams", || {
            ScoreTable::new(&calibrated.sides, &trusted, constraints, effort)
        });
        observer.check()?;
        let scores = Scores::new(&calibrated.sides, &table);
        let mut assembler = Assembler::new(&scores, constraints, board.clone());
        observer.stage("assemble", || {
            assembler.run(!trusted.is_empty());
            let is_correcting = round == 1 && !previous.groups.is_empty();
            if effort == Effort::Thorough || (is_correcting && !assembler.is_done()) {
                assembler.fall_back_on(&board);
            }
        });
        observer.check()?;
        let now_trusted = assembler.trusted_seams();
        let unchanged = assembler.board.seams().all(|(a, b)| board.mate(a) == Some(b));
        let only_decisions_changed = previous.placements.len() == pieces.len();
        let is_answer = only_decisions_changed || (assembler.is_done() && effort == Effort::Usual);
        let settled = unchanged
            || assembler.is_beyond_doubt()
            || (is_answer && is_well_calibrated(&wanted, &trusted, &now_trusted))
            || (round > 2 && has_stalled(&trusted, &now_trusted));
        if round == MOST_ROUNDS || now_trusted.is_empty() || (settled && !trusted.is_empty()) {
            if !previous.groups.is_empty() {
                assembler.prefer(&earlier);
            }
            stage_pictures::of_seams(pieces, &assembler, observer);
            return Ok(
                observer.stage("lay-out", || read_off(pieces, &calibrated, &assembler, previous))
            );
        }
        (trusted, board) = (now_trusted, assembler.board);
    }
}

/// Changes `previous` no more than the `constraints` demand, and offers it the `fresh` pieces. This
/// takes one round, with the photos calibrated by the sure seams of `previous`.
pub fn mend(
    pieces: &[Piece],
    previous: &Assembly,
    constraints: &Constraints,
    fresh: &[usize],
    observer: &dyn Observer,
) -> Result<Assembly, Cancelled> {
    let board = Board::of(previous, pieces.len()).0;
    let (calibrated, table) =
        observer.stage("score-seams", || scored_by(pieces, previous, &board, constraints));
    observer.check()?;
    let scores = Scores::new(&calibrated.sides, &table);
    let mut assembler = Assembler::new(&scores, constraints, board);
    observer.stage("assemble", || assembler.mend(fresh));
    observer.check()?;
    stage_pictures::of_seams(pieces, &assembler, observer);
    Ok(observer.stage("lay-out", || read_off(pieces, &calibrated, &assembler, previous)))
}

/// The sides and their scores, as the sure seams of a result calibrate them. `board` is its board.
pub(super) fn scored_by(
    pieces: &[Piece],
    assembly: &Assembly,
    board: &Board,
    constraints: &Constraints,
) -> (Calibrated, ScoreTable) {
    let trusted = sure_seams(board, assembly);
    let mut calibrated = Calibrated::new(pieces);
    calibrated.refine(pieces, &trusted);
    let table = ScoreTable::new(&calibrated.sides, &trusted, constraints, Effort::Usual);
    (calibrated, table)
}

/// A large puzzle has so many seams that half as many again hardly change the calibration.
fn is_well_calibrated(pieces: &[&Piece], trusted: &[Seam], now_trusted: &[Seam]) -> bool {
    pieces.len() > SMALL_PUZZLE && 3 * trusted.len() > 2 * now_trusted.len()
}

fn has_stalled(trusted: &[Seam], now_trusted: &[Seam]) -> bool {
    now_trusted.iter().filter(|seam| trusted.binary_search(seam).is_err()).count()
        <= trusted.len() / 100
}

/// Thorough once a round has left a large puzzle with under two fifths of its seams trusted.
/// Leftovers have few true seams to find, and are known by having too few flat sides for a border.
fn effort_needed(pieces: &[&Piece], trusted: &[Seam]) -> Effort {
    let flats = pieces
        .iter()
        .flat_map(|piece| piece.sides())
        .filter(|&kind| kind == SideKind::Flat)
        .count();
    let seams = (4 * pieces.len() - flats) / 2;
    let is_whole = flats as f32 > 0.9 * 4.0 * (pieces.len() as f32).sqrt();
    let is_hard =
        pieces.len() > SMALL_PUZZLE && !trusted.is_empty() && 5 * trusted.len() < 2 * seams;
    if is_whole && is_hard { Effort::Thorough } else { Effort::Usual }
}

fn sure_seams(board: &Board, assembly: &Assembly) -> Vec<Seam> {
    let is_sure = |side: usize| {
        assembly.placements[side / 4].as_ref().is_some_and(|placement| placement.confidence >= SURE)
    };
    board.seams().filter(|&(a, b)| is_sure(a) && is_sure(b)).collect()
}
