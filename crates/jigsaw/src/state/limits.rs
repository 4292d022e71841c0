//! How large a jigsaw may be, and the newest saved form that is understood.

/// The most photos in one jigsaw.
pub const MAX_PHOTOS: usize = 5000;
/// The most pieces in one jigsaw.
pub const MAX_PIECES: usize = 10_000;

/// The version of `project.json` that this release writes. It reads this and every earlier one.
pub const FORMAT_VERSION: u64 = 1;
