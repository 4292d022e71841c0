//! Sudoku solvers, file formats, hints, ratings and a generator, for grids from 4x4 to 25x25.
//!
//! ```
//! use unpuzzle_sudoku::{Grid, Outcome};
//!
//! let puzzle: Grid = "1... ..2. .3.. ...4".parse()?;
//! let Outcome::Unique(solution) = puzzle.solve() else { panic!("this puzzle has one solution") };
//! assert_eq!(solution.to_string(), "1243342143122134");
//! # Ok::<(), unpuzzle_sudoku::Error>(())
//! ```

mod area;
mod bare;
mod cell;
mod check;
pub mod coach;
mod deadline;
mod diagnosis;
mod digits;
mod error;
pub mod format;
pub mod generate;
mod grid;
mod learning;
mod levels;
mod method;
#[cfg(feature = "openapi")]
mod openapi;
mod parsing;
mod position;
#[cfg(feature = "print")]
pub mod print;
pub mod relaxation;
mod shape;
mod solve;
pub mod variant;

pub use area::{Area, Breach};
#[doc(hidden)]
pub use bare::BareGrids;
pub use cell::{Cell, House, Placement};
pub use check::Check;
pub use diagnosis::Diagnosis;
pub use digits::{Digits, digit_of_symbol, symbol_of_digit};
pub use error::Error;
pub use grid::{Clash, Grid};
pub use method::Method;
pub use position::Position;
pub use shape::Shape;
pub use solve::{Count, Outcome, Solver};
