//! Turning and moving in the plane.

use std::ops::Mul;

use unpuzzle_vision::{Homography, Point};

/// A turn about the origin, then a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Where the unit vector along x goes.
    turn: Point,
    pub shift: Point,
}

impl Pose {
    pub const IDENTITY: Self = Self { turn: Point::new(1.0, 0.0), shift: Point::ZERO };

    /// Turns by `radians`, and takes `from` to `to`.
    pub fn taking(from: Point, to: Point, radians: f32) -> Self {
        Self { turn: Point::from_angle(radians), shift: to - from.rotated(radians) }
    }

    /// The least-squares pose that takes the first point of each pair to the second.
    pub fn fit(pairs: impl Iterator<Item = (Point, Point)> + Clone) -> Self {
        let count = pairs.clone().count().max(1) as f32;
        let from = pairs.clone().map(|pair| pair.0).sum::<Point>() / count;
        let to = pairs.clone().map(|pair| pair.1).sum::<Point>() / count;
        let turns =
            pairs.map(|(a, b)| Point::new((a - from).dot(b - to), (a - from).cross(b - to)));
        Self::taking(from, to, turns.sum::<Point>().angle())
    }

    #[inline]
    pub fn turned(&self, vector: Point) -> Point {
        vector * self.turn.x + vector.perpendicular() * self.turn.y
    }

    #[inline]
    pub fn apply(&self, point: Point) -> Point {
        self.turned(point) + self.shift
    }

    pub fn angle(&self) -> f32 {
        self.turn.angle()
    }

    pub fn inverse(&self) -> Self {
        let back = Self { turn: Point::new(self.turn.x, -self.turn.y), shift: Point::ZERO };
        Self { shift: -back.turned(self.shift), ..back }
    }

    pub fn homography(&self) -> Homography {
        Homography::translation(self.shift) * Homography::rotation(self.angle().into())
    }
}

/// `a * b` applies `b` first.
impl Mul for Pose {
    type Output = Self;
    fn mul(self, first: Self) -> Self {
        Self { turn: self.turned(first.turn).normalized(), shift: self.apply(first.shift) }
    }
}
