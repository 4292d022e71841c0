//! Strips from a shredder, or from a pair of scissors.
//!
//! [`among`] tells strips from other fragments. [`assemble`] gives each a straight frame (`spine`),
//! samples the paper along its sides (`band`) at a common `scale`, and describes it (`side`,
//! `network`). Every two sides are slid along each other (`seam`, `evidence`), the strips are put
//! in `order`, and each row of them becomes a page (`place`, `layout`).

mod among;
mod assemble;
mod band;
mod confidence;
mod curve;
mod decisions;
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
mod touching;

pub use among::among;
pub use assemble::assemble;
