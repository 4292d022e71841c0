//! Finds how overlapping pictures of a flat thing lie on each other.
//!
//! Each picture becomes a [`View`]: a small grey copy with its features. Features suggest a
//! transform for a pair, and patches laid over the whole overlap confirm it, so that print which
//! merely repeats, or a table that stays while what lies on it changes, proves nothing. Then
//! [`fit_jointly`] solves all poses together.
//!
//! Points and transforms are in the pixels of the pictures themselves. Tolerances are in "working
//! pixels", those of the small copies.

mod confirm;
mod consensus;
mod content;
mod describe;
mod detect;
mod fixed;
mod fourier;
mod frame;
mod joint;
mod pair;
mod patch;
mod plane;
mod repeats;
mod shift;
mod shortlist;
mod skyline;
mod view;

pub use confirm::{Overlap, confirm};
pub use content::Content;
pub use fixed::FixedPattern;
pub use frame::{Frame, Tie, similarity, steps_at};
pub use joint::{Freedom, Link, fit_jointly, typical_miss};
pub use pair::match_pair;
pub use plane::Plane;
pub use shift::{Shift, Spectrum};
pub use shortlist::shortlist;
pub use view::View;
