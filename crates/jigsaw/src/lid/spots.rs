//! What is kept of the search: the lid's frame, and each piece's likely places.

use serde::{Deserialize, Serialize};
use unpuzzle_vision::Point;

use super::frame::Frame;
use crate::piece::polyline;

/// Less likely places are not kept.
pub const LEAST_PROBABILITY: f32 = 0.03;
/// A place teaches the frame from this probability on.
const SURE: f32 = 0.9;

/// One place where a piece may lie.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    /// The piece's corners in the lid's plane.
    pub corners: [Point; 4],
    pub probability: f32,
}

impl Spot {
    pub fn centre(&self) -> Point {
        polyline::mean(&self.corners)
    }

    pub fn is_sure(&self) -> bool {
        self.probability >= SURE
    }
}

/// Pieces on a lid that shows them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Located {
    pub frame: Frame,
    /// For each piece that has been looked for, the likeliest first.
    pub spots: Vec<Vec<Spot>>,
}

impl Located {
    /// Whether the spots could be those of so many pieces.
    pub fn is_plausible(&self, pieces: usize) -> bool {
        let is_sound = |spot: &Spot| (LEAST_PROBABILITY..=1.0).contains(&spot.probability);
        let total = |spots: &[Spot]| spots.iter().map(|spot| spot.probability).sum::<f32>();
        self.spots.len() <= pieces
            && self
                .spots
                .iter()
                .all(|it| it.iter().all(is_sound) && total(it) < 1.0 + LEAST_PROBABILITY)
    }
}
