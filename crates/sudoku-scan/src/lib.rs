//! Reads Sudoku grids from photos and screenshots.
//!
//! [`read`] finds every grid in a picture, tells the givens from the player's digits, and says
//! which cells it is unsure of. A [`Reading`] can then show the grid squared up, or draw the
//! solution into the photo. [`read_any`] also reads variants: regions, cages, diagonals and
//! windows.
//!
//! ```
//! use unpuzzle_sudoku::{Grid, Position};
//! use unpuzzle_sudoku_scan::{read, scene::Scene};
//! use unpuzzle_vision::Silent;
//!
//! let puzzle: Grid = "53..7.... 6..195... .98....6. 8...6...3 4..8.3..1
//!                     7...2...6 .6....28. ...419..5 ....8..79".parse()?;
//! // For a file, use `unpuzzle_vision::decode`.
//! let mut photo = Scene::new(Position::new(puzzle.clone())).photograph().picture;
//!
//! let reading = &read(&photo, &Silent)?[0];
//! assert_eq!(reading.position().givens(), &puzzle);
//! assert!(reading.doubtful().is_empty());
//!
//! let outcome = puzzle.solve();
//! reading.draw_solution(&mut photo, reading.position(), outcome.solution().unwrap());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod digits;
mod entries;
mod error;
mod figures;
mod interpret;
mod locate;
mod markings;
mod mesh;
mod overlay;
mod pencil_marks;
mod pipeline;
mod plausibility;
mod pyramid;
mod reading;
mod reconcile;
pub mod scene;
mod sheet;
mod sighting;
mod stages;
mod sudoku_or_not;
mod warning;

pub use error::Error;
#[doc(hidden)]
pub use pipeline::{network_inputs, read_photo, read_photo_at};
pub use pipeline::{read, read_any, read_any_at, read_at};
pub use reading::{Alternative, CellReading, Doubt, Reading};
pub use warning::Warning;
