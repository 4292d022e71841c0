//! A fragment cut from its picture, at the one resolution that the whole job works at.

use unpuzzle_pieces::raster::Raster;
use unpuzzle_vision::{Point, RgbImage, polygon};

/// The job's unit of length is a step, from one point of an edge to the next.
pub const CELLS_PER_STEP: f32 = 3.0;
/// Empty cells all round, which blurring and tracing need.
const BORDER: f32 = 4.0;

/// Red, green and blue, from 0 to 255.
pub type Colour = [f32; 3];

pub struct Patch {
    pub colours: Raster<Colour>,
    /// The share of each cell that is paper.
    pub paper: Raster<f32>,
    /// Where the first cell's corner is in the picture.
    origin: Point,
    /// A cell's width in pixels.
    pub cell: f32,
}

impl Patch {
    /// `step` is in pixels.
    pub fn cut(picture: &RgbImage, outline: &[Point], step: f32) -> Self {
        let cell = step / CELLS_PER_STEP;
        let (low, high) = polygon::bounds(outline);
        let border = Point::new(BORDER, BORDER) * cell;
        let origin = low - border;
        let size = (high + border - origin) / cell;
        let in_cells: Vec<Point> = outline.iter().map(|&point| (point - origin) / cell).collect();
        let paper = Raster::covered_by(size.x.ceil() as usize, size.y.ceil() as usize, &in_cells);

        let cut = Raster::cut(picture, origin, cell, paper.width, paper.height);
        let colours = cut.like(|index| std::array::from_fn(|c| cut[index][c] * 255.0));
        Self { colours, paper, origin, cell }
    }

    pub fn in_picture(&self, at: Point) -> Point {
        self.origin + at * self.cell
    }
}

pub fn mean(colours: impl Iterator<Item = Colour>) -> Option<Colour> {
    let add = |(sum, count): (Colour, f32), colour: Colour| {
        (std::array::from_fn(|c| sum[c] + colour[c]), count + 1.0)
    };
    let (sum, count) = colours.fold(([0.0; 3], 0.0), add);
    (count > 0.0).then(|| sum.map(|value| value / count))
}

pub fn brightness([red, green, blue]: Colour) -> f32 {
    0.3 * red + 0.5 * green + 0.2 * blue
}
