//! Reads puzzles as people and other programs save them, and writes them again. The layout is told
//! by content.
//!
//! ```
//! let text = "Monday's puzzle\n1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4\n";
//! let records = unpuzzle_sudoku::format::parse(text.as_bytes());
//! assert_eq!(records[0].as_ref().unwrap().position.givens().to_string(), "1.....2..3.....4");
//! ```
//!
//! [`SudokuReader`] also reads puzzles with rules, which [`Reader`] and [`parse`] refuse.
//!
//! ```
//! use unpuzzle_sudoku::format::{Notation, SudokuReader, Target};
//!
//! let json = r#"{"givens": "123.............", "diagonals": true}"#;
//! let sudoku = SudokuReader::new(json.as_bytes()).next().unwrap()?.sudoku;
//! let link = Target::FPuzzles.write(&sudoku, Notation::Usual)?;
//! assert_eq!(SudokuReader::new(link.as_bytes()).next().unwrap()?.sudoku, sudoku);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The stages: `lines` decodes and splits; `json` takes the lines of a JSON value; `foreign` takes
//! the links and strings of other programs; `one_line` takes lines that hold a whole puzzle; `row`
//! reads any other line as a row, a rule or prose; `table` trims what spreadsheets add; `block`
//! cuts runs of rows into grids; `saved_game` joins the grids of one game; `frames` settles the
//! boxes that a text does not show. `parser` chooses among them, and `reader` feeds it.

mod block;
mod draft;
mod fault;
mod foreign;
mod frames;
mod json;
mod lines;
mod notation;
mod one_line;
mod parser;
mod queue;
mod reader;
mod record;
mod row;
mod rule_text;
mod saved_game;
mod table;
mod target;
#[cfg(test)]
mod tests;
mod written;

pub use fault::{MAX_LINE_BYTES, ReadError, Refusal};
pub use foreign::is_foreign;
pub use json::{Json, from_json};
pub use notation::{Notation, Spelled};
pub use reader::{Reader, SudokuReader, parse};
pub use record::{Record, SudokuRecord, Warning};
pub use target::Target;
