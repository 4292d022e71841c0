//! f-puzzles: `f-puzzles.com/?load=` and then LZ-string of JSON that names each rule. SudokuPad
//! opens the same payload.

mod read;
mod write;

pub(super) use read::{read_json, read_link, read_payload, read_word};
pub use write::write;
