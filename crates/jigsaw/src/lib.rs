//! Assembles a jigsaw from photos of its loose pieces, with no picture of the whole and no
//! settings.
//!
//! [`find_pieces`] cuts the pieces out of one photo, and [`assemble`] puts the pieces of all photos
//! together.
//!
//! Most programs start one level up, at [`project`], which takes image files, offers alternatives,
//! solves again around a person's [`Decision`]s and keeps the result. [`guide`] and [`pictures`]
//! present it, and [`scene`] generates photos to test with.

mod align;
mod assemble;
mod assembly;
mod calibrate;
mod candidates;
mod conclude;
mod confidence;
mod cut;
mod decision;
pub mod guide;
mod layout;
mod locks;
mod overlap;
pub mod pictures;
mod piece;
mod polyline;
pub mod project;
pub mod scene;
mod seam;
mod solve;
mod stage_pictures;

pub use assembly::{Assembly, Group, Place, Placement};
use candidates::{Candidate, Ranker};
pub use cut::{Findings, Flaw, FlawKind, find_pieces};
pub use decision::{Contradiction, Decision};
pub use piece::{Piece, SideKind};
pub use solve::assemble;
use solve::reassemble;

#[cfg(test)]
mod solver_tests;
