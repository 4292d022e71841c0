//! One person's fragments, from their photos to their decisions, in memory, in a store or in a
//! folder. This is the only module of the crate that touches files.

mod album;
mod drawing;
mod folder;
mod format;
mod stored;

pub use format::holds_mending;
pub use stored::Project;
