//! Sizes and scaling that all pictures share.

use unpuzzle_vision::{Homography, Point};

/// About what the pieces cover of the assembled picture at most: phones still open that.
const MOST_PIXELS: f32 = 9e6;
/// In pixels: a piece and its number can still be made out.
const LEAST_SIDE: f32 = 48.0;
/// In pixels: more shows only the printer's dots.
const MOST_SIDE: f32 = 300.0;
/// A piece's side in the picture of a candidate, in pixels.
pub const CANDIDATE_SIDE: f32 = 150.0;

pub fn transformed(transform: &Homography, points: &[Point]) -> Vec<Point> {
    points.iter().map(|&point| transform.apply(point)).collect()
}

pub fn scaling(factor: f32) -> Homography {
    Homography::scaling(factor.into(), factor.into())
}

/// A piece's side in the assembled picture, at most, in pixels.
pub fn largest_side(pieces: usize) -> f32 {
    (MOST_PIXELS / pieces.max(1) as f32).sqrt().clamp(LEAST_SIDE, MOST_SIDE)
}
