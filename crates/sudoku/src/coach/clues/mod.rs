//! The techniques for rules beyond the classic ones. Each is a function `fn(&Board, &mut
//! Findings)`.

pub(super) mod cages;
pub(super) mod common_peers;
pub(super) mod leftovers;
pub(super) mod others;
pub(super) mod sums;
