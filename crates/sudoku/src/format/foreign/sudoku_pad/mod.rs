//! SudokuPad: `sudokupad.app/` and then an f-puzzles payload, or LZ-string of its own JSON. That
//! JSON has digits, regions and cages; all other rules are drawings, or words.

mod drawings;
mod read;
mod shortened;

pub(super) use read::{read_json, read_link, read_word};
