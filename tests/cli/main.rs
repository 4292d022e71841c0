//! The command line, run as a user runs it.

mod general;
mod jigsaw;
mod mend;
mod sudoku_coach;
mod sudoku_engine;
mod sudoku_photo;
mod sudoku_rules;
mod support;
