//! How well two sides go together: the rotator, the joiner and the colour descriptor.

mod colour;
mod fit;
mod lanes;
mod scores;
mod shape;
mod shortlist;
mod side;
mod weights;

pub use colour::Lab;
pub use fit::{Fit, SAMPLES};
pub use scores::{BEST_FIT, Effort, ScoreTable, Scores, WORST_FIT};
pub use side::{FlatPiece, Side};

/// Two sides that meet, each as `4 * piece + side`.
pub type Seam = (usize, usize);

/// The side of the same piece that comes `steps` later, clockwise.
pub fn next_side(side: usize, steps: usize) -> usize {
    side / 4 * 4 + (side + steps) % 4
}
