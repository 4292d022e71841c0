//! The mended picture. It is painted in bands, and is transparent where nothing lies.
//!
//! Paper and tiles are cut out as `patch`es, which `light` evens out and `paper` lays together.
//! Overlapping pictures have a painter of their own. `files` makes the PNG and the PDF.

mod files;
mod light;
mod painting;
mod paper;
mod patch;

pub use files::{flattened, pdf, shrinking, write_png};
pub use painting::Painting;
