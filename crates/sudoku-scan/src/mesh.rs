//! Where a grid's line crossings lie in the photo.

use unpuzzle_vision::Point;

/// A cell's area is at least this share of its sides' product: its corners are over 23 degrees.
const LEAST_OPENNESS: f32 = 0.4;
/// A cell's area against the grid's mean, from a steep view's far corner to its near one.
const AREAS: std::ops::Range<f32> = 0.12..4.5;
/// Crossings nearer than this many cells give the network the same view.
const SAME_PLACE: f32 = 0.12;

/// One of the eight ways to lay a square down: quarter turns, after an optional mirroring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    quarters: u8,
    mirrored: bool,
}

impl Turn {
    pub const NONE: Self = Self { quarters: 0, mirrored: false };

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|way| Self { quarters: way % 4, mirrored: way >= 4 })
    }

    pub fn is_mirrored(self) -> bool {
        self.mirrored
    }

    pub fn swaps_axes(self) -> bool {
        self.quarters % 2 == 1
    }

    /// The values of a square array, `side` to a row, laid down this way.
    pub fn apply<T: Copy>(self, values: &[T], side: usize) -> impl Iterator<Item = T> {
        (0..side * side).map(move |index| {
            let (row, col, last) = (index / side, index % side, side - 1);
            let col = if self.mirrored { last - col } else { col };
            let (row, col) = (0..self.quarters).fold((row, col), |(row, col), _| (col, last - row));
            values[row * side + col]
        })
    }
}

/// Each cell has its own four corners, so the mesh follows a curved or folded page.
#[derive(Clone, Debug)]
pub(crate) struct Mesh {
    size: usize,
    /// `size + 1` rows of `size + 1` crossings.
    nodes: Vec<Point>,
}

impl Mesh {
    /// `node` takes a crossing's column and row.
    pub fn from_fn(size: usize, mut node: impl FnMut(usize, usize) -> Point) -> Self {
        let side = size + 1;
        Self {
            size,
            nodes: (0..side * side).map(|index| node(index % side, index / side)).collect(),
        }
    }

    /// Cells to a side.
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn node(&self, col: usize, row: usize) -> Point {
        self.nodes[row * (self.size + 1) + col]
    }

    /// A cell's corners, clockwise from its top left.
    pub fn quad(&self, col: usize, row: usize) -> Quad {
        Quad([
            self.node(col, row),
            self.node(col + 1, row),
            self.node(col + 1, row + 1),
            self.node(col, row + 1),
        ])
    }

    /// Every cell's corners, in reading order.
    pub fn quads(&self) -> impl Iterator<Item = Quad> {
        (0..self.size * self.size).map(|index| self.quad(index % self.size, index / self.size))
    }

    pub fn outline(&self) -> Quad {
        let last = self.size;
        Quad([self.node(0, 0), self.node(last, 0), self.node(last, last), self.node(0, last)])
    }

    /// The point `x` cells across and `y` cells down.
    pub fn at(&self, x: f32, y: f32) -> Point {
        let (col, row) = ((x as usize).min(self.size - 1), (y as usize).min(self.size - 1));
        self.quad(col, row).at(x - col as f32, y - row as f32)
    }

    /// What [`Self::at`] gives from a place on, at steps of so many cells to the right.
    pub fn row_from(&self, first: Point, step: f32) -> impl Iterator<Item = Point> {
        let lines: Vec<Point> = (0..=self.size).map(|col| self.at(col as f32, first.y)).collect();
        (0..).map(move |steps| {
            let x = first.x + step * steps as f32;
            let col = (x as usize).min(self.size - 1);
            lines[col].lerp(lines[col + 1], x - col as f32)
        })
    }

    /// Whether a page could look like this: no cell is folded over, a sliver, or out of all
    /// proportion to the rest.
    pub fn is_even(&self) -> bool {
        let usual = self.outline().area() / (self.size * self.size) as f32;
        self.quads().all(|cell| {
            let open = cell.area() > LEAST_OPENNESS * cell.across().length() * cell.down().length();
            cell.is_convex() && open && AREAS.contains(&(cell.area() / usual))
        })
    }

    /// Whether two meshes, laid down the same way, cut the same cells.
    pub fn coincides_with(&self, other: &Self) -> bool {
        let tolerance = SAME_PLACE * self.outline().side() / self.size as f32;
        self.size == other.size
            && self.nodes.iter().zip(&other.nodes).all(|(a, &b)| a.distance(b) < tolerance)
    }

    pub fn turned(&self, turn: Turn) -> Self {
        Self { size: self.size, nodes: turn.apply(&self.nodes, self.size + 1).collect() }
    }
}

/// Top left, top right, bottom right, bottom left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quad(pub [Point; 4]);

impl Quad {
    /// The point at these shares of the width and the height.
    #[inline]
    pub fn at(&self, x: f32, y: f32) -> Point {
        let [a, b, c, d] = self.0;
        a.lerp(b, x).lerp(d.lerp(c, x), y)
    }

    pub fn centre(&self) -> Point {
        self.at(0.5, 0.5)
    }

    pub fn across(&self) -> Point {
        self.at(1.0, 0.5) - self.at(0.0, 0.5)
    }

    pub fn down(&self) -> Point {
        self.at(0.5, 1.0) - self.at(0.5, 0.0)
    }

    pub fn area(&self) -> f32 {
        self.across().cross(self.down()).abs()
    }

    /// The side of a square of the same area.
    pub fn side(&self) -> f32 {
        self.area().sqrt()
    }

    pub fn contains(&self, point: Point) -> bool {
        let turns = [0, 1, 2, 3]
            .map(|side| (self.0[(side + 1) % 4] - self.0[side]).cross(point - self.0[side]));
        turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0)
    }

    /// Whether either holds the other's centre.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.contains(other.centre()) || other.contains(self.centre())
    }

    pub fn is_convex(&self) -> bool {
        let side = |index: usize| self.0[(index + 1) % 4] - self.0[index % 4];
        let turns = [0, 1, 2, 3].map(|index| side(index).cross(side(index + 1)));
        turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0)
    }

    /// Its middle, with this share of its width and height.
    pub fn middle(&self, share: f32) -> Self {
        let (near, far) = (0.5 - share / 2.0, 0.5 + share / 2.0);
        Self([self.at(near, near), self.at(far, near), self.at(far, far), self.at(near, far)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_eight_turns_differ() {
        let mut layouts: Vec<Vec<u8>> =
            Turn::all().map(|turn| turn.apply(&[1, 2, 3, 4], 2).collect()).collect();
        assert_eq!(layouts[0], [1, 2, 3, 4]);
        layouts.sort();
        layouts.dedup();
        assert_eq!(layouts.len(), 8);
    }
}
