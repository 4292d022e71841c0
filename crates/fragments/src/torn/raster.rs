//! Small grids of values: filling a polygon, blurring, finding the nearest seed, tracing a level.

use std::ops::{Index, IndexMut};

use unpuzzle_vision::{Point, Rgb, RgbImage, draw, polygon, stats};

/// Values row by row. Cell `(x, y)` has its centre at `(x + 0.5, y + 0.5)`.
#[derive(Clone, Debug)]
pub struct Raster<T> {
    pub width: usize,
    pub height: usize,
    pub cells: Vec<T>,
}

impl<T> Raster<T> {
    /// Asks for the value of each cell, by its index.
    pub fn new(width: usize, height: usize, value: impl FnMut(usize) -> T) -> Self {
        Self { width, height, cells: (0..width * height).map(value).collect() }
    }

    /// Another raster of this size.
    pub fn like<U>(&self, value: impl FnMut(usize) -> U) -> Raster<U> {
        Raster::new(self.width, self.height, value)
    }

    #[inline]
    pub fn centre(&self, cell: usize) -> Point {
        let (cell, width) = (cell as u32, self.width as u32);
        Point::new((cell % width) as f32 + 0.5, (cell / width) as f32 + 0.5)
    }

    #[inline]
    pub fn cell_at(&self, at: Point) -> Option<usize> {
        let within = at.x >= 0.0 && at.y >= 0.0;
        let (x, y) = (at.x as u32 as usize, at.y as u32 as usize);
        (within && x < self.width && y < self.height).then(|| y * self.width + x)
    }
}

impl<T> Index<usize> for Raster<T> {
    type Output = T;
    #[inline]
    fn index(&self, cell: usize) -> &T {
        &self.cells[cell]
    }
}

impl<T> IndexMut<usize> for Raster<T> {
    #[inline]
    fn index_mut(&mut self, cell: usize) -> &mut T {
        &mut self.cells[cell]
    }
}

/// The share of each cell that the polygon covers.
pub fn coverage(width: usize, height: usize, outline: &[Point]) -> Raster<f32> {
    let mut image = RgbImage::new(width as u32, height as u32);
    draw::fill_polygon(&mut image, outline, Rgb([255; 3]));
    Raster::new(width, height, |cell| f32::from(image.as_raw()[cell * 3]) / 255.0)
}

/// The way from a cell to the nearest seed, in cells.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    x: i16,
    y: i16,
}

impl Way {
    /// Longer than any raster is wide.
    const ENDLESS: Self = Self { x: 15_000, y: 15_000 };

    #[inline]
    fn squared(self) -> i32 {
        i32::from(self.x).pow(2) + i32::from(self.y).pow(2)
    }

    #[inline]
    pub fn vector(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }

    #[inline]
    pub fn length(self) -> f32 {
        (self.squared() as f32).sqrt()
    }
}

impl Raster<bool> {
    /// For each cell, the way to the nearest true one, by Danielsson's two sweeps. With none, the
    /// ways lead far off the raster.
    pub fn ways(&self) -> Raster<Way> {
        let (width, height) = (self.width, self.height);
        let mut ways = self.like(|cell| if self[cell] { Way { x: 0, y: 0 } } else { Way::ENDLESS });
        let mut learn = |cell: usize, from: usize, x: i16, y: i16| {
            let way = Way { x: ways[from].x + x, y: ways[from].y + y };
            if way.squared() < ways[cell].squared() {
                ways[cell] = way;
            }
        };
        let down = (0..height).map(|y| (y, y.saturating_sub(1)));
        for (y, before) in down.chain((1..height).rev().map(|y| (y - 1, y))) {
            let (row, rise) = (y * width, before as i16 - y as i16);
            (0..width).for_each(|x| learn(row + x, before * width + x, 0, rise));
            (row + 1..row + width).for_each(|cell| learn(cell, cell - 1, -1, 0));
            (row + 1..row + width).rev().for_each(|cell| learn(cell - 1, cell, 1, 0));
        }
        ways
    }
}

impl Raster<f32> {
    /// Blurred by 1-2-1 each way. The outermost cells must be 0, and stay so.
    pub fn blurred(&self) -> Self {
        let along = |from: &Self, stride: usize| {
            let mut to = from.like(|_| 0.0);
            for y in 1..from.height - 1 {
                for cell in y * from.width + 1..(y + 1) * from.width - 1 {
                    to[cell] = (from[cell - stride] + 2.0 * from[cell] + from[cell + stride]) / 4.0;
                }
            }
            to
        };
        along(&along(self, 1), self.width)
    }

    /// The largest loop where the values cross a half, clockwise round the higher ones. The
    /// outermost cells must be lower.
    pub fn largest_loop(&self) -> Vec<Point> {
        // Right, down, left and up. Walking clockwise, the way on is the next after the way out.
        let sides = [1, self.width as isize, -1, -(self.width as isize)];
        let beside = |cell: usize, side: usize| cell.wrapping_add_signed(sides[side % 4]);
        let is_in = |cell: usize| self[cell] > 0.5;
        let mut left_rightwards = self.like(|_| false);
        let mut loops = Vec::new();
        for start in 0..self.cells.len() {
            if !is_in(start) || is_in(start + 1) || left_rightwards[start] {
                continue;
            }
            let (mut cell, mut out, mut points) = (start, 0, Vec::new());
            while points.is_empty() || (cell, out) != (start, 0) {
                left_rightwards[cell] |= out == 0;
                let outside = beside(cell, out);
                let share = (self[cell] - 0.5) / (self[cell] - self[outside]);
                points.push(self.centre(cell).lerp(self.centre(outside), share));
                let ahead = beside(cell, out + 1);
                (cell, out) = match (is_in(ahead), is_in(beside(ahead, out))) {
                    (false, _) => (cell, (out + 1) % 4),
                    (true, false) => (ahead, out),
                    (true, true) => (beside(ahead, out), (out + 3) % 4),
                };
            }
            loops.push(points);
        }
        stats::best_by(loops, |points| polygon::signed_area(points)).unwrap_or_default()
    }
}
