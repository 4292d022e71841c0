//! Seeded scenes with known truth, for tests, benchmarks and samples.

pub mod page;
mod ripple;
mod table;
mod tear;
mod truth;

pub use table::{Table, torn};
pub use tear::Tearing;
pub use truth::{Origin, Scene};

/// One photo of a letter that is `width` pixels wide, torn by hand into `count` fragments.
pub fn torn_letter(count: usize, width: u32, seed: u64) -> Scene {
    torn(&[page::letter(0, width)], Tearing::by_hand(count), Table::in_photos(1), seed)
}
