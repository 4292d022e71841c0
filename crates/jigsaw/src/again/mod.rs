//! The same piece in another photo, wherever it lies and however it is turned.
//!
//! `look` puts a piece into a form that no camera changes, `compare` measures how alike two are,
//! and `recognise` decides.

mod compare;
mod look;
mod recognise;

pub use recognise::{Recognised, doubles, recognise};
