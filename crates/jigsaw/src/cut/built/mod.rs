//! Pieces that are already joined: the built part of a puzzle, and the clumps that lie about.
//!
//! Seams inside a built area may be invisible, so nothing here relies on them. `table` learns the
//! table's colour, and `mask` marks what differs from it. `edge` finds the locks and the straight
//! runs along each blob's edge, which repeat at the pitch of the pieces and so give the `lattice`.
//! `plan` says which of its cells are filled, `junctions` where exactly they meet, and `cells` has
//! the tracer follow their open sides. `survey` chains these, and has `overlooked` find the loose
//! pieces that were missed beside them.

mod cells;
mod cubic;
mod edge;
mod junctions;
mod lattice;
mod mask;
mod overlooked;
mod plan;
mod survey;
mod table;

pub use survey::with_built_areas;
