//! Joins the parts of a saved game into one puzzle: the givens, the state of play, pencil marks and
//! moves.

use super::block::Block;
use super::fault::{Fault, ReadError};
use super::notation::Notation;
use super::queue::solves;
use super::record::{SudokuRecord, Warning};
use crate::{Digits, Grid, Position, Shape};

/// The figures of a move: two for the cell, then a digit, or two for the step and up to nine
/// digits.
const MOVE_FIGURES: std::ops::RangeInclusive<usize> = 3..=13;
/// Moves are known only for 9x9 games.
const CELLS: usize = 81;

/// What the text says that the next grid is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Puzzle,
    /// In Simple Sudoku's starred frame: a puzzle, or the state of the one before it.
    Framed,
    State,
    PencilMarks,
    Solution,
    Ignored,
}

impl Role {
    /// The role that a section of a SadMan file gives: `[State]`.
    pub fn of_section(line: &str) -> Option<Self> {
        let name = line.trim().strip_prefix('[')?.strip_suffix(']')?.to_ascii_lowercase();
        match name.as_str() {
            "puzzle" => Some(Self::Puzzle),
            "state" => Some(Self::State),
            "pencilmarks" => Some(Self::PencilMarks),
            "solution" => Some(Self::Solution),
            "colours" | "colors" | "history" | "undo" => Some(Self::Ignored),
            _ => None,
        }
    }
}

/// A puzzle to which later lines may still add.
pub(super) struct Game {
    line: u64,
    givens: Grid,
    /// Givens and entries together.
    state: Grid,
    candidates: Option<Vec<Digits>>,
    /// What Simple Sudoku's moves struck out in each cell.
    eliminated: Vec<Digits>,
    solution: Option<Grid>,
    shows_boxes: bool,
    notation: Notation,
    warning: Option<Warning>,
}

impl Game {
    /// In a pencil-mark grid that stands alone, the cells with one digit are the givens.
    pub fn start(block: Block) -> Result<Self, ReadError> {
        if block.candidates.is_some() && !block.is_pencil_marked() {
            return Err(Fault::SeveralDigits { rows: block.digits.size() }.at(block.line));
        }
        let Block { line, digits, entered, candidates, shows_boxes, notation, warning, .. } = block;
        let mut givens = digits.clone();
        entered.into_iter().for_each(|cell| givens.set(cell, 0));
        Ok(Self {
            line,
            state: digits,
            givens,
            candidates,
            eliminated: Vec::new(),
            solution: None,
            shows_boxes,
            notation,
            warning,
        })
    }

    /// Adds a later grid to the game, or hands it back if it starts another puzzle.
    pub fn absorb(&mut self, block: Block, role: Role) -> Result<Option<Block>, ReadError> {
        let same_shape = block.digits.shape() == self.givens.shape();
        let extends = same_shape
            && self.givens.filled().all(|given| block.digits.get(given.cell) == given.digit);
        let adds = extends && self.candidates.is_none() && block.digits != self.givens;
        match role {
            Role::PencilMarks if same_shape => {
                let singles =
                    || block.digits.digits().iter().map(|&digit| Digits::only(digit)).collect();
                self.candidates = Some(block.candidates.unwrap_or_else(singles));
            }
            Role::State if extends => self.state = block.digits,
            Role::State | Role::PencilMarks => return Err(Fault::GameMismatch.at(block.line)),
            Role::Solution if same_shape && !block.digits.digits().contains(&0) => {
                self.solution = Some(block.digits)
            }
            _ if extends && self.candidates.is_none() && block.is_pencil_marked() => {
                self.candidates = block.candidates;
            }
            Role::Framed if adds => self.state = block.digits,
            _ if self.solution.is_none()
                && solves(&block.digits.clone().into(), &self.givens.clone().into()) =>
            {
                self.solution = Some(block.digits)
            }
            _ => return Ok(Some(block)),
        }
        Ok(None)
    }

    /// Plays a move of Simple Sudoku's history, if the line is one. `I174` enters 4 in cell 17,
    /// counted from 0; `E170023` eliminates 2 and 3 there (the two figures between number the cells
    /// of one step).
    pub fn play(&mut self, line: &str) -> bool {
        let Some((&kind, figures)) = line.trim().as_bytes().split_first() else { return false };
        if self.givens.shape() != Shape::CLASSIC
            || !MOVE_FIGURES.contains(&figures.len())
            || !figures.iter().all(u8::is_ascii_digit)
        {
            return false;
        }
        let figures: Vec<u8> = figures.iter().map(|figure| figure - b'0').collect();
        let index = usize::from(figures[0] * 10 + figures[1]);
        match (kind, &figures[2..]) {
            (b'I', &[digit]) if index < CELLS => {
                self.state.set(self.givens.shape().cell_at(index), digit)
            }
            (b'E', [_, _, digits @ ..]) if index < CELLS => {
                self.eliminated.resize(CELLS, Digits::NONE);
                self.eliminated[index] |= digits.iter().copied().collect();
            }
            _ => return false,
        }
        true
    }

    pub fn finish(self) -> Result<SudokuRecord, ReadError> {
        let Self { line, givens, state, candidates, eliminated, .. } = self;
        let cells = state.shape().cells();
        let left_by_moves = || {
            cells.clone().zip(&eliminated).map(|(cell, &out)| state.allowed(cell) - out).collect()
        };
        let candidates = candidates.or_else(|| (!eliminated.is_empty()).then(left_by_moves));
        let position =
            Position::new(givens).with_entries(state.clone()).and_then(
                |position| match candidates {
                    Some(candidates) => {
                        position.with_candidates(in_blank_cells(candidates, &state))
                    }
                    None => Ok(position),
                },
            );
        Ok(SudokuRecord {
            line,
            solution: self.solution.map(Into::into),
            shows_boxes: self.shows_boxes,
            notation: self.notation,
            warning: self.warning,
            ..SudokuRecord::new(position.map_err(|error| Fault::from(error).at(line))?)
        })
    }
}

fn in_blank_cells(candidates: Vec<Digits>, state: &Grid) -> Vec<Digits> {
    candidates
        .into_iter()
        .zip(state.digits())
        .map(|(set, &digit)| if digit == 0 { set } else { Digits::NONE })
        .collect()
}
