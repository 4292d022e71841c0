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
//! let files = [PhotoFile::in_memory("table.png", photo)];
//! let (mut jigsaw, _) = Jigsaw::from_photos(&files, &Silent)?;
//! assert_eq!(jigsaw.census().corners.len(), 4);
//!
//! jigsaw.solve(&Silent)?;
//! for step in jigsaw.steps() {
//!     println!("{}", step.text);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod card;
mod page;

pub use page::html;

pub use crate::report::{
    Advice, Cause, Census, DOUBTFUL_BELOW, Direction, Hole, Neighbour, OnPhoto, Pattern, Step,
};
pub use crate::state::{Cell, GroupName, NameError, Spot};
pub(crate) use page::html_with;
