//! Small pictures in floating point, cut from a photo at any scale.

use std::ops::{Index, IndexMut};

use fearless_simd::{Level, dispatch};
use image::RgbImage;
use unpuzzle_vision::{Point, draw};

/// A grid of values. The centre of pixel (0, 0) is at (0.5, 0.5).
#[derive(Clone)]
pub struct Raster<T> {
    /// Values in a row.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// Row by row.
    pub pixels: Vec<T>,
}

/// sRGB from 0 to 1, and a fourth number that means nothing but fills the vector register.
pub type Colour = [f32; 4];

impl<T: Copy> Raster<T> {
    /// With the value that `pixel` gives for each column and row.
    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> T) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { width, height, pixels }
    }

    /// The value in column `x` of row `y`.
    pub fn get(&self, x: usize, y: usize) -> T {
        self.pixels[y * self.width + x]
    }
}

impl<T> Raster<T> {
    /// Another of this size, with the value that `pixel` gives for each index.
    pub fn like<U>(&self, pixel: impl FnMut(usize) -> U) -> Raster<U> {
        let pixels = (0..self.pixels.len()).map(pixel).collect();
        Raster { width: self.width, height: self.height, pixels }
    }

    /// The centre of the pixel with this index.
    #[inline]
    pub fn centre(&self, index: usize) -> Point {
        let (index, width) = (index as u32, self.width as u32);
        Point::new((index % width) as f32 + 0.5, (index / width) as f32 + 0.5)
    }

    /// The index of the pixel that holds a point, if one does.
    #[inline]
    pub fn index_at(&self, point: Point) -> Option<usize> {
        let (x, y) = (point.x as u32 as usize, point.y as u32 as usize);
        let is_inside = point.x >= 0.0 && point.y >= 0.0 && x < self.width && y < self.height;
        is_inside.then(|| y * self.width + x)
    }
}

impl<T> Index<usize> for Raster<T> {
    type Output = T;
    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.pixels[index]
    }
}

impl<T> IndexMut<usize> for Raster<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.pixels[index]
    }
}

impl Raster<f32> {
    /// The share of each pixel that a polygon covers.
    pub fn covered_by(width: usize, height: usize, polygon: &[Point]) -> Self {
        let mut image = RgbImage::new(width as u32, height as u32);
        draw::fill_polygon(&mut image, polygon, [255; 3]);
        Self { width, height, pixels: image.pixels().map(|p| f32::from(p[0]) / 255.0).collect() }
    }

    /// Smoothed by weights of 1, 2 and 1, across and down.
    pub fn blurred(&self) -> Self {
        let (width, height) = (self.width, self.height);
        let row = |y: usize| &self.pixels[y * width..][..width];
        let (mut pixels, mut line) = (Vec::with_capacity(self.pixels.len()), vec![0.0; width + 2]);
        for y in 0..height {
            let columns =
                row(y.saturating_sub(1)).iter().zip(row(y)).zip(row((y + 1).min(height - 1)));
            for (sum, ((above, here), below)) in line[1..].iter_mut().zip(columns) {
                *sum = above + 2.0 * here + below;
            }
            (line[0], line[width + 1]) = (line[1], line[width]);
            pixels
                .extend(line.windows(3).map(|three| (three[0] + 2.0 * three[1] + three[2]) / 16.0));
        }
        Self { width, height, pixels }
    }

    /// Bilinear.
    #[inline]
    pub fn at(&self, point: Point) -> f32 {
        let split = |position: f32, count: usize| {
            let position = (position - 0.5).clamp(0.0, count as f32 - 1.001);
            (position as usize, position - (position as usize) as f32)
        };
        let ((x, right), (y, down)) = (split(point.x, self.width), split(point.y, self.height));
        let along = |y: usize| self.get(x, y) + (self.get(x + 1, y) - self.get(x, y)) * right;
        along(y) + (along(y + 1) - along(y)) * down
    }
}

impl Raster<Colour> {
    /// Averages `photo` over squares of `step` pixels, the first at `origin`. The photo's edge is
    /// repeated outwards.
    pub fn cut(photo: &RgbImage, origin: Point, step: f32, width: usize, height: usize) -> Self {
        let pixels =
            dispatch!(Level::new(), _simd => average_squares(photo, origin, step, width, height));
        Self { width, height, pixels }
    }

    /// At half the size, less an odd last row or column.
    pub fn halved(&self) -> Self {
        Self::from_fn(self.width / 2, self.height / 2, |x, y| {
            let block = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(right, down)| self.get(2 * x + right, 2 * y + down));
            std::array::from_fn(|c| (block[0][c] + block[1][c] + block[2][c] + block[3][c]) / 4.0)
        })
    }

    /// The median of the outermost pixels: around a piece, the table's colour.
    pub fn border_colour(&self) -> Colour {
        let across = (0..self.width).flat_map(|x| [self.get(x, 0), self.get(x, self.height - 1)]);
        let down = (0..self.height).flat_map(|y| [self.get(0, y), self.get(self.width - 1, y)]);
        let mut ring: Vec<Colour> = across.chain(down).collect();
        let middle = ring.len() / 2;
        std::array::from_fn(|c| {
            ring.select_nth_unstable_by(middle, |a, b| a[c].total_cmp(&b[c])).1[c]
        })
    }
}

#[inline(always)]
fn average_squares(
    photo: &RgbImage,
    origin: Point,
    step: f32,
    width: usize,
    height: usize,
) -> Vec<Colour> {
    let (columns, rows) = (
        Spans::new(origin.x, step, width, photo.width()),
        Spans::new(origin.y, step, height, photo.height()),
    );
    let (left, right) = (columns.firsts[0], columns.firsts[width - 1] + columns.taps);
    let mut line = vec![0.0_f32; 3 * (right - left) + 1];
    let mut pixels = vec![[0.0; 4]; width * height];
    for ((first, weights), out) in rows.each().zip(pixels.chunks_mut(width)) {
        line.fill(0.0);
        for (row, &weight) in (first..).zip(weights).filter(|&(_, &weight)| weight > 0.0) {
            let (bytes, weight) =
                (&photo.as_raw()[3 * (row * photo.width() as usize + left)..], weight / 255.0);
            for (sum, &byte) in line.iter_mut().zip(bytes) {
                *sum += f32::from(byte) * weight;
            }
        }
        for ((first, weights), out) in columns.each().zip(out) {
            let mut sum = [0.0; 4];
            for (colour, weight) in line[3 * (first - left)..].windows(4).step_by(3).zip(weights) {
                sum = [
                    sum[0] + colour[0] * weight,
                    sum[1] + colour[1] * weight,
                    sum[2] + colour[2] * weight,
                    sum[3] + colour[3] * weight,
                ];
            }
            *out = sum;
        }
    }
    pixels
}

/// For each new pixel, the run of a photo's rows or columns that it covers. All runs have the same
/// length.
struct Spans {
    taps: usize,
    firsts: Vec<usize>,
    weights: Vec<f32>,
}

impl Spans {
    fn new(origin: f32, step: f32, count: usize, limit: u32) -> Self {
        // Never narrower than a pixel, which makes enlarging a linear interpolation.
        let width = step.max(1.0).min(limit as f32);
        let taps = (width.ceil() as usize + 1).min(limit as usize);
        let (mut firsts, mut weights) = (Vec::new(), Vec::new());
        for index in 0..count {
            let start = (origin + (index as f32 + 0.5) * step - width / 2.0)
                .clamp(0.0, limit as f32 - width);
            let first = (start as usize).min(limit as usize - taps);
            let covered = |pixel: usize| {
                ((start + width).min(pixel as f32 + 1.0) - start.max(pixel as f32)).max(0.0)
            };
            weights.extend((first..first + taps).map(|pixel| covered(pixel) / width));
            firsts.push(first);
        }
        Self { taps, firsts, weights }
    }

    #[inline(always)]
    fn each(&self) -> impl Iterator<Item = (usize, &[f32])> {
        self.firsts.iter().copied().zip(self.weights.chunks_exact(self.taps))
    }
}
