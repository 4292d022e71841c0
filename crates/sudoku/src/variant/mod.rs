//! Sudoku with any rules: Killer, jigsaw, X, Samurai and more, in any mix.
//!
//! A [`Sudoku`] without rules is a classic puzzle and takes the classic code, so a program needs
//! only this one type.
//!
//! ```
//! use unpuzzle_sudoku::Solver;
//! use unpuzzle_sudoku::variant::{Rules, Sudoku};
//!
//! let rules: Rules = serde_json::from_str(r#"{"diagonals": true}"#)?;
//! let sudoku = Sudoku::new("123. .... .... ....".parse()?, rules)?;
//! assert_eq!(sudoku.count(&Solver::new(), 100).solutions, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod clue;
pub(crate) mod combinations;
pub(crate) mod derived;
pub(crate) mod engine;
mod error;
mod filling;
mod frame;
pub(crate) mod model;
mod oracle;
mod outcome;
#[cfg(test)]
pub(crate) mod random;
pub(crate) mod rules;
mod solving;
mod sudoku;
pub(crate) mod tally;
#[cfg(test)]
mod tests;

pub use error::Error;
pub use filling::Filling;
pub use frame::Frame;
pub use outcome::Outcome;
pub use rules::{Cage, Diagonal, Dot, Layout, Marker, PillArrow, Rules, Sandwich};
pub use sudoku::Sudoku;
