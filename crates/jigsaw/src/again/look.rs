//! A piece's cut and print in a frame where its corners make a unit square, which takes out the
//! camera's distance and tilt.

use unpuzzle_vision::Point;

use crate::piece::face::axis;
use crate::piece::{OUTLINE_POINTS, Piece};

/// Patches along a side, in the sketch and in the print.
const SKETCH: usize = 4;
pub const PRINT: usize = 10;
/// Outline points in the sketch, for each side.
const MARKS: usize = 4;
/// Bytes of the sketch for a piece side, and for the piece's mean brightness.
const BYTES_PER_SIDE: f32 = 120.0;
const BYTES_PER_BRIGHTNESS: f32 = 40.0;
/// Grey levels added to a brightness that divides, which steadies dark pieces.
pub const DARK: f32 = 16.0;

/// A few bytes of outline and brightness for each side, which compare many at a time.
pub type Sketch = [[u8; 2 * MARKS + SKETCH * SKETCH / 4]; 4];

/// The piece's own frame.
pub struct Square {
    centre: Point,
    axes: [Point; 2],
}

impl Square {
    pub fn of(piece: &Piece) -> Self {
        let [a, b, c, d] = piece.corners();
        Self { centre: piece.centre(), axes: [(b - a + c - d) / 2.0, (d - a + c - b) / 2.0] }
    }

    /// The piece's width over its height.
    pub fn aspect(&self) -> f32 {
        self.axes[0].length() / self.axes[1].length()
    }

    pub fn of_photo(&self, point: Point) -> Point {
        let ([across, down], offset) = (self.axes, point - self.centre);
        Point::new(offset.cross(down), across.cross(offset)) / across.cross(down)
    }
}

/// A point of the square, once side `turn` has been turned to the top.
pub fn turned(point: Point, turn: usize) -> Point {
    (0..turn).fold(point, |point, _| -point.perpendicular())
}

/// The mean colour in each of `count` by `count` patches, row by row, with side `turn` at the top.
/// A patch that is mostly in a blank has none.
pub fn patches(piece: &Piece, turn: usize, count: usize) -> Vec<Option<[f32; 3]>> {
    let (square, axis) = (Square::of(piece), axis(&piece.corners()));
    let [across, down] = [axis, axis.perpendicular()]
        .map(|step| turned(square.of_photo(square.centre + step), turn) * count as f32);
    let middle = Point::new(1.0, 1.0) * (count as f32 + 1.0) / 2.0;
    // Each dot is shared among the four nearest patches. A ring of spare ones takes the overhang.
    let mut sums = vec![[0.0_f32; 4]; (count + 2) * (count + 2)];
    for (point, [red, green, blue]) in piece.face.dots() {
        let at = middle + across * point.x + down * point.y;
        if at.x >= 0.0 && at.y >= 0.0 && at.x.max(at.y) < count as f32 + 1.0 {
            let (x, y) = (at.x as u8, at.y as u8);
            let (right, low) = (at.x - f32::from(x), at.y - f32::from(y));
            let mut add = |across: usize, down: usize, share: f32| {
                let sum =
                    &mut sums[(usize::from(y) + down) * (count + 2) + usize::from(x) + across];
                (0..4).for_each(|part| sum[part] += share * [red, green, blue, 1.0][part]);
            };
            add(0, 0, (1.0 - low) * (1.0 - right));
            add(1, 0, (1.0 - low) * right);
            add(0, 1, low * (1.0 - right));
            add(1, 1, low * right);
        }
    }
    let half = sums.iter().fold(f32::EPSILON, |most, sum| sum[3].max(most)) / 2.0;
    let patch = |index: usize| {
        let [red, green, blue, dots] = sums[(index / count + 1) * (count + 2) + index % count + 1];
        (dots > half).then(|| [red / dots, green / dots, blue / dots])
    };
    (0..count * count).map(patch).collect()
}

/// Turning the piece rotates the four rows.
pub fn sketch(piece: &Piece) -> Sketch {
    *piece.sketch.get(|| draw_sketch(piece))
}

fn draw_sketch(piece: &Piece) -> Sketch {
    let square = Square::of(piece);
    let levels: Vec<Option<f32>> = (patches(piece, 0, SKETCH).into_iter())
        .map(|patch| patch.map(|colour| colour.iter().sum::<f32>() / 3.0 + DARK))
        .collect();
    let mean = unpuzzle_vision::stats::mean(levels.iter().flatten().copied());
    std::array::from_fn(|side| {
        std::array::from_fn(|byte| match byte.checked_sub(2 * MARKS) {
            None => {
                let mark = (2 * (side * MARKS + byte / 2) + 1) * OUTLINE_POINTS / (8 * MARKS);
                let at = turned(square.of_photo(piece.outline()[mark]), side);
                (128.0 + BYTES_PER_SIDE * [at.x, at.y][byte % 2]) as u8
            }
            Some(patch) => {
                let start = (patch / (SKETCH / 2), patch % (SKETCH / 2));
                let (row, col) = (0..side).fold(start, |(row, col), _| (col, SKETCH - 1 - row));
                let level = levels[row * SKETCH + col].map_or(1.0, |level| level / mean);
                (BYTES_PER_BRIGHTNESS * level) as u8
            }
        })
    })
}

#[inline]
pub fn unlikeness(a: &Sketch, b: &Sketch) -> u32 {
    a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum()
}
