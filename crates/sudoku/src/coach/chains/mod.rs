//! The techniques that follow the consequences of an assumption.
//!
//! A *claim* says that a mark is true or false. [`net`] lists how marks constrain each other,
//! [`sieve`] picks the claims that are worth following, [`trace`] follows one, and [`story`] turns
//! what was found into premises, links and words.

pub(super) mod alternating;
pub(super) mod forcing;
mod net;
mod sieve;
mod story;
mod trace;

use super::Technique;
use super::deduction::Cost;

/// A chain's rating grows by a tenth for each of 4, 6, 8, 12, 16, 24, ... that its nodes, less two,
/// exceed.
fn cost(technique: Technique, nodes: usize) -> Cost {
    let thresholds = (2..32).flat_map(|power| [1 << power, 3 << (power - 1)]);
    let extra = thresholds.take_while(|&threshold| nodes > threshold + 2).count();
    (technique.base_tenths() + extra as u8, nodes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_adds_a_tenth_at_each_threshold() {
        let tenths =
            [6, 7, 8, 9, 10, 11, 14, 15, 18, 19, 27].map(|nodes| cost(Technique::Chain, nodes).0);
        assert_eq!(tenths, [70, 71, 71, 72, 72, 73, 73, 74, 74, 75, 76]);
    }
}
