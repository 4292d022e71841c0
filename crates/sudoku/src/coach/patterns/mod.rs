//! The techniques that look for a fixed pattern. Each is a function `fn(&Board, &mut Findings)`.

pub(super) mod aligned_pair;
pub(super) mod almost_locked;
pub(super) mod bug;
pub(super) mod colouring;
mod escapes;
pub(super) mod fish;
pub(super) mod locked;
pub(super) mod singles;
pub(super) mod strong_links;
pub(super) mod subsets;
pub(super) mod unique_loops;
pub(super) mod w_wing;
pub(super) mod wings;
