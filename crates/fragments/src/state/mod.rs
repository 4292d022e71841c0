//! All that a project remembers, as a value: its photos, their fragments, the decisions and the
//! result. It touches no storage.

mod arrangement;
mod check;
mod mending;

pub use arrangement::{Arrangement, Spot};
pub use check::check;
pub use mending::{Mending, Photo};
