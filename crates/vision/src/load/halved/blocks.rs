//! From a scan's coefficients to upright planes of half the size.
//!
//! Most coefficients are 0. So there is no inverse transform: each of the others adds its own
//! pattern to the block's sixteen pixels, as one vector, while the next code is being looked up.
//! The patterns are turned beforehand, which stands the picture upright at no cost.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i32x16, u16x8};
use image::GrayImage;
use image::metadata::Orientation;

use super::header::{BLOCK_SIDE, COEFFICIENTS, Component, Header};
use super::huffman::{Bits, unstuff};

/// The pixels to a side of a halved block.
const SIDE: usize = BLOCK_SIDE / 2;
/// The level of a block whose coefficients are all 0, and a half for rounding.
const MIDDLE_GREY: f32 = 128.5;
/// Every block has at least two codes, of at least a bit each.
const MOST_BLOCKS_IN_A_BYTE: usize = 4;

/// Samples, row by row.
pub(super) struct Plane {
    pub pixels: Vec<u8>,
    /// Width and height.
    pub size: [usize; 2],
}

impl Plane {
    pub fn cropped(mut self, [left, top]: [usize; 2], size: [usize; 2]) -> Option<GrayImage> {
        let [width, height] = size;
        for y in (0..height).filter(|_| top > 0 || width != self.size[0]) {
            let start = (top + y) * self.size[0] + left;
            self.pixels.copy_within(start..start + width, y * width);
        }
        self.pixels.truncate(width * height);
        GrayImage::from_raw(width as u32, height as u32, self.pixels)
    }
}

/// An orientation: whether the axes are swapped, and then whether x and y are reversed.
#[derive(Clone, Copy, Default)]
pub(super) struct Turn {
    swaps: bool,
    reverses: [bool; 2],
}

impl Turn {
    pub fn of(orientation: Orientation) -> Self {
        use Orientation::*;
        let is = |these: [Orientation; 4]| these.contains(&orientation);
        Self {
            swaps: is([Rotate90, Rotate270, Rotate90FlipH, Rotate270FlipH]),
            reverses: [
                is([Rotate90, Rotate180, FlipHorizontal, Rotate270FlipH]),
                is([Rotate270, Rotate180, FlipVertical, Rotate270FlipH]),
            ],
        }
    }

    /// Values for the file's x and y, as they are for the upright picture's.
    #[inline(always)]
    pub fn axes(self, [x, y]: [usize; 2]) -> [usize; 2] {
        if self.swaps { [y, x] } else { [x, y] }
    }

    /// How much of an upright plane lies before the picture. The file has it all at the end.
    pub fn padding(self, plane: [usize; 2], picture: [usize; 2]) -> [usize; 2] {
        [0, 1].map(|axis| if self.reverses[axis] { plane[axis] - picture[axis] } else { 0 })
    }

    /// Where a place in the file goes in an upright area of this size.
    #[inline(always)]
    fn place(self, stored: [usize; 2], [width, height]: [usize; 2]) -> [usize; 2] {
        let ([x, y], [across, down]) = (self.axes(stored), self.reverses);
        [if across { width - 1 - x } else { x }, if down { height - 1 - y } else { y }]
    }
}

/// A plane for each component, or `None` if the scan is damaged or cut off.
pub(super) fn decode(level: Level, header: &Header, turn: Turn) -> Option<Vec<Plane>> {
    let luma = header.components[0].blocks;
    let units = [0, 1].map(|axis| header.size[axis].div_ceil(BLOCK_SIDE * luma[axis]));
    if units[0] * luma[0] * units[1] * luma[1] / MOST_BLOCKS_IN_A_BYTE > header.scan.len() {
        return None;
    }
    let mut channels: Vec<Channel> =
        header.components.iter().map(|component| Channel::new(component, units, turn)).collect();
    dispatch!(level, simd => read_scan(simd, header, units, &mut channels))?;
    Some(channels.into_iter().map(|channel| channel.plane).collect())
}

#[inline(always)]
fn read_scan<S: Simd>(
    simd: S,
    header: &Header,
    [across, down]: [usize; 2],
    channels: &mut [Channel],
) -> Option<()> {
    let (count, mut scan, mut bytes) = (across * down, header.scan, Vec::new());
    let interval = if header.restart_interval == 0 { count } else { header.restart_interval };
    for first in (0..count).step_by(interval) {
        scan = unstuff(scan, &mut bytes);
        let mut bits = Bits::new(&bytes);
        channels.iter_mut().for_each(|channel| channel.mean = 0);
        for unit in first..count.min(first + interval) {
            let (x, y) = (unit % across, unit / across);
            for channel in &mut *channels {
                let [wide, high] = channel.component.blocks;
                for row in y * high..(y + 1) * high {
                    for column in x * wide..(x + 1) * wide {
                        let block = channel.read_block(simd, &mut bits)?;
                        channel.put([column, row], block);
                    }
                }
            }
            if bits.is_overdrawn() {
                return None;
            }
        }
    }
    Some(())
}

/// A component as it is being read.
struct Channel<'a> {
    component: &'a Component,
    turn: Turn,
    /// What one step of each coefficient adds to a block's pixels.
    patterns: [[f32; SIDE * SIDE]; COEFFICIENTS],
    /// The last block's first coefficient, from which the next one's is counted.
    mean: i32,
    plane: Plane,
}

impl<'a> Channel<'a> {
    fn new(component: &'a Component, units: [usize; 2], turn: Turn) -> Self {
        let mut patterns = [[0.0; SIDE * SIDE]; COEFFICIENTS];
        for ((pattern, step), [u, v]) in patterns.iter_mut().zip(component.steps).zip(zigzag()) {
            for pixel in 0..SIDE * SIDE {
                let stored = [pixel % SIDE, pixel / SIDE];
                let [x, y] = turn.place(stored, [SIDE; 2]);
                pattern[y * SIDE + x] = f32::from(step) * wave(u, stored[0]) * wave(v, stored[1]);
            }
        }
        let size = turn.axes([0, 1].map(|axis| units[axis] * component.blocks[axis] * SIDE));
        let plane = Plane { pixels: vec![0; size[0] * size[1]], size };
        Self { component, turn, patterns, mean: 0, plane }
    }

    #[inline(always)]
    fn read_block<S: Simd>(&mut self, simd: S, bits: &mut Bits) -> Option<[u8; SIDE * SIDE]> {
        let [first, others] = &self.component.codes;
        self.mean = self.mean.wrapping_add(bits.next(first)?.value);
        let mut sum = f32x16::simd_from(simd, self.patterns[0]) * self.mean as f32 + MIDDLE_GREY;
        let mut index = 0;
        while index < COEFFICIENTS - 1 {
            let coefficient = bits.next(others)?;
            if coefficient.ends_block {
                break;
            }
            index += 1 + coefficient.zeros_before;
            sum += f32x16::simd_from(simd, *self.patterns.get(index)?) * coefficient.value as f32;
        }
        let (upper, lower) = sum.max(0.0).min(255.0).to_int::<i32x16<S>>().split();
        let (upper, lower) = upper.saturating_narrow(lower).split();
        let (upper, lower): (u16x8<S>, _) = (upper.bitcast(), lower.bitcast());
        Some(upper.relaxed_narrow(lower).into())
    }

    #[inline(always)]
    fn put(&mut self, stored: [usize; 2], block: [u8; SIDE * SIDE]) {
        let [width, height] = self.plane.size;
        let [x, y] = self.turn.place(stored, [width / SIDE, height / SIDE]);
        let pixels = &mut self.plane.pixels[(y * width + x) * SIDE..];
        for (row, levels) in block.as_chunks::<SIDE>().0.iter().enumerate() {
            pixels[row * width..][..SIDE].copy_from_slice(levels);
        }
    }
}

/// The coefficients' frequencies across and down, in the order in which they come.
fn zigzag() -> impl Iterator<Item = [usize; 2]> {
    let diagonal = |sum: usize| {
        (0..=sum).map(move |at| if sum.is_multiple_of(2) { [at, sum - at] } else { [sum - at, at] })
    };
    (0..2 * BLOCK_SIDE).flat_map(diagonal).filter(|&[u, v]| u.max(v) < BLOCK_SIDE)
}

/// The mean of one of the transform's waves over the two pixels that make this one.
fn wave(frequency: usize, pixel: usize) -> f32 {
    let at = |x: usize| (((2 * x + 1) * frequency) as f32 * PI / (2 * BLOCK_SIDE) as f32).cos();
    let amplitude = if frequency == 0 { FRAC_1_SQRT_2 } else { 1.0 } / 2.0;
    amplitude * (at(2 * pixel) + at(2 * pixel + 1)) / 2.0
}
