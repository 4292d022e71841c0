//! From the assembler's board to the result: groups the right way round, transforms, confidences
//! and clutter.

use unpuzzle_vision::stats::median;

use super::result::{Assembly, Group, Placement, move_to_origin, quarter_turn};
use super::search::{Assembler, Cell, Spot, turned_cell};
use super::{confidence, poses};
use crate::calibrate::Calibrated;
use crate::piece::Piece;

/// Even in wild cuts of rows and columns, few pieces are less square than this.
const ODD_SQUARENESS: f32 = 0.45;
/// Left over from a finished puzzle, a thing with less than this share of the usual squareness is
/// clutter.
const CLUTTER_SQUARENESS: f32 = 0.7;
/// Confidences are rounded to this many steps, which keeps the JSON short.
const CONFIDENCE_STEPS: f32 = 1000.0;
/// So many odd pieces may be clutter in any puzzle.
const STRAY_ODD_PIECES: usize = 2;
/// A cut is free-form if at least one piece in this many is odd.
const ODD_ONE_IN: usize = 5;

/// Groups lie as they did in `previous`, if it has them. Pieces that have a confidence in
/// `kept` are not judged again.
pub fn read_off(
    pieces: &[Piece],
    calibrated: &Calibrated,
    assembler: &Assembler,
    previous: &Assembly,
    kept: &[Option<f32>],
) -> Assembly {
    let mut assembly = Assembly { placements: vec![None; pieces.len()], ..Assembly::default() };
    if is_irregular(pieces, assembler) {
        return Assembly { irregular_cut: true, ..assembly };
    }
    let (board, groups) = (&assembler.board, assembler.board.groups());
    let (poses, confidences) =
        (poses::poses(board, &calibrated.sides), confidence::confidences(assembler, kept));
    for (index, &group) in groups.iter().enumerate() {
        let quarter_turns = way_to_lie(assembler, group, previous);
        let cell_of = |piece: usize| turned_cell(board.spot(piece).cell, quarter_turns);
        let over = |pick: fn(i32, i32) -> i32| {
            board.members(group).map(cell_of).reduce(|a: Cell, b| (pick(a.0, b.0), pick(a.1, b.1)))
        };
        let (Some((top, left)), Some((bottom, right))) = (over(i32::min), over(i32::max)) else {
            continue;
        };
        let mut borders = assembler.sure_borders(group);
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
                transform: (0..quarter_turns)
                    .fold(transform, |transform, _| quarter_turn() * transform),
                confidence: (confidences[piece] * CONFIDENCE_STEPS).round() / CONFIDENCE_STEPS,
            });
        }
    }
    assembly.clutter = clutter(pieces, assembler);
    let wanted = assembler.constraints.wanted().count() - assembly.clutter.len();
    let is_whole = |group: &Group| {
        group.borders == [true; 4] && [group.rows * group.cols, wanted] == [group.pieces; 2]
    };
    assembly.complete = assembly.groups.first().is_some_and(is_whole) && !assembly.is_in_doubt();
    move_to_origin(&mut assembly, pieces);
    assembly
}

/// Pieces of a free-form cut lack four plain corners, and make no rectangle.
fn is_irregular(pieces: &[Piece], assembler: &Assembler) -> bool {
    let constraints = assembler.constraints;
    let odd =
        constraints.wanted().filter(|&piece| pieces[piece].squareness < ODD_SQUARENESS).count();
    odd > STRAY_ODD_PIECES
        && ODD_ONE_IN * odd >= constraints.wanted().count()
        && constraints.joins.is_empty()
        && !assembler.is_done()
}

fn clutter(pieces: &[Piece], assembler: &Assembler) -> Vec<usize> {
    let (board, usual) = (&assembler.board, median(pieces.iter().map(|piece| piece.squareness)));
    let is_loose = |piece: usize| board.size(board.spot(piece).group) == 1;
    let odd = assembler
        .constraints
        .wanted()
        .filter(|&piece| is_loose(piece) && pieces[piece].squareness < CLUTTER_SQUARENESS * usual);
    if assembler.is_done() { odd.collect() } else { Vec::new() }
}

/// The quarter turns that lay a group as most of its pieces lay before, or else as its built area
/// lies in its photo, or else with its long side across.
fn way_to_lie(assembler: &Assembler, group: usize, previous: &Assembly) -> usize {
    let mut votes = [0; 4];
    for piece in assembler.board.members(group) {
        if let Some(Some(before)) = previous.placements.get(piece) {
            votes[(assembler.board.spot(piece).turn + 4 - usize::from(before.turn % 4)) % 4] += 1;
        }
    }
    let favourite = (0..4)
        .max_by_key(|&turns| votes[turns])
        .filter(|&turns| 2 * votes[turns] >= assembler.board.size(group));
    let built = assembler.constraints.largest_area(assembler.board.members(group));
    let as_photographed = built.map(|piece| assembler.board.spot(piece).turn);
    favourite.or(as_photographed).unwrap_or_else(|| {
        let side_length = |side: usize| {
            assembler.scores.sides[side]
                .corners
                .into_iter()
                .reduce(|a, b| b - a)
                .map_or(0.0, |chord| chord.length())
        };
        let span = |parity: usize| {
            let sides = assembler.board.members(group).flat_map(|piece| 4 * piece..4 * piece + 4);
            sides
                .filter(|&side| assembler.board.direction_of(side) % 2 == parity)
                .map(side_length)
                .sum::<f32>()
        };
        let (rows, cols) = assembler.frame(group).rows_and_cols();
        usize::from(rows as f32 * span(1) > cols as f32 * span(0))
    })
}
