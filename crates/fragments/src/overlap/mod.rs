//! Overlapping pictures of a flat thing: [`assemble`] finds their poses, and a [`Mosaic`] paints
//! them as one.

mod assemble;
mod bend;
mod bond;
mod group;
mod lattice;
mod mosaic;
mod pose;
pub mod scene;
mod search;
mod sets;
mod views;

pub use assemble::assemble;
pub use mosaic::Mosaic;
