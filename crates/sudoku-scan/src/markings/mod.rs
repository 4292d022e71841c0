//! The marks that make a Sudoku a variant: region walls, cages, diagonals and windows, and those
//! that are only noticed.

pub(crate) mod cages;
pub(crate) mod edges;
pub(crate) mod found;
mod houses;
mod partition;
mod regions;
pub(crate) mod sums;
pub(crate) mod unread;
