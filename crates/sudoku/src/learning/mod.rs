//! Conflict-driven clause learning, for large classic grids and for hard puzzles with rules.
//!
//! Plain search repeats the same mistakes all over such a puzzle; a learnt clause rules each out
//! once.

mod analysis;
mod clauses;
mod formula;
mod learner;
mod order;
mod trail;

pub(crate) use formula::Formula;
pub(crate) use learner::{Learner, Progress};
pub(crate) use trail::Literal;
