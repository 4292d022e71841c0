//! What the rules say of a position at a glance, with no search: all that a board needs to draw
//! it, so that no front end has to know a rule.

use serde::Serialize;
use unpuzzle_sudoku::variant::Sudoku;
use unpuzzle_sudoku::{Cell, Digits};
use utoipa::ToSchema;

/// More would not be read, and a grid full of one digit has thousands.
const MAX_BREACHES: usize = 20;

/// Cells are given by their index in reading order, from 0. A Samurai's gaps count too.
#[derive(Serialize, ToSchema)]
pub struct Board {
    /// The sets of cells that hold each digit once.
    pub houses: Vec<Vec<usize>>,
    /// For each cell, the others that cannot hold the same digit.
    pub peers: Vec<Vec<usize>>,
    /// The cells whose digits break a rule outright.
    pub clashes: Vec<usize>,
    /// The first of the rules that they break, in words.
    pub breaches: Vec<String>,
    /// For each empty cell, the digits that no peer holds, such as `"148"`.
    pub candidates: Vec<String>,
    /// Whether every cell is filled and no rule is broken.
    pub solved: bool,
}

impl Board {
    /// Looks at the givens and the entries together.
    pub fn of(sudoku: &Sudoku) -> Self {
        let (frame, breaches) = (sudoku.frame(), sudoku.clashes());
        let indices = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&it| frame.index_of(it)));
        let mut clashes: Vec<usize> = breaches.iter().flat_map(|it| indices(&it.cells)).collect();
        clashes.sort_unstable();
        clashes.dedup();
        Self {
            houses: sudoku.houses().iter().map(|house| indices(&house.cells)).collect(),
            peers: sudoku.peers().iter().map(|peers| indices(peers)).collect(),
            candidates: sudoku.plain_candidates().iter().map(Digits::to_string).collect(),
            solved: sudoku.is_solved(),
            breaches: breaches.into_iter().take(MAX_BREACHES).map(|breach| breach.text).collect(),
            clashes,
        }
    }
}
