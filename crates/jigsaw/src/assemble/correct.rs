//! Carries out a correction in one round. In a large result only its surroundings are scored and
//! judged again.

use unpuzzle_vision::{Cancelled, Observer};

use super::read_off::read_off;
use super::result::{Assembly, DOUBTFUL_BELOW};
use super::rounds::sure_seams;
use super::search::{Assembler, Board};
use super::stage_pictures;
use crate::calibrate::Calibrated;
use crate::decision::Constraints;
use crate::piece::Piece;
use crate::seam::{Effort, ScoreTable, Scores, Seam, Search};

/// Up to this many pieces, scoring all seams takes no longer than loading the project.
const FEW_PIECES: usize = 200;
/// In pieces. A join names a neighbour of its place, and reaches the others of that place.
const REACH: usize = 2;

/// The sides as the sure seams of a result calibrate them.
pub struct Basis {
    pub(super) calibrated: Calibrated,
    trusted: Vec<Seam>,
}

impl Basis {
    /// `board` is that of the `assembly`.
    pub(super) fn of(pieces: &[Piece], assembly: &Assembly, board: &Board) -> Self {
        let trusted = sure_seams(board, assembly, pieces);
        let mut calibrated = Calibrated::new(pieces);
        calibrated.refine(pieces, &trusted);
        Self { calibrated, trusted }
    }

    pub(super) fn table(&self, constraints: &Constraints, search: Search) -> ScoreTable {
        ScoreTable::new(&self.calibrated.sides, &self.trusted, constraints, Effort::Usual, search)
    }
}

/// For each piece, whether it is near one of those that a change `concerns`.
pub(super) fn surroundings(board: &Board, concerns: &[usize]) -> Vec<bool> {
    let mut near = vec![board.pieces().len() <= FEW_PIECES; board.pieces().len()];
    let mut reached = concerns.to_vec();
    for _ in 0..=REACH {
        reached.retain(|&piece| !std::mem::replace(&mut near[piece], true));
        let sides = reached.iter().flat_map(|piece| 4 * piece..4 * piece + 4);
        reached = sides.filter_map(|side| Some(board.mate(side)? / 4)).collect();
    }
    near
}

/// Changes `previous` no more than the `constraints` demand, and offers it the `fresh` pieces.
/// `basis` is that of `previous`, if it is known already.
pub fn mend(
    pieces: &[Piece],
    previous: &Assembly,
    constraints: &Constraints,
    fresh: &[usize],
    basis: Option<Basis>,
    observer: &dyn Observer,
) -> Result<Assembly, Cancelled> {
    let before = Board::of(previous, pieces.len()).0;
    let basis = observer
        .stage("calibrate", || basis.unwrap_or_else(|| Basis::of(pieces, previous, &before)));
    let (sides, mut concerned) = (&basis.calibrated.sides, at_odds(&before, constraints));
    let table_for = |near: &[bool]| {
        observer.stage("score-seams", || basis.table(constraints, Search::Around(near)))
    };
    let near = surroundings(&before, &concerned);
    let mut table = table_for(&near);
    observer.check()?;
    let after = observer.stage("assemble", || {
        let scores = Scores::new(sides, &table);
        let mut assembler = Assembler::new(&scores, constraints, before.clone());
        assembler.mend(fresh);
        if !fresh.is_empty() {
            assembler.undo_chance_joins(&before);
        }
        assembler.board
    });
    observer.check()?;
    // Mending may have fetched a piece from far away.
    let changed = (0..sides.len()).filter(|&side| before.mate(side) != after.mate(side));
    let far: Vec<usize> = changed.map(|side| side / 4).filter(|&piece| !near[piece]).collect();
    concerned.extend(&far);
    let near = surroundings(&before, &concerned);
    if !far.is_empty() {
        table = table_for(&near);
    }
    let confidences = previous.placements.iter().zip(near).map(|(placement, is_near)| {
        Some(placement.as_ref()?.confidence).filter(|&was| !is_near && was >= DOUBTFUL_BELOW)
    });
    let (scores, kept): (_, Vec<_>) = (Scores::new(sides, &table), confidences.collect());
    let assembler = Assembler::new(&scores, constraints, after);
    stage_pictures::of_seams(pieces, &assembler, observer);
    Ok(observer
        .stage("lay-out", || read_off(pieces, &basis.calibrated, &assembler, previous, &kept)))
}

/// The pieces of the decisions that the `board` does not obey.
fn at_odds(board: &Board, constraints: &Constraints) -> Vec<usize> {
    let apart = constraints.joins.iter().filter(|&&(a, b)| board.mate(a) != Some(b));
    let forbidden = board.seams().filter(|&(a, b)| constraints.forbids(a / 4, b / 4));
    apart.copied().chain(forbidden).flat_map(|(a, b)| [a / 4, b / 4]).collect()
}
