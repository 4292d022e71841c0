//! The table's colour all over a photo, also where pieces hide it.

use image::RgbImage;
use unpuzzle_vision::Point;
use unpuzzle_vision::stats::best_by;

use super::cubic::CubicFit;
use crate::cut::raster::{Colour, Raster};

/// The colour is kept for squares of this many pixels of the copy that it is learnt from.
const BLOCK: usize = 8;
/// While the table is being learnt, pixels belong to it within these distances of its colour: in
/// hue, in brightness, and in brightness as a share of the table's own. sRGB runs from 0 to 1.
const HUE_LEEWAY: f32 = 0.035;
const LIGHT_LEEWAY: (f32, f32) = (0.04, 0.1);
/// The polynomial spreads from where the table was first recognised, a little further each round.
const SPREADING_ROUNDS: usize = 5;
/// Rounds that follow local glare and shade. More would creep into print of a like colour.
const LOCAL_ROUNDS: usize = 2;
/// How many colours are tried as the commonest.
const TRIED_COLOURS: usize = 48;

/// A shrunk photo.
pub struct Shrunk {
    pub pixels: Raster<Colour>,
    /// Photo pixels to one of its own.
    pub step: f32,
}

impl Shrunk {
    /// At most `length` pixels along the longer side.
    pub fn of(photo: &RgbImage, length: f32) -> Self {
        let step = (photo.width().max(photo.height()) as f32 / length).max(1.0);
        let [width, height] = Self::size(photo, step);
        Self { pixels: Raster::cut(photo, Point::ZERO, step, width, height), step }
    }

    /// Like [`Self::of`], but from four samples for each pixel, so that the photo's size does not
    /// matter to the time.
    pub fn glimpse(photo: &RgbImage, length: f32) -> Self {
        let step = (photo.width().max(photo.height()) as f32 / length).max(1.0);
        let [width, height] = Self::size(photo, step);
        let places = |count: usize, limit: u32| -> Vec<[usize; 2]> {
            let at = |half: f32| ((half * step / 2.0) as usize).min(limit as usize - 1);
            (0..count).map(|index| [0.5, 1.5].map(|half| at(2.0 * index as f32 + half))).collect()
        };
        let (columns, rows) = (places(width, photo.width()), places(height, photo.height()));
        let (source, stride) = (photo.as_chunks::<3>().0, photo.width() as usize);
        let mean = |x: usize, y: usize| {
            let ([left, right], [top, bottom]) = (columns[x], rows[y]);
            let level = |row: usize, x: usize, c: usize| u16::from(source[row * stride + x][c]);
            let two = |row: usize, c: usize| level(row, left, c) + level(row, right, c);
            let mean = |c: usize| f32::from(two(top, c) + two(bottom, c)) * (0.25 / 255.0);
            [mean(0), mean(1), mean(2), 0.0]
        };
        Self { pixels: Raster::from_fn(width, height, mean), step }
    }

    fn size(photo: &RgbImage, step: f32) -> [usize; 2] {
        [photo.width(), photo.height()].map(|length| ((length as f32 / step) as usize).max(2))
    }

    pub fn colour_at(&self, point: Point) -> Colour {
        let index = |at: f32, count: usize| ((at / self.step) as usize).min(count - 1);
        self.pixels.get(index(point.x, self.pixels.width), index(point.y, self.pixels.height))
    }
}

/// How a colour differs from the table's.
#[derive(Clone, Copy)]
pub struct Contrast {
    /// Negative for darker. Shadow, grain and weave lie mostly along this.
    pub light: f32,
    /// The rest.
    pub hue: f32,
    /// The table's own brightness.
    pub table: f32,
}

impl Contrast {
    #[inline]
    pub fn new(colour: Colour, table: Colour) -> Self {
        // Towards grey, because black has no direction.
        let axis = |c: usize| if table[c] > 0.0 { table[c] + 0.03 } else { 0.03 };
        let axis = [axis(0), axis(1), axis(2)];
        let apart = [colour[0] - table[0], colour[1] - table[1], colour[2] - table[2]];
        let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let length = dot(axis, axis).sqrt();
        let light = dot(apart, axis) / length;
        Self { light, hue: (dot(apart, apart) - light * light).abs().sqrt(), table: length }
    }

    #[inline]
    pub fn is_slight(self) -> bool {
        (self.hue < HUE_LEEWAY) & (self.light.abs() < LIGHT_LEEWAY.0 + LIGHT_LEEWAY.1 * self.table)
    }
}

pub struct Table {
    channels: [Raster<f32>; 3],
    /// Photo pixels to one block.
    step: f32,
}

impl Table {
    /// The colour that most of `colours` are close to.
    pub fn commonest(colours: &[Colour]) -> Option<Colour> {
        let votes = |&tried: &Colour| {
            colours.iter().filter(|&&colour| Contrast::new(colour, tried).is_slight()).count()
        };
        let tried = colours.iter().copied().step_by(colours.len() / TRIED_COLOURS + 1);
        best_by(tried, |colour| votes(colour) as f32)
    }

    /// The table that has the colour `seed` somewhere.
    pub fn learnt(copy: &Shrunk, seed: Colour) -> Self {
        let [width, height] =
            [copy.pixels.width, copy.pixels.height].map(|length| length.div_ceil(BLOCK).max(2));
        let even = |c: usize| Raster::from_fn(width, height, |_, _| seed[c]);
        let mut table = Self { channels: [0, 1, 2].map(even), step: copy.step * BLOCK as f32 };
        for _ in 0..SPREADING_ROUNDS {
            table.fit_polynomial(&table.errors(copy), seed);
        }
        for _ in 0..LOCAL_ROUNDS {
            table.correct_locally(&table.errors(copy));
        }
        table
    }

    pub fn at(&self, point: Point) -> Colour {
        let [red, green, blue] = [0, 1, 2].map(|c| self.channels[c].at(point / self.step));
        [red, green, blue, 0.0]
    }

    /// Shows `visit` the table's colour at every `stride`th pixel of every `stride`th row of a
    /// copy, as [`Self::at`] has it, with the row's number.
    pub fn by_rows(&self, copy: &Shrunk, stride: usize, mut visit: impl FnMut(usize, &[Colour])) {
        let (width, height) = (self.channels[0].width, self.channels[0].height);
        let split = |pixel: usize, count: usize| {
            let at = ((pixel as f32 + 0.5) * copy.step / self.step - 0.5)
                .clamp(0.0, count as f32 - 1.001);
            (at as usize, at - (at as usize) as f32)
        };
        let columns: Vec<_> =
            (0..copy.pixels.width).step_by(stride).map(|x| split(x, width)).collect();
        let (mut blocks, mut row) = (vec![[0.0; 4]; width], vec![[0.0; 4]; columns.len()]);
        for y in (0..copy.pixels.height).step_by(stride) {
            let (top, down) = split(y, height);
            for (c, channel) in self.channels.iter().enumerate() {
                let (above, below) = channel.pixels[top * width..].split_at(width);
                for (block, (above, below)) in blocks.iter_mut().zip(above.iter().zip(below)) {
                    block[c] = above + (below - above) * down;
                }
            }
            for (colour, &(left, across)) in row.iter_mut().zip(&columns) {
                let (left, right) = (blocks[left], blocks[left + 1]);
                (0..4).for_each(|c| colour[c] = left[c] + (right[c] - left[c]) * across);
            }
            visit(y, &row);
        }
    }

    /// For each block, the summed errors of the pixels that show table, and last their number.
    fn errors(&self, copy: &Shrunk) -> Raster<Colour> {
        let (width, height) = (self.channels[0].width, self.channels[0].height);
        let mut errors = Raster::from_fn(width, height, |_, _| [0.0; 4]);
        self.by_rows(copy, 2, |y, tables| {
            let colours = copy.pixels.pixels[y * copy.pixels.width..].iter().step_by(2);
            for (x, (&table, &colour)) in tables.iter().zip(colours).enumerate() {
                if Contrast::new(colour, table).is_slight() {
                    let sums = &mut errors.pixels[y / BLOCK * width + 2 * x / BLOCK];
                    (0..3).for_each(|c| sums[c] += colour[c] - table[c]);
                    sums[3] += 1.0;
                }
            }
        });
        errors
    }

    fn fit_polynomial(&mut self, errors: &Raster<Colour>, seed: Colour) {
        let (width, height) = (errors.width, errors.height);
        let middle = Point::new(width as f32, height as f32) / 2.0;
        let place =
            |x: usize, y: usize| (Point::new(x as f32, y as f32) - middle) / middle.length();
        let mut fit = CubicFit::new([1.0, 0.2, 0.1, 0.03]);
        for (index, sums) in errors.pixels.iter().enumerate().filter(|(_, sums)| sums[3] > 0.0) {
            let level = |c: usize| self.channels[c].pixels[index] + sums[c] / sums[3] - seed[c];
            let levels = [level(0), level(1), level(2)];
            fit.add(place(index % width, index / width), levels, 0.3 / sums[3]);
        }
        for (c, cubic) in fit.solved().into_iter().enumerate() {
            self.channels[c] =
                Raster::from_fn(width, height, |x, y| seed[c] + cubic.at(place(x, y)));
        }
    }

    fn correct_locally(&mut self, errors: &Raster<Colour>) {
        let sums = [0, 1, 2, 3].map(|c| {
            Raster::from_fn(errors.width, errors.height, |x, y| errors.get(x, y)[c]).blurred()
        });
        for (channel, errors) in self.channels.iter_mut().zip(&sums) {
            for (index, level) in channel.pixels.iter_mut().enumerate() {
                // Two more pixels that ask for no change, so that a few cannot move a block far.
                *level += errors.pixels[index] / (sums[3].pixels[index] + 2.0);
            }
        }
    }
}
