//! Assembles a jigsaw from photos of its loose pieces, with no picture of the whole and no
//! settings.
//!
//! [`find_pieces`] cuts the pieces out of one photo, and [`assemble`] puts the pieces of all photos
//! together.
//!
//! Most programs start one level up, at [`project`], which takes image files, offers alternatives,
//! solves again around a person's [`Decision`]s and keeps the result. [`guide`] and [`pictures`]
//! present it, and [`scene`] generates photos to test with.
//!
//! Each module uses only those before it: `piece`, `cut`, `again`, `lid`, `seats`, `decision`,
//! `seam`, `calibrate`, `assemble`, `state`, `report`, `pictures`, `guide`, `project`.

mod again;
mod assemble;
mod calibrate;
mod contact_sheet;
mod cut;
mod decision;
pub mod guide;
mod lid;
mod lowest;
#[cfg(feature = "openapi")]
mod openapi;
pub mod pictures;
mod piece;
pub mod project;
mod report;
pub mod scene;
mod seam;
mod seats;
mod state;

pub use assemble::{Assembly, Group, Place, Placement, assemble};
pub use cut::{Findings, Flaw, FlawKind, find_pieces};
pub use decision::{Contradiction, Decision};
pub use piece::{Piece, SideKind};

#[cfg(test)]
mod honesty_tests;
#[cfg(test)]
mod solver_tests;
