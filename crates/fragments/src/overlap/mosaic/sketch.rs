//! A small copy of a picture as it lies on the canvas, on a grid of cells that all pictures share.

use std::ops::Range;

use unpuzzle_pieces::register::{Content, Plane};
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::{Point, RgbImage, resize};

use super::sheet::Sheet;

/// The cost of a cell where its picture does not lie.
pub const ABSENT: u8 = u8::MAX;
/// The cost of a picture's blank margin. Costs below this are content.
pub const MARGIN: u8 = 200;
/// The cost of content at the very rim, where a lens is worst and a scan has its shadow. It falls
/// to nothing over so many cells.
const RIM: (f32, f32) = (120.0, 4.0);
/// The cost of content in a corner. It falls to nothing at the middle.
const OFF_CENTRE: f32 = 40.0;
/// The cost of each halving of the resolution, against the canvas's, and the most that this adds.
const COARSE: (f32, f32) = (25.0, 38.0);

/// A box of cells.
#[derive(Clone, Debug, Default)]
pub struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Area {
    pub fn shared_with(&self, other: &Self) -> Self {
        let both = |a: &Range<usize>, b: &Range<usize>| a.start.max(b.start)..a.end.min(b.end);
        let (columns, rows) = (both(&self.columns, &other.columns), both(&self.rows, &other.rows));
        if columns.is_empty() { Self::default() } else { Self { columns, rows } }
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let columns = self.columns.clone();
        self.rows.clone().flat_map(move |y| columns.clone().map(move |x| [x, y]))
    }

    /// A cell's place among `cells`.
    #[inline]
    pub fn index(&self, [x, y]: [usize; 2]) -> usize {
        (y - self.rows.start) * (self.columns.end - self.columns.start) + x - self.columns.start
    }
}

/// The grid that all sketches share. It has a ring of cells outside the canvas, so that every
/// sketch has a ring in which its picture does not lie.
#[derive(Clone, Copy)]
pub struct Grid {
    /// The side of a cell, in pixels of the canvas.
    pub cell: f32,
    pub canvas: Point,
}

impl Grid {
    const RING: f32 = 2.0;

    pub fn centre(self, cell: [usize; 2]) -> Point {
        Point::from(cell.map(|index| (index as f32 + 0.5 - Self::RING) * self.cell))
    }

    /// Where a coordinate of the canvas lies among the cells, whose centres are whole numbers.
    #[inline]
    pub fn position(self, coordinate: f32) -> f32 {
        coordinate / self.cell + Self::RING - 0.5
    }

    fn area_around(self, (low, high): (Point, Point)) -> Area {
        let span = |low: f32, high: f32, length: f32| {
            let [first, last] =
                [low, high].map(|end| (end.max(0.0).min(length) / self.cell) as usize);
            first..last + 1 + 2 * Self::RING as usize
        };
        Area {
            columns: span(low.x, high.x, self.canvas.x),
            rows: span(low.y, high.y, self.canvas.y),
        }
    }
}

/// A small copy of a picture as it lies on the canvas.
pub struct Sketch {
    pub area: Area,
    pub colours: Vec<[u8; 3]>,
    /// How unwelcome the picture is in each cell.
    pub costs: Vec<u8>,
}

impl Sketch {
    /// `usual_scale` is the median scale of all sheets.
    pub fn new(sheet: &Sheet, picture: &RgbImage, grid: Grid, usual_scale: f32) -> Self {
        let cells_per_pixel = sheet.scale / grid.cell;
        let [width, height] = [sheet.size.x, sheet.size.y]
            .map(|length| (length * cells_per_pixel.min(1.0)).ceil().max(1.0));
        let small = resize(picture, width as u32, height as u32);
        let content = Content::of(&Plane::of(&small, f32::MAX), sheet.size);
        let coarse =
            (COARSE.0 * (1.0 + (sheet.scale / usual_scale).log2() / 2.0)).clamp(0.0, COARSE.1);
        let area = grid.area_around(sheet.bounds);
        let cell = |cell: [usize; 2]| {
            let at = sheet.source(grid.centre(cell));
            if !at.is_finite() || sheet.depth(at) < 0.0 {
                return ([0; 3], ABSENT);
            }
            let colour = sample_rgb(
                &small,
                Point::new(at.x * width / sheet.size.x, at.y * height / sheet.size.y),
            );
            let depth = content.depth(at) * cells_per_pixel;
            let off_centre = (at * 2.0 - sheet.size).length() / sheet.size.length();
            let cost = match depth {
                ..0.0 => f32::from(MARGIN) + OFF_CENTRE * off_centre,
                _ => RIM.0 * (1.0 - depth / RIM.1).max(0.0) + OFF_CENTRE * off_centre + coarse,
            };
            (colour.map(|level| (level + 0.5) as u8), cost as u8)
        };
        let (colours, costs) = area.cells().map(cell).unzip();
        Self { area, colours, costs }
    }
}
