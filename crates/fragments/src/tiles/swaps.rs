//! Exchanges of two tiles. They mend what growing got wrong early, and how much the best of them
//! would lose says how sure a tile's place is.

use super::board::{Board, Cell, Piece};
use super::evidence::Evidence;

/// How many of each neighbour's partners are tried in a cell.
const DEPTH: usize = 5;

/// Putting `piece` in a cell, and what lay there where `piece` was.
pub struct Swap {
    /// How much the board's gain would rise.
    pub change: f32,
    pub piece: Piece,
    back: Option<(Cell, Piece)>,
}

/// A board that knows where each tile is.
pub struct Swapper<'a> {
    evidence: &'a Evidence,
    pub board: Board,
    cells: Vec<Option<Cell>>,
}

impl<'a> Swapper<'a> {
    pub fn new(evidence: &'a Evidence, board: Board) -> Self {
        let mut cells = vec![None; evidence.tiles.len()];
        board.pieces().into_iter().for_each(|(cell, piece)| cells[piece.tile()] = Some(cell));
        Self { evidence, board, cells }
    }

    /// Makes the best swap for each of `cells` that has a gainful one, until none has.
    pub fn improve(&mut self, cells: &[Cell]) {
        /// Log-odds: a smaller change is rounding.
        const LEAST_CHANGE: f32 = 0.01;
        const MOST_PASSES: usize = 4;
        for _ in 0..MOST_PASSES {
            let mut has_changed = false;
            for &cell in cells {
                let best =
                    self.swaps(cell).into_iter().max_by(|a, b| a.change.total_cmp(&b.change));
                let Some(swap) = best.filter(|swap| swap.change > LEAST_CHANGE) else { continue };
                for (cell, piece) in swap.back.into_iter().chain([(cell, swap.piece)]) {
                    self.board.set(cell, Some(piece));
                    self.cells[piece.tile()] = Some(cell);
                }
                has_changed = true;
            }
            if !has_changed {
                break;
            }
        }
    }

    /// The likely swaps for a cell, among them turning its tile where it lies.
    pub fn swaps(&mut self, cell: Cell) -> Vec<Swap> {
        let (evidence, around) = (self.evidence, self.board.around(cell));
        let Some(own) = self.board.get(cell) else { return Vec::new() };
        let fit = evidence.fit(own, &around);
        let mut swaps: Vec<Swap> = (evidence.poses(own.tile()).filter(|&piece| piece != own))
            .map(|piece| Swap { change: evidence.fit(piece, &around) - fit, piece, back: None })
            .collect();
        for piece in evidence.suggested(&around, DEPTH, |tile| tile != own.tile()) {
            let Some(there) = self.cells[piece.tile()] else { continue };
            let was = self.board.get(there);
            // One tile is lifted while the other is judged, so that their own seam counts once.
            self.board.set(cell, None);
            let around_there = self.board.around(there);
            let before = fit + was.map_or(0.0, |was| evidence.fit(was, &around_there));
            let backs =
                evidence.poses(own.tile()).map(|back| (evidence.fit(back, &around_there), back));
            let (fit_there, back) = backs.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, own));
            self.board.set(there, Some(back));
            let change = fit_there + evidence.fit(piece, &self.board.around(cell)) - before;
            self.board.set(there, was);
            self.board.set(cell, Some(own));
            swaps.push(Swap { change, piece, back: Some((there, back)) });
        }
        swaps
    }
}
