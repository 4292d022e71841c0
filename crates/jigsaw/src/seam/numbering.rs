//! Sides are numbered through the whole puzzle: side `s` of piece `p` is `4 * p + s`.

/// Two sides that meet, each as `4 * piece + side`.
pub type Seam = (usize, usize);

/// The side of the same piece that comes `steps` later, clockwise.
pub fn next_side(side: usize, steps: usize) -> usize {
    side / 4 * 4 + (side + steps) % 4
}
