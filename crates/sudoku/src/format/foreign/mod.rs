//! The links and strings of other programs, one file for each. Each tells its own from a word, and
//! gives `None` for any other.

mod address;
pub(super) mod f_puzzles;
mod hodoku;
mod jsudoku;
mod killer_81;
mod line;
mod lz_string;
pub(super) mod open_sudoku;
mod pencil_marks;
pub(super) mod solo;
mod sudoku_coach;
mod sudoku_pad;
mod sudoku_wiki;
#[cfg(test)]
mod tests;
pub(super) mod values;

pub use line::is_foreign;
pub(super) use line::{read, read_json};
