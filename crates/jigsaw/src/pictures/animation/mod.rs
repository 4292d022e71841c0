//! The animation: `set` arranges the scene, `flight` moves one piece, `film` draws the frames and
//! `encode` writes the GIF.

mod encode;
mod film;
mod flight;
mod set;

pub use film::{animation, strip};
