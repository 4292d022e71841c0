//! Lets the puzzle calibrate its photos: seams that are trusted show each photo's perspective,
//! outline bias and light.

mod calibrated;
mod light;
mod optics;
mod ridge;
mod site;

pub use calibrated::Calibrated;
