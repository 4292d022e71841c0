//! Chains the stages from pieces to an assembly, recalibrating the photos between rounds.

use unpuzzle_vision::stats::median;
use unpuzzle_vision::{Cancelled, Observer};

use crate::assemble::{Assembler, Board, Cell, SMALL_PUZZLE, Spot, turned_cell};
use crate::assembly::{Assembly, Group, Placement};
use crate::calibrate::Calibrated;
use crate::decision::{Decision, Rules};
use crate::piece::{Piece, SideKind};
use crate::seam::{Effort, ScoreTable, Scores, Seam};
use crate::{confidence, layout, stage_pictures};

const MOST_ROUNDS: usize = 8;
/// Even in wild cuts of rows and columns, few pieces are less square than this.
const ODD_SQUARENESS: f32 = 0.45;
/// Left over from a finished puzzle, a thing with less than this share of the usual squareness is clutter.
const CLUTTER_SQUARENESS: f32 = 0.7;
/// Earlier placements this sure calibrate the photos.
const SURE: f32 = 0.9;

/// Puts the pieces together as far as they go. The result depends on nothing but the pieces.
pub fn assemble(pieces: &[Piece], observer: &dyn Observer) -> Result<Assembly, Cancelled> {
    reassemble(pieces, &Assembly::default(), &[], observer)
}

/// Solves again from `previous`, respecting `decisions`. Pieces may have been added at the end of `pieces` since, and
/// decisions added or taken back. Groups keep the way they lie.
pub fn reassemble(
    pieces: &[Piece],
    previous: &Assembly,
    decisions: &[Decision],
    observer: &dyn Observer,
) -> Result<Assembly, Cancelled> {
    let rules = Rules::new(pieces.len(), decisions);
    let mut calibrated = observer.stage("calibrate", || Calibrated::new(pieces));
    let mut board = Board::of(previous, pieces.len()).0;
    let mut trusted = sure_seams(&board, previous);
    let (mut round, mut effort) = (0, Effort::Usual);
    loop {
        round += 1;
        effort = effort.max(effort_needed(pieces, &trusted));
        if !trusted.is_empty() {
            observer.stage("calibrate", || calibrated.refine(pieces, &trusted));
        }
        let table = observer.stage("score-seams", || ScoreTable::new(&calibrated.sides, &trusted, &rules, effort));
        observer.check()?;
        let scores = Scores::new(&calibrated.sides, &table);
        let mates_before = board.mates();
        let is_dogged = effort == Effort::Dogged;
        let earlier = (is_dogged || (round == 1 && !previous.groups.is_empty())).then(|| board.clone());
        let mut assembler = Assembler::new(&scores, &rules, board);
        observer.stage("assemble", || {
            assembler.run(!trusted.is_empty());
            if let Some(earlier) = earlier.filter(|_| is_dogged || !assembler.is_done()) {
                assembler.fall_back_on(earlier);
            }
        });
        observer.check()?;
        let now_trusted = assembler.trusted_seams();
        let unchanged = assembler.board.seams().all(|(a, b)| mates_before[a] == Some(b));
        let news = now_trusted.iter().filter(|seam| trusted.binary_search(seam).is_err()).count();
        // A large puzzle has so many seams that more of them hardly change the calibration.
        let well_calibrated = pieces.len() > SMALL_PUZZLE && 3 * trusted.len() > 2 * now_trusted.len();
        let only_decisions_changed = previous.placements.len() == pieces.len();
        let settled = unchanged
            || (well_calibrated && (only_decisions_changed || (assembler.is_done() && !is_dogged)))
            || assembler.is_beyond_doubt()
            || (news <= trusted.len() / 100 && round > 2);
        if round == MOST_ROUNDS || now_trusted.is_empty() || (settled && !trusted.is_empty()) {
            stage_pictures::of_seams(pieces, &assembler, observer);
            return Ok(observer.stage("lay-out", || report(pieces, &calibrated, &assembler, previous)));
        }
        (trusted, board) = (now_trusted, assembler.board);
    }
}

/// Dogged once a round has left a large puzzle with under two fifths of its seams trusted. Leftovers have few true
/// seams to find, and are known by having too few flat sides for a border.
fn effort_needed(pieces: &[Piece], trusted: &[Seam]) -> Effort {
    let flats = pieces.iter().flat_map(Piece::sides).filter(|&kind| kind == SideKind::Flat).count();
    let seams = (4 * pieces.len() - flats) / 2;
    let is_whole = flats as f32 > 0.9 * 4.0 * (pieces.len() as f32).sqrt();
    let is_hard = pieces.len() > SMALL_PUZZLE && !trusted.is_empty() && 5 * trusted.len() < 2 * seams;
    if is_whole && is_hard { Effort::Dogged } else { Effort::Usual }
}

pub(crate) fn sure_seams(board: &Board, assembly: &Assembly) -> Vec<Seam> {
    let is_sure =
        |side: usize| assembly.placements[side / 4].as_ref().is_some_and(|placement| placement.confidence >= SURE);
    board.seams().filter(|&(a, b)| is_sure(a) && is_sure(b)).collect()
}

fn report(pieces: &[Piece], calibrated: &Calibrated, assembler: &Assembler, previous: &Assembly) -> Assembly {
    let mut assembly = Assembly { placements: vec![None; pieces.len()], ..Assembly::default() };
    if is_irregular(pieces, assembler) {
        return Assembly { irregular_cut: true, ..assembly };
    }
    let (board, groups) = (&assembler.board, assembler.board.groups());
    let (poses, confidences) = (layout::poses(board, &calibrated.sides), confidence::confidences(assembler));
    for (index, &group) in groups.iter().enumerate() {
        let quarter_turns = way_to_lie(assembler, group, previous);
        let cell_of = |piece: usize| turned_cell(board.spot(piece).cell, quarter_turns);
        let over = |pick: fn(i32, i32) -> i32| {
            board.members(group).map(cell_of).reduce(|a: Cell, b| (pick(a.0, b.0), pick(a.1, b.1)))
        };
        let (Some((top, left)), Some((bottom, right))) = (over(i32::min), over(i32::max)) else { continue };
        let mut borders = assembler.frame(group).borders();
        borders.rotate_right(quarter_turns);
        let (rows, cols) = ((bottom - top + 1) as usize, (right - left + 1) as usize);
        assembly.groups.push(Group { rows, cols, pieces: board.size(group), borders });
        for piece in board.members(group) {
            let (Spot { turn, .. }, (row, col)) = (board.spot(piece), cell_of(piece));
            let transform = poses[piece].transform(calibrated, piece, &pieces[piece]);
            assembly.placements[piece] = Some(Placement {
                group: index,
                row: (row - top) as usize,
                col: (col - left) as usize,
                turn: ((turn + 4 - quarter_turns) % 4) as u8,
                transform: (0..quarter_turns).fold(transform, |transform, _| layout::quarter_turn() * transform),
                confidence: (confidences[piece] * 1000.0).round() / 1000.0,
            });
        }
    }
    assembly.clutter = clutter(pieces, assembler);
    let wanted = assembler.wanted() - assembly.clutter.len();
    assembly.complete =
        groups.first().is_some_and(|&group| assembler.is_finished(group) && board.size(group) == wanted);
    layout::move_to_origin(&mut assembly, pieces);
    assembly
}

/// Pieces of a free-form cut lack four plain corners, and make no rectangle.
fn is_irregular(pieces: &[Piece], assembler: &Assembler) -> bool {
    let odd = pieces.iter().filter(|piece| piece.squareness < ODD_SQUARENESS).count();
    odd > 2 && 5 * odd >= pieces.len() && assembler.rules.joins.is_empty() && !assembler.is_done()
}

fn clutter(pieces: &[Piece], assembler: &Assembler) -> Vec<usize> {
    let (board, usual) = (&assembler.board, median(pieces.iter().map(|piece| piece.squareness)));
    let is_loose = |piece: usize| board.size(board.spot(piece).group) == 1 && !assembler.rules.set_aside[piece];
    let odd = board.pieces().filter(|&piece| is_loose(piece) && pieces[piece].squareness < CLUTTER_SQUARENESS * usual);
    if assembler.is_done() { odd.collect() } else { Vec::new() }
}

/// The quarter turns that lay a group as most of its pieces lay before, or else with its long side across.
fn way_to_lie(assembler: &Assembler, group: usize, previous: &Assembly) -> usize {
    let mut votes = [0; 4];
    for piece in assembler.board.members(group) {
        if let Some(Some(before)) = previous.placements.get(piece) {
            votes[(assembler.board.spot(piece).turn + 4 - usize::from(before.turn % 4)) % 4] += 1;
        }
    }
    let favourite =
        (0..4).max_by_key(|&turns| votes[turns]).filter(|&turns| 2 * votes[turns] >= assembler.board.size(group));
    favourite.unwrap_or_else(|| {
        let side_length = |side: usize| {
            assembler.scores.sides[side].corners.into_iter().reduce(|a, b| b - a).map_or(0.0, |chord| chord.length())
        };
        let span = |parity: usize| {
            let sides = assembler.board.members(group).flat_map(|piece| 4 * piece..4 * piece + 4);
            sides.filter(|&side| assembler.board.direction_of(side) % 2 == parity).map(side_length).sum::<f32>()
        };
        let (rows, cols) = assembler.frame(group).rows_and_cols();
        usize::from(rows as f32 * span(1) > cols as f32 * span(0))
    })
}
