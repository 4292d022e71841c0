//! What unpuzzle's jigsaws and fragments share. It may change in any release, except for the items
//! that those crates re-export.

mod few_at_a_time;
mod folder_store;
mod store;

pub use few_at_a_time::few_at_a_time;
pub use folder_store::{FolderStore, HIDDEN};
pub use store::{Guard, MemoryStore, Store};
