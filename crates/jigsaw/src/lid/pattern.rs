//! A piece's print in the form that is compared with the lid.

use std::collections::BTreeMap;

use unpuzzle_vision::Point;
use unpuzzle_vision::stats::{mean, median};

use crate::piece::Piece;
use crate::piece::face::{DOTS_PER_SIDE, along, axis};

/// With fewer dots, a quarter of the usual, too little of the print is known.
const FEWEST_DOTS: usize = 50;
/// The weights of red, green and blue in brightness, in yellow against blue, and in red against
/// green. The coarse search looks at one of these views at a time.
pub const VIEWS: [[f32; 3]; 3] = [[0.3, 0.55, 0.15], [0.35, 0.35, -0.7], [0.7, -0.7, 0.0]];

/// sRGB, from 0 to 255.
pub type Colour = [f32; 3];

/// The level of a colour in one of the [`VIEWS`]. Mid-grey is 0, which keeps sums of squares exact.
pub fn level(colour: Colour, view: usize) -> f32 {
    (0..3).map(|channel| VIEWS[view][channel] * (colour[channel] - 128.0)).sum()
}

pub fn brightness(colour: Colour) -> f32 {
    level(colour, 0)
}

pub fn mean_colour(colours: impl Iterator<Item = Colour>) -> Colour {
    let (sum, count) = colours.fold(([0.0; 3], 0), |(sum, count): (Colour, usize), colour| {
        (std::array::from_fn(|channel| sum[channel] + colour[channel]), count + 1)
    });
    sum.map(|sum| sum / count.max(1) as f32)
}

/// Positions are from the piece's centre, in sides of a usual piece of its photo.
#[derive(Clone)]
pub struct Pattern {
    pub piece: usize,
    pub points: Vec<Point>,
    pub colours: Vec<Colour>,
    pub corners: [Point; 4],
    /// How much brightness changes from dot to dot, in grey levels.
    pub detail: f32,
}

impl Pattern {
    /// The patterns of those of the `wanted` pieces whose print is known.
    pub fn all_of(pieces: &[Piece], wanted: &[usize]) -> Vec<Self> {
        let mut sizes: BTreeMap<usize, Vec<f32>> = BTreeMap::new();
        pieces.iter().for_each(|piece| sizes.entry(piece.photo()).or_default().push(piece.size()));
        let usual: BTreeMap<usize, f32> =
            sizes.into_iter().map(|(photo, sizes)| (photo, median(sizes))).collect();
        let known = wanted.iter().filter(|&&index| pieces[index].face.0.len() >= FEWEST_DOTS);
        known.map(|&index| Self::of(index, &pieces[index], usual[&pieces[index].photo()])).collect()
    }

    fn of(index: usize, piece: &Piece, usual_size: f32) -> Self {
        let (scale, axis) = (piece.size() / usual_size, axis(&piece.corners()));
        let dots = piece.face.dots();
        let steps = (dots.clone().zip(dots.clone().skip(1)))
            .filter(|(a, b)| a.0.distance(b.0) < 1.5 / DOTS_PER_SIDE)
            .map(|(a, b)| (brightness(a.1) - brightness(b.1)).abs());
        Self {
            piece: index,
            detail: mean(steps),
            points: dots.clone().map(|(point, _)| point * scale).collect(),
            colours: dots.map(|(_, colour)| colour).collect(),
            corners: piece.corners().map(|corner| along(axis, corner - piece.centre()) * scale),
        }
    }
}

/// Where a pattern lies in the lid's plane.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub centre: Point,
    /// Where a step along the pattern's rows, and one down its columns, lead.
    pub axes: [Point; 2],
}

impl Pose {
    pub fn turned(centre: Point, quarter_turns: usize) -> Self {
        let across = (0..quarter_turns).fold(Point::new(1.0, 0.0), |axis, _| axis.perpendicular());
        Self { centre, axes: [across, across.perpendicular()] }
    }

    #[inline]
    pub fn apply(&self, point: Point) -> Point {
        self.centre + self.axes[0] * point.x + self.axes[1] * point.y
    }

    /// The axes, renamed so that the first points most nearly to the right.
    pub fn upright_axes(&self) -> [Point; 2] {
        let [a, b] = self.axes;
        let ways = [[a, b], [b, -a], [-a, -b], [-b, a]];
        ways.into_iter().fold(ways[0], |best, way| if way[0].x > best[0].x { way } else { best })
    }
}
