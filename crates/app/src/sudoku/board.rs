//! What the rules say of a position at a glance, with no search: all that a board needs to draw
//! it, so that no front end has to know a rule.

use serde::Serialize;
use unpuzzle_sudoku::{Cell, Digits, Position};
use utoipa::ToSchema;

/// Cells are given by their index in reading order, from 0.
#[derive(Serialize, ToSchema)]
pub struct Board {
    /// The sets of cells that hold each digit once.
    pub houses: Vec<Vec<usize>>,
    /// For each cell, the others that cannot hold the same digit.
    pub peers: Vec<Vec<usize>>,
    /// The cells whose digits break a rule outright.
    pub clashes: Vec<usize>,
    /// For each empty cell, the digits that no peer holds, such as `"148"`.
    pub candidates: Vec<String>,
    /// Whether every cell is filled and no rule is broken.
    pub solved: bool,
}

impl Board {
    /// Looks at the givens and the entries together.
    pub fn of(position: &Position) -> Self {
        let (shape, filled) = (position.shape(), position.filled());
        let index = |cell: Cell| shape.index_of(cell);
        let mut clashes: Vec<usize> =
            filled.clashes().iter().flat_map(|clash| clash.cells).map(index).collect();
        clashes.sort_unstable();
        clashes.dedup();
        let candidates = |cell: Cell| {
            let seen = shape.peers(cell).map(|peer| filled.get(peer)).filter(|&digit| digit != 0);
            if filled.get(cell) == 0 { shape.digits() - seen.collect() } else { Digits::NONE }
        };
        Self {
            houses: shape
                .houses()
                .map(|house| shape.cells_in(house).map(index).collect())
                .collect(),
            peers: shape.cells().map(|cell| shape.peers(cell).map(index).collect()).collect(),
            candidates: shape.cells().map(|cell| candidates(cell).to_string()).collect(),
            solved: clashes.is_empty() && filled.filled_count() == shape.cell_count(),
            clashes,
        }
    }
}
