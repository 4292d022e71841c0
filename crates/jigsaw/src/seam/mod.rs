//! How well two sides go together: the rotator, the joiner and the colour descriptor.

mod colour;
mod fit;
mod lab;
mod lanes;
mod numbering;
mod scores;
mod shape;
mod shortlist;
mod side;
mod weights;

pub use colour::colourfulness;
pub use fit::Fit;
pub use lab::Lab;
pub use lanes::SAMPLES;
pub use numbering::{Seam, next_side};
pub use scores::{BEST_FIT, Effort, ScoreTable, Scores, Search, WORST_FIT};
pub use side::{FlatPiece, Side};
