//! The lid redrawn flat, at the scale of the pieces' patterns.

use image::RgbImage;
use rayon::prelude::*;
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::{Point, polygon, resize};

use super::frame::Frame;
use super::pattern::{Colour, VIEWS, level};
use crate::piece::face::DOTS_PER_SIDE;

/// Pixels along a piece's side in the coarse copy, on which every place is tried.
pub const COARSE_PER_SIDE: f32 = DOTS_PER_SIDE / 2.0;
/// Pixels of the photo's copy for each of the sheet: more would alias, and fewer would blur.
const OVERSAMPLING: f32 = 1.3;
/// Room around the photo, in piece sides, for a piece that the lid crops.
const MARGIN: f32 = 0.5;
/// In piece sides: wider than the largest puzzle with its lid around it.
const WIDEST: f32 = 160.0;
/// Halving stops at this many pixels.
const SMALLEST_COPY: u32 = 32;

/// The lid's photo, and ever smaller copies.
pub struct Pyramid<'a> {
    pub photo: &'a RgbImage,
    halves: Vec<RgbImage>,
}

impl<'a> Pyramid<'a> {
    pub fn new(photo: &'a RgbImage) -> Self {
        let halved = |image: &RgbImage| {
            let (width, height) = (image.width() / 2, image.height() / 2);
            (width.min(height) >= SMALLEST_COPY).then(|| resize(image, width, height))
        };
        Self { photo, halves: std::iter::successors(halved(photo), halved).collect() }
    }

    /// A copy at `scale`, but never an enlarged one.
    pub fn at(&self, scale: f32) -> RgbImage {
        let [width, height] = [self.photo.width(), self.photo.height()]
            .map(|length| ((length as f32 * scale.min(1.0)) as u32).max(1));
        let source = self.halves.iter().rev().find(|half| half.width() >= width);
        resize(source.unwrap_or(self.photo), width, height)
    }
}

/// A rectangle of the lid's plane.
pub struct Sheet {
    pub frame: Frame,
    /// The top left corner.
    pub origin: Point,
    /// Of the coarse copy. The fine one is twice as wide and high.
    pub width: usize,
    pub height: usize,
    fine: Vec<Colour>,
    /// The levels in each view.
    pub coarse: [Vec<f32>; VIEWS.len()],
    /// For each channel, the mean over a piece's square around each coarse pixel.
    pub means: [Vec<f32>; 3],
}

impl Sheet {
    /// `None` if the frame is not one that a camera could give.
    pub fn new(pyramid: &Pyramid, frame: Frame) -> Option<Self> {
        let size = Point::new(pyramid.photo.width() as f32, pyramid.photo.height() as f32);
        let plane_from_photo = frame.photo_from_plane.inverse()?;
        let corners = [Point::ZERO, Point::new(size.x, 0.0), size, Point::new(0.0, size.y)]
            .map(|corner| plane_from_photo.apply(corner));
        let ((least, most), margin) = (polygon::bounds(&corners), Point::new(MARGIN, MARGIN));
        let (origin, extent) = (least - margin, most - least + margin * 2.0);
        let side = (size.x * size.y / polygon::signed_area(&corners)).sqrt();
        if !(extent.x < WIDEST && extent.y < WIDEST && side.is_finite()) {
            return None;
        }
        let copy = pyramid.at(OVERSAMPLING * DOTS_PER_SIDE / side);
        let scale = Point::new(copy.width() as f32 / size.x, copy.height() as f32 / size.y);
        let [width, height] = [extent.x, extent.y].map(|sides| (sides * COARSE_PER_SIDE) as usize);
        let mut fine = vec![[0.0; 3]; 4 * width * height];
        fine.par_chunks_mut(2 * width).enumerate().for_each(|(y, row)| {
            for (x, colour) in row.iter_mut().enumerate() {
                let at = origin + Point::new(x as f32 + 0.5, y as f32 + 0.5) / DOTS_PER_SIDE;
                let at = frame.photo_from_plane.apply(at);
                *colour = sample_rgb(&copy, Point::new(at.x * scale.x, at.y * scale.y));
            }
        });
        let channels: [Vec<f32>; 3] = std::array::from_fn(|channel| {
            let pixel = |index: usize| {
                let first = index / width * 4 * width + index % width * 2;
                let four = [0, 1, 2 * width, 2 * width + 1].map(|step| fine[first + step][channel]);
                four.iter().sum::<f32>() / 4.0
            };
            (0..width * height).map(pixel).collect()
        });
        let coarse = std::array::from_fn(|view| {
            let colour = |index: usize| [0, 1, 2].map(|channel| channels[channel][index]);
            (0..width * height).map(|index| level(colour(index), view)).collect()
        });
        let means = channels.map(|plane| blurred_across(&blurred_across(&plane, width), height));
        Some(Self { frame, origin, width, height, fine, coarse, means })
    }

    /// From the middle to the farthest edge, in piece sides.
    pub fn reach(&self) -> f32 {
        self.width.max(self.height) as f32 / COARSE_PER_SIDE / 2.0
    }

    /// The colour at a point of the plane, and how it changes for a piece side to the right and
    /// down.
    #[inline]
    pub fn sample(&self, at: Point) -> [Colour; 3] {
        let (width, at) = (2 * self.width, (at - self.origin) * DOTS_PER_SIDE);
        let [(x, across), (y, down)] = [(at.x, width), (at.y, 2 * self.height)].map(|(at, end)| {
            let at = (at - 0.5).max(0.0);
            let before = (at as usize).min(end - 2);
            (before, (at - before as f32).min(1.0))
        });
        let [a, b, c, d] = [0, 1, width, width + 1].map(|step| self.fine[y * width + x + step]);
        let mut sample = [[0.0; 3]; 3];
        for channel in 0..3 {
            let (upper, lower) = (b[channel] - a[channel], d[channel] - c[channel]);
            let (top, bottom) = (a[channel] + upper * across, c[channel] + lower * across);
            sample[0][channel] = top + (bottom - top) * down;
            sample[1][channel] = (upper + (lower - upper) * down) * DOTS_PER_SIDE;
            sample[2][channel] = (bottom - top) * DOTS_PER_SIDE;
        }
        sample
    }
}

/// The mean over a piece's side along each row, with rows and columns exchanged.
fn blurred_across(plane: &[f32], width: usize) -> Vec<f32> {
    let (height, reach) = (plane.len() / width, COARSE_PER_SIDE as usize / 2);
    let mut result = vec![0.0; plane.len()];
    for (y, row) in plane.chunks(width).enumerate() {
        for x in 0..width {
            let window = &row[x.saturating_sub(reach)..(x + reach).min(width)];
            result[x * height + y] = window.iter().sum::<f32>() / window.len() as f32;
        }
    }
    result
}
