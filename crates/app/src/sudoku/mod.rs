//! The Sudoku jobs. Each is given its whole puzzle, and nothing is remembered between them.

pub mod board;
pub mod making;
pub mod picture;
pub mod position;
pub mod puzzle;
pub mod records;
pub mod relaxation;
pub mod upload;
pub mod verdict;
