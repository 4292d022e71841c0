//! Loop-first assembly: starts from 2x2 loops, merges groups from the clearest move down, then
//! prunes and regrows.

mod assembler;
mod beam;
mod belief;
mod board;
mod chance;
mod enforce;
mod finish;
mod frame;
mod judge;
mod loops;
mod mend;
mod merge;
mod prune;
mod strategy;

pub use assembler::{Assembler, SEAM_BONUS, SMALL_PUZZLE};
pub(crate) use board::{Board, Cell, DIRECTIONS, Move, Spot, beside, side_facing, turned_cell};
