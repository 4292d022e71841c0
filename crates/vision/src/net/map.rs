//! A picture of many channels.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};

use super::buffer::Buffer;
use super::multiply::{LANES, PIXELS};

/// Stored pixel by pixel, inside a border of zeros one pixel wide, so that convolutions need no
/// edge cases.
pub struct Map {
    /// In pixels, without the border.
    pub width: usize,
    /// In pixels, without the border.
    pub height: usize,
    pub(super) channels: usize,
    pub(super) values: Buffer,
}

impl Map {
    /// Only the border is set.
    pub(super) fn unfilled(width: usize, height: usize, channels: usize) -> Self {
        let row = (width + 2) * channels;
        let mut values = Buffer::new(row * (height + 2));
        for (y, line) in values.chunks_exact_mut(row).enumerate() {
            let left = if y == 0 || y == height + 1 { row } else { channels };
            line[..left].fill(0.0);
            line[row - channels..].fill(0.0);
        }
        Self { width, height, channels, values }
    }

    /// A map of `N` channels.
    pub fn from_fn<const N: usize>(
        width: usize,
        height: usize,
        pixel: impl Fn(usize, usize) -> [f32; N],
    ) -> Self {
        let mut map = Self::unfilled(width, height, N);
        for y in 0..height {
            for (x, out) in map.row_mut(y).as_chunks_mut().0.iter_mut().enumerate() {
                *out = pixel(x, y);
            }
        }
        map
    }

    #[inline]
    pub(super) fn start_of(&self, x: usize, y: usize) -> usize {
        ((y + 1) * (self.width + 2) + x + 1) * self.channels
    }

    /// The channels of one pixel.
    #[inline]
    pub fn pixel(&self, x: usize, y: usize) -> &[f32] {
        &self.values[self.start_of(x, y)..][..self.channels]
    }

    /// One row, pixel by pixel.
    #[inline]
    pub fn row(&self, y: usize) -> &[f32] {
        &self.values[self.start_of(0, y)..][..self.width * self.channels]
    }

    #[inline]
    pub(super) fn row_mut(&mut self, y: usize) -> &mut [f32] {
        let start = self.start_of(0, y);
        &mut self.values[start..][..self.width * self.channels]
    }

    /// One row with a pixel for each of `maps`, whose channels are all that map's values; `None` of
    /// no maps. A 1x1 convolution over it is a dense layer for each. Zeros fill it up to a width
    /// that convolutions take.
    pub fn row_of(maps: &[Self]) -> Option<Self> {
        let channels = maps.first().map(|map| map.width * map.height * map.channels)?;
        let mut row = Self::unfilled(maps.len().next_multiple_of(PIXELS), 1, channels);
        let (filled, spare) = row.row_mut(0).split_at_mut(maps.len() * channels);
        spare.fill(0.0);
        for (pixel, map) in filled.chunks_exact_mut(channels).zip(maps) {
            for (y, line) in pixel.chunks_exact_mut(map.width * map.channels).enumerate() {
                line.copy_from_slice(&map.values[map.start_of(0, y)..][..line.len()]);
            }
        }
        Some(row)
    }

    /// Half the size: each channel's largest value in each 2x2 block.
    pub fn pooled(&self) -> Self {
        let mut half = Self::unfilled(self.width / 2, self.height / 2, self.channels);
        for y in 0..half.height {
            for (x, pixel) in half.row_mut(y).chunks_exact_mut(self.channels).enumerate() {
                pixel.copy_from_slice(self.pixel(2 * x, 2 * y));
                for (right, down) in [(1, 0), (0, 1), (1, 1)] {
                    for (most, &value) in
                        pixel.iter_mut().zip(self.pixel(2 * x + right, 2 * y + down))
                    {
                        *most = if value > *most { value } else { *most };
                    }
                }
            }
        }
        half
    }

    /// Adds a layer's output of half the size, each of its pixels to four.
    pub fn add_doubled(&mut self, half: &Self) {
        for y in 0..self.height {
            let (row, added) = (self.row_mut(y), half.row(y / 2));
            dispatch!(Level::new(), simd => add_to_twos(simd, row, added, half.channels / LANES));
        }
    }
}

/// Each pixel has so many `vectors`.
#[inline(always)]
fn add_to_twos<S: Simd>(simd: S, row: &mut [f32], added: &[f32], vectors: usize) {
    let (row, added) = (row.as_chunks_mut::<LANES>().0, added.as_chunks::<LANES>().0);
    for (two, added) in row.chunks_exact_mut(2 * vectors).zip(added.chunks_exact(vectors)) {
        let (left, right) = two.split_at_mut(vectors);
        for ((left, right), added) in left.iter_mut().zip(right).zip(added) {
            let added = f32x8::from_slice(simd, added);
            (f32x8::from_slice(simd, left) + added).store_slice(left);
            (f32x8::from_slice(simd, right) + added).store_slice(right);
        }
    }
}
