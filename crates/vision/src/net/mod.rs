//! The layers from which the puzzle crates build their small networks.

// Index loops throughout, because closures would not inherit the vector instructions chosen at run
// time.
#![allow(clippy::needless_range_loop)]

mod buffer;
mod convolve;
mod finish;
mod integers;
mod map;
mod multiply;
mod weights;
mod winograd;

pub use convolve::Convolution;
pub use fearless_simd::Level;
pub use finish::Finish;
pub use integers::Rows;
pub use map::Map;
pub use weights::{packed, unpacked};
