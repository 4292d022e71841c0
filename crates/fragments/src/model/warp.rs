//! A gentle bending of a fragment, on top of its transform.

use serde::{Deserialize, Serialize};
use unpuzzle_vision::Point;

/// A lattice of small shifts over a picture. What the transform alone would take from a point is
/// taken from that point plus its shift.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warp {
    /// The first node.
    pub origin: Point,
    /// From one column of nodes to the next, and from one row to the next. At right angles.
    pub steps: [Point; 2],
    /// Nodes in a row, at least 1.
    pub columns: usize,
    /// Row by row.
    pub shifts: Vec<Point>,
}

impl Warp {
    /// The shift at a point. Beyond the lattice it is that of the nearest edge.
    pub fn shift_at(&self, point: Point) -> Point {
        let between = |step: Point, nodes: usize| {
            let along = (point - self.origin).dot(step) / step.length_squared();
            let along = along.clamp(0.0, (nodes - 1) as f32);
            let before = along as usize;
            (before, (before + 1).min(nodes - 1), along - before as f32)
        };
        let (left, right, across) = between(self.steps[0], self.columns);
        let (top, bottom, down) = between(self.steps[1], self.shifts.len() / self.columns);
        let in_row = |row: usize| {
            let shifts = &self.shifts[row * self.columns..];
            shifts[left].lerp(shifts[right], across)
        };
        in_row(top).lerp(in_row(bottom), down)
    }
}
