//! From an assembly to a person at a table: steps to follow, holes, advice, and the words for them.
//!
//! Rows, columns and directions here are as the pictures show them, so they are mirrored for pieces
//! that lie face down.
//!
//! ```
//! use unpuzzle_jigsaw::project::{Jigsaw, PhotoFile};
//! use unpuzzle_jigsaw::scene::SceneBuilder;
//! use unpuzzle_vision::{Silent, encode_png};
//!
//! let photo = encode_png(&SceneBuilder::new(2, 3).build().photo(0))?;
//! let (mut jigsaw, _) = Jigsaw::from_photos(&[PhotoFile::in_memory("table.png", photo)], &Silent)?;
//! assert_eq!(jigsaw.census().corners.len(), 4);
//!
//! jigsaw.solve(&Silent)?;
//! for step in jigsaw.steps() {
//!     println!("{}", step.text);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod board;
mod census;
mod holes;
mod names;
mod page;
mod steps;
mod summary;
mod words;

pub use advice::{Advice, Cause};
pub(crate) use board::Board;
pub use census::{Census, Pattern};
pub use holes::Hole;
pub use names::{Cell, GroupName, NameError, Spot};
pub use page::html;
pub(crate) use page::html_with;
pub use steps::Step;
pub(crate) use words::numbers;

/// Below this confidence a placement is marked as doubtful.
pub const DOUBTFUL_BELOW: f32 = 0.9;
