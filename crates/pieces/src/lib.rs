//! What unpuzzle's jigsaws and fragments share. It may change in any release, except for the items
//! that those crates re-export.

pub mod contour;
mod few_at_a_time;
pub mod folder;
mod folder_store;
pub mod guide;
mod photo_file;
pub mod polyline;
pub mod raster;
#[doc(hidden)]
pub mod register;
mod store;
pub mod words;

pub use few_at_a_time::few_at_a_time;
pub use folder_store::FolderStore;
pub use photo_file::{PhotoFile, SkipReason, Skipped};
pub use store::{Guard, MemoryStore, Store};
