//! Small pictures in floating point, cut from a photo at any scale.

use std::ops::{Index, IndexMut};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4};
use image::RgbImage;
use unpuzzle_vision::stats::median;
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
    #[inline]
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
            // Through `i32`, which converts in one instruction.
            let position = (position - 0.5).clamp(0.0, count as i32 as f32 - 1.001);
            (position as i32 as usize, position - position as i32 as f32)
        };
        let ((x, right), (y, down)) = (split(point.x, self.width), split(point.y, self.height));
        let (above, below) = self.pixels[y * self.width + x..].split_at(self.width);
        let upper = above[0] + (above[1] - above[0]) * right;
        upper + (below[0] + (below[1] - below[0]) * right - upper) * down
    }
}

impl Raster<Colour> {
    /// Averages `photo` over squares of `step` pixels, the first at `origin`. The photo's edge is
    /// repeated outwards.
    pub fn cut(photo: &RgbImage, origin: Point, step: f32, width: usize, height: usize) -> Self {
        let columns = Spans::new(origin.x, step, width, photo.width());
        let rows = Spans::new(origin.y, step, height, photo.height());
        let (left, right) = (columns.firsts[0], columns.firsts[width - 1] + columns.taps);
        let (stride, length) = (3 * photo.width() as usize, 3 * (right - left));
        let (mut line, mut pixels) = (vec![0.0; length + 1], Vec::with_capacity(width * height));
        let mut taps = Vec::with_capacity(rows.taps);
        for (y, (first, weights)) in rows.each().enumerate() {
            pixels.resize((y + 1) * width, [0.0; 4]);
            let into = &mut pixels[y * width..];
            let row = |tap: usize| &photo.as_raw()[(first + tap) * stride + 3 * left..][..length];
            taps.clear();
            taps.extend(whole_weights(weights).map(|(tap, weight)| (row(tap), weight)));
            dispatch!(Level::new(), simd => {
                average_rows(&taps, &mut line[..length]);
                match columns.taps {
                    3 => average_columns(simd, &line, &columns, 3, into),
                    4 => average_columns(simd, &line, &columns, 4, into),
                    taps => average_columns(simd, &line, &columns, taps, into),
                }
            });
        }
        Self { width, height, pixels }
    }

    /// At half the size, less an odd last row or column.
    pub fn halved(&self) -> Self {
        let (width, height) = (self.width / 2, self.height / 2);
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            let twos = |y: usize| self.pixels[y * self.width..][..self.width].as_chunks().0.iter();
            pixels.extend(twos(2 * y).zip(twos(2 * y + 1)).map(|([a, b], [c, d])| {
                let mean = |i: usize| (a[i] + b[i] + c[i] + d[i]) / 4.0;
                [mean(0), mean(1), mean(2), mean(3)]
            }));
        }
        Self { width, height, pixels }
    }

    /// The median of the outermost pixels: around a piece, the table's colour.
    pub fn border_colour(&self) -> Colour {
        let across = (0..self.width).flat_map(|x| [self.get(x, 0), self.get(x, self.height - 1)]);
        let down = (0..self.height).flat_map(|y| [self.get(0, y), self.get(self.width - 1, y)]);
        let ring: Vec<Colour> = across.chain(down).collect();
        let of_channel = |c: usize| median(ring.iter().map(|colour| colour[c]));
        [of_channel(0), of_channel(1), of_channel(2), 0.0]
    }
}

/// Rows are weighted in whole numbers that add up to this, so that their sums fit in 16 bits.
const WHOLE_WEIGHT: f32 = 256.0;

/// Bytes of a row that are averaged together.
const RUN: usize = 64;

/// Those that are not 0, each with its index.
fn whole_weights(weights: &[f32]) -> impl Iterator<Item = (usize, u16)> {
    let (mut share, mut given) = (0.0, 0);
    let whole = weights.iter().map(move |weight| {
        share += weight;
        let reached = ((share * WHOLE_WEIGHT + 0.5) as u16).min(WHOLE_WEIGHT as u16);
        reached - std::mem::replace(&mut given, reached)
    });
    whole.enumerate().filter(|&(_, weight)| weight > 0)
}

/// Sets `line` to the weighted mean of `rows` of its length.
#[inline(always)]
fn average_rows(rows: &[(&[u8], u16)], line: &mut [f32]) {
    match line.len().checked_sub(RUN) {
        Some(last) => {
            for start in (0..line.len()).step_by(RUN) {
                average_run::<RUN>(rows, start.min(last), line);
            }
        }
        None => (0..line.len()).for_each(|start| average_run::<1>(rows, start, line)),
    }
}

#[inline(always)]
fn average_run<const N: usize>(rows: &[(&[u8], u16)], start: usize, line: &mut [f32]) {
    let mut sums = [0_u16; N];
    for &(row, weight) in rows {
        for (sum, &byte) in sums.iter_mut().zip(&row[start..][..N]) {
            *sum = sum.wrapping_add(u16::from(byte).wrapping_mul(weight));
        }
    }
    for (level, sum) in line[start..][..N].iter_mut().zip(sums) {
        *level = f32::from(sum) * (1.0 / (255.0 * WHOLE_WEIGHT));
    }
}

/// `taps` is that of the `columns`. The loop over it is unrolled where it is a constant.
#[inline(always)]
fn average_columns<S: Simd>(
    simd: S,
    line: &[f32],
    columns: &Spans,
    taps: usize,
    pixels: &mut [Colour],
) {
    let spans = columns.firsts.iter().zip(columns.weights.chunks_exact(taps));
    let left = columns.firsts[0];
    for ((first, weights), pixel) in spans.zip(pixels) {
        let run = &line[3 * (first - left)..][..3 * taps + 1];
        let mut sum = f32x4::splat(simd, 0.0);
        for tap in 0..taps {
            sum = f32x4::from_slice(simd, &run[3 * tap..][..4]).mul_add(weights[tap], sum);
        }
        sum.store_slice(pixel);
    }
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
        let (mut firsts, mut weights) =
            (Vec::with_capacity(count), Vec::with_capacity(count * taps));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cutting_agrees_with_a_plain_mean_over_each_square() {
        let level = |x: u32, y: u32, c: u32| ((x * 37 + y * y * 11 + c * 90) % 256) as u8;
        let photo = RgbImage::from_fn(90, 70, |x, y| image::Rgb([0, 1, 2].map(|c| level(x, y, c))));
        let origin = Point::new(2.3, 1.6);
        for (step, size) in [(1.0, 5), (1.7, 30), (2.5, 20), (7.3, 9)] {
            let cut = Raster::cut(&photo, origin, step, size, size);
            for (index, colour) in cut.pixels.iter().enumerate() {
                let start =
                    origin + Point::new((index % size) as f32, (index / size) as f32) * step;
                let share = |from: f32, at: u32| {
                    ((from + step).min(at as f32 + 1.0) - from.max(at as f32)).max(0.0) / step
                };
                let green = photo.enumerate_pixels().map(|(x, y, pixel)| {
                    share(start.x, x) * share(start.y, y) * f32::from(pixel[1]) / 255.0
                });
                assert!((colour[1] - green.sum::<f32>()).abs() < 0.008, "{index} at {step}");
            }
        }
    }
}
