//! Paints laid pictures as one, a band of rows at a time.
//!
//! Brightness and seams are settled first, on small copies. What is kept of each picture is a small
//! mask and a lattice of gains, so a band needs only the pictures that show in it.

mod bands;
mod cut;
mod exposure;
mod paint;
mod seams;
mod sheet;
mod sketch;

pub use bands::Mosaic;
