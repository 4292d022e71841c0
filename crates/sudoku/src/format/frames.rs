//! Settles the frame of a grid whose text does not show one: a Samurai among the 21x21, and boxes
//! that stand upright.

use super::record::{SudokuRecord, Warning};
use crate::variant::{Filling, Frame};
use crate::{Grid, Shape, Solver};

/// Larger grids with oblong boxes are rare, and a search to try them is slow.
const LARGEST_TRIED: usize = 12;

/// Steps for one try. It is a guard against freaks: a published puzzle of these sizes needs few.
const STEPS: u64 = 4096;

/// Looks at the puzzles of one text.
#[derive(Default)]
pub(super) struct Frames {
    /// For each size, whether a list has shown that its boxes are the usual ones. Such a list is
    /// not searched again, so that a batch is not solved twice.
    is_usual: [bool; LARGEST_TRIED + 1],
}

impl Frames {
    pub fn settle(&mut self, record: &mut SudokuRecord, is_in_list: bool) {
        if record.shows_boxes {
            return;
        }
        let Some(givens) = record.sudoku.classic_givens() else { return };
        let (usual, size) = (givens.shape(), givens.size());
        if size == Frame::SAMURAI.side() && givens.filled_count() > 0 {
            move_to(Frame::SAMURAI, record);
        } else if size <= LARGEST_TRIED
            && usual != usual.transposed()
            && !(is_in_list && self.is_usual[size])
        {
            if count(givens, usual) != Some(0) {
                self.is_usual[size] = true;
            } else if count(givens, usual.transposed()) == Some(1) {
                move_to(usual.transposed().into(), record);
                record.warning = Some(Warning::TallBoxes);
            }
        }
    }
}

/// The solutions of these digits with other boxes, up to 2.
fn count(givens: &Grid, shape: Shape) -> Option<u64> {
    let reshaped = Grid::from_valid_digits(shape, givens.digits());
    let count = Solver::new().steps(STEPS).count(&reshaped, 2);
    (!count.gave_up).then_some(count.solutions)
}

/// Puts the record's digits in another frame, if they fit it.
fn move_to(frame: Frame, record: &mut SudokuRecord) {
    if let Ok(sudoku) = record.sudoku.in_frame(frame) {
        let moved = |solution: &Filling| Filling::from_digits(frame, solution.digits()).ok();
        (record.sudoku, record.solution) = (sudoku, record.solution.as_ref().and_then(moved));
    }
}
