//! What the ways of putting Sudoku as a labeling problem have in common.

use super::stall::Stall;
use crate::Grid;

/// Where a relaxation stands after a sweep.
pub(super) enum Progress {
    Running,
    Solved(Grid),
    /// This start leads to no valid grid.
    Failed,
}

/// One way to put Sudoku as a labeling problem.
pub(super) trait Formulation {
    fn sweep(&mut self) -> Progress;
    /// Starts again from a random point, if the formulation has such.
    fn restart(&mut self) -> bool;
    fn consistency(&self) -> f64;
    fn probabilities(&self) -> Vec<f32>;
    /// Why the last sweep gave [`Progress::Failed`].
    fn stall(&self) -> Stall;
}
