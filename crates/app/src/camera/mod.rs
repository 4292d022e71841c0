//! What the live camera makes of a frame. It keeps no state: what earlier frames showed travels
//! with the next one.

pub mod grid;
pub mod pieces;
pub mod votes;
