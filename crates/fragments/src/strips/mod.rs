//! Strips from a shredder, or from a pair of scissors.
//!
//! [`among`] tells strips from other fragments. [`assemble`] gives each a straight frame (`spine`,
//! `tilt`), samples the paper along its sides (`band`) at a common `scale`, and describes it
//! (`side`, `network`, `track`). Every two sides are slid along each other (`compare`, `seam`,
//! `evidence`), the strips are put in `order`, and each row of them becomes a page (`place`,
//! `way_up`, `layout`).

mod among;
mod assemble;
mod band;
mod compare;
mod confidence;
mod curve;
mod decisions;
mod drawn;
mod evidence;
mod layout;
mod network;
mod order;
mod place;
mod profile;
mod scale;
mod seam;
mod side;
mod spine;
mod tilt;
mod touching;
mod track;
mod way_up;

pub use among::among;
pub use assemble::assemble;
