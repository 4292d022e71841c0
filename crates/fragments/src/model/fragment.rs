//! One part of the whole, as it lies in a picture.

use serde::{Deserialize, Serialize};
use unpuzzle_vision::Point;

/// A scrap of paper, a strip, a tile, or a whole picture that overlaps others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fragment {
    /// The index of the picture that it lies in.
    pub picture: usize,
    /// Its edge, clockwise as seen. The last point joins the first.
    pub outline: Vec<Point>,
}

impl Fragment {
    /// An upright rectangle, such as a tile or a whole picture.
    pub fn rectangle(picture: usize, corner: Point, width: f32, height: f32) -> Self {
        let steps = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
        Self { picture, outline: steps.map(|(x, y)| corner + Point::new(x, y)).to_vec() }
    }
}
