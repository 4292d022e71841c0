//! How well two sides go together: the rotator, the joiner and the colour descriptor.

mod colour;
mod fit;
mod lanes;
mod numbering;
mod scores;
mod shape;
mod shortlist;
mod side;
mod weights;

pub use colour::Lab;
pub use fit::{Fit, SAMPLES};
pub use numbering::{Seam, next_side};
pub use scores::{BEST_FIT, Effort, ScoreTable, Scores, WORST_FIT};
pub use side::{FlatPiece, Side};
