//! The chance that a join is right: its gain against that of each other use of its two sides.

use super::order::Gains;

/// Gains overstate the odds by about this factor, since stretches of a seam are not independent.
const TEMPERATURE: f32 = 2.0;
/// Ruled lines or a clear sky give many pairs a gain, and the network errs alike on every repeat.
/// So the factor grows by this share of what a side's third best partner gains.
const REPEAT_ERROR: f32 = 0.2;

/// The chance that two sides belong together, given each side's partner in the best order.
pub fn of_join(gains: &Gains, partners: &[Option<usize>], [a, b]: [usize; 2]) -> f32 {
    let gain =
        |side: usize, other: Option<usize>| other.map_or(0.0, |other| gains.get(side, other));
    let repeated = |side: usize| gain(side, gains.best(side, 3).get(2).copied()).max(0.0);
    let temperature = TEMPERATURE + REPEAT_ERROR * repeated(a).max(repeated(b));
    // Another pair gives up its own join, and may join the side that is left instead.
    let exchange = |side: usize, left: usize, other: usize| {
        let partner = partners[other].filter(|&partner| partner != side && partner != left);
        gains.get(side, other) + gain(left, partner).max(0.0) - gain(other, partner)
    };
    let others = (0..gains.sides()).filter(|&other| other != a && other != b);
    let rivals = others.flat_map(|other| [exchange(a, b, other), exchange(b, a, other)]);
    let against = rivals.chain([0.0]).map(|rival| ((rival - gains.get(a, b)) / temperature).exp());
    1.0 / (1.0 + against.sum::<f32>())
}
