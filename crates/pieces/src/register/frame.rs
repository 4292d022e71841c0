//! A picture's extent, and the plain geometry of points that two pictures share.

use unpuzzle_vision::{Homography, Point};

/// One spot of the scene, in the first picture and in the second.
pub type Tie = [Point; 2];

/// The extent of a picture, and how finely it is looked at.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// In pixels.
    pub size: Point,
    /// The side of a working pixel, in pixels of the picture.
    pub pixel: f32,
}

impl Frame {
    /// The middle of the picture.
    pub fn centre(self) -> Point {
        self.size / 2.0
    }

    /// From the middle to a corner.
    pub fn radius(self) -> f32 {
        self.centre().length()
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        [Point::ZERO, Point::new(self.size.x, 0.0), self.size, Point::new(0.0, self.size.y)]
    }

    /// Whether the point lies in the picture.
    pub fn holds(self, point: Point) -> bool {
        (0.0..=self.size.x).contains(&point.x) && (0.0..=self.size.y).contains(&point.y)
    }

    /// The middles of the cells when the picture is cut into `count` by `count`.
    pub fn spots(self, count: usize) -> impl Iterator<Item = Point> {
        let share = move |index: usize| (index as f32 + 0.5) / count as f32;
        (0..count * count).map(move |i| {
            Point::new(self.size.x * share(i % count), self.size.y * share(i / count))
        })
    }

    /// Roughly the share of this picture that the other shows too.
    pub fn share_in(self, other: Self, other_from_this: &Homography) -> f32 {
        const SPOTS: usize = 16;
        let inside = self.spots(SPOTS).filter(|&spot| other.holds(other_from_this.apply(spot)));
        inside.count() as f32 / (SPOTS * SPOTS) as f32
    }
}

/// Where a step to the right and a step down go, at a point.
pub fn steps_at(transform: &Homography, point: Point) -> [Point; 2] {
    let [top, middle, bottom] = transform.rows();
    let [x, y, w] =
        [top, middle, bottom].map(|[a, b, c]| a * point.x as f64 + b * point.y as f64 + c);
    [0, 1].map(|axis| {
        let slope = |row: [f64; 3], value: f64| ((row[axis] - value / w * bottom[axis]) / w) as f32;
        Point::new(slope(top, x), slope(middle, y))
    })
}

/// The turn, scaling and shift that best takes each tie's second point to its first. `None` unless
/// the points differ.
pub fn similarity(ties: &[Tie]) -> Option<Homography> {
    let [to, from] =
        [0, 1].map(|side| ties.iter().map(|tie| tie[side]).sum::<Point>() / ties.len() as f32);
    let (mut cos, mut sin, mut spread) = (0.0, 0.0, 0.0);
    for tie in ties {
        let (first, second) = (tie[0] - to, tie[1] - from);
        cos += f64::from(second.dot(first));
        sin += f64::from(second.cross(first));
        spread += f64::from(second.length_squared());
    }
    let (cos, sin) = (cos / spread, sin / spread);
    let turn = Homography::from_rows([[cos, -sin, 0.0], [sin, cos, 0.0], [0.0, 0.0, 1.0]]);
    cos.hypot(sin)
        .is_normal()
        .then(|| Homography::translation(to) * turn * Homography::translation(-from))
}
