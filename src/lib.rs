//! Photograph a puzzle, get it solved.
//!
//! This crate gathers the libraries behind the `unpuzzle` command. Each can also be used alone.
//!
//! ```
//! use unpuzzle::jigsaw::project::{Jigsaw, PhotoFile};
//! use unpuzzle::vision::{Silent, decode, read_file};
//!
//! let page = decode(&read_file("examples/sudoku.jpg")?)?;
//! let reading = &unpuzzle::sudoku_scan::read(&page, &Silent)?[0];
//! assert!(reading.position().givens().solve().solution().is_some());
//!
//! let photos = [PhotoFile::at("examples/jigsaw.jpg")];
//! let (mut jigsaw, _skipped) = Jigsaw::from_photos(&photos, &Silent)?;
//! jigsaw.solve(&Silent)?;
//! assert!(jigsaw.report().complete);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use unpuzzle_fragments as fragments;
pub use unpuzzle_jigsaw as jigsaw;
pub use unpuzzle_sudoku as sudoku;
pub use unpuzzle_sudoku_scan as sudoku_scan;
pub use unpuzzle_vision as vision;
