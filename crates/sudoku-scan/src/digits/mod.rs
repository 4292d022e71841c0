//! From a cell's pixels to the digit that it looks like, and the way in which that is written.

pub(crate) mod classify;
pub(crate) mod network;
pub(crate) mod rectify;
pub(crate) mod style;
