//! JSON, in and out: our own form, the grids of other programs, and lists of either.
//!
//! `gather` finds the end of a value among lines; `search` finds the puzzles in it; `object` reads
//! one, with `cells` for its grids and `strangers` for the fields that are not ours; `write` is the
//! way out.

mod cells;
mod gather;
mod object;
mod search;
mod strangers;
#[cfg(test)]
mod tests;
mod write;

pub(super) use gather::{Gathered, fault_of, gather, has_field, start};
pub use object::from_json;
pub(super) use search::puzzles;
pub use write::Json;
