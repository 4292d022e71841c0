//! Sizes and scaling that all pictures share.

use unpuzzle_vision::{Homography, Point};

pub fn transformed(transform: &Homography, points: &[Point]) -> Vec<Point> {
    points.iter().map(|&point| transform.apply(point)).collect()
}

pub fn scaling(factor: f32) -> Homography {
    Homography::scaling(factor.into(), factor.into())
}

/// A piece's side in the assembled picture, at most: about 9 megapixels in all, so that phones
/// still open it.
pub fn largest_side(pieces: usize) -> f32 {
    (9e6 / pieces.max(1) as f32).sqrt().clamp(48.0, 300.0)
}
