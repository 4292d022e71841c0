//! From pieces to an [`Assembly`].
//!
//! `rounds` chains the work: it scores the seams, has `search` put the pieces on a grid, calibrates
//! the photos by the seams that were made, and goes round again. `read_off` then turns the grid
//! into the `result`, with `poses` for the picture and a `confidence` for each piece. `candidates`
//! ranks the alternatives to a result, and `correct` carries out a person's choice among them.

mod candidates;
mod confidence;
mod correct;
mod order;
mod poses;
mod read_off;
mod result;
mod rounds;
mod search;
mod stage_pictures;
mod upright;

pub use candidates::{Candidate, Ranker};
pub use correct::{Basis, mend};
pub use result::{Assembly, DOUBTFUL_BELOW, Group, Place, Placement};
pub use rounds::{assemble, reassemble};
pub use upright::turns_to_stand_up;
