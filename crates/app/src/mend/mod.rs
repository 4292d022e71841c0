//! The jobs that mend torn paper, strips, tiles and overlapping scans. Their projects lie in the
//! same storage as the jigsaws.

pub mod files;
pub mod records;
mod second_look;

pub use second_look::SecondLook;
