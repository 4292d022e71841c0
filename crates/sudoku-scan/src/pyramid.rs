//! The photo's brightness, at full size and at every halving of it, and its colours.
//!
//! A large JPEG file comes halved. Its full size is decoded only if a grid's cells are too small
//! without it.

use std::borrow::Cow;
use std::cell::OnceCell;

use image::{GrayImage, RgbImage};
use unpuzzle_vision::Point;
use unpuzzle_vision::photo::Photo;

/// Halving stops before a side gets shorter than this many pixels.
const SMALLEST_SIDE: u32 = 24;

pub(crate) struct Pyramid<'a> {
    photo: &'a Photo<'a>,
    /// The levels that are at hand, from that of `skipped` halvings on.
    levels: Vec<Cow<'a, GrayImage>>,
    skipped: usize,
    /// The full size, if it was skipped and has been asked for since.
    full: OnceCell<GrayImage>,
}

impl<'a> Pyramid<'a> {
    /// `None` for a picture too small to hold a grid.
    pub fn new(photo: &'a Photo<'a>) -> Option<Self> {
        let large_enough = |image: &GrayImage, side| image.width().min(image.height()) >= side;
        let (first, skipped) = match photo.halved() {
            Some(halved) => (Cow::Borrowed(&halved.luma), 1),
            None => (Cow::Owned(brightness(photo.whole())), 0),
        };
        let mut levels = vec![first];
        while let Some(last) = levels.last().filter(|last| large_enough(last, 2 * SMALLEST_SIDE)) {
            levels.push(Cow::Owned(halved(last)?));
        }
        let full = OnceCell::new();
        large_enough(&levels[0], SMALLEST_SIDE).then_some(Self { photo, levels, skipped, full })
    }

    pub fn size(&self) -> Point {
        let (width, height) = self.photo.dimensions();
        Point::new(width as f32, height as f32)
    }

    /// Whether the point is in the photo, or at most `slack` pixels outside it.
    pub fn contains(&self, point: Point, slack: f32) -> bool {
        let beyond = point - self.size();
        point.x.min(point.y) >= -slack && beyond.x.max(beyond.y) <= slack
    }

    /// `None` unless it is at hand.
    pub fn level(&self, halvings: usize) -> Option<Level<'_>> {
        Some(Level::new(self.levels.get(halvings.checked_sub(self.skipped)?)?, halvings))
    }

    /// The smallest level at which `length` pixels of the photo still span `pixels`.
    pub fn level_showing(&self, length: f32, pixels: f32) -> Level<'_> {
        if halvings_showing(length, pixels) < self.skipped {
            return Level::new(self.full.get_or_init(|| brightness(self.photo.whole())), 0);
        }
        self.nearest_at_hand(length, pixels)
    }

    /// The same among the levels that are at hand: for the search, which looks at every speck.
    pub fn nearest_at_hand(&self, length: f32, pixels: f32) -> Level<'_> {
        let index = halvings_showing(length, pixels).saturating_sub(self.skipped);
        let index = index.min(self.levels.len() - 1);
        Level::new(&self.levels[index], self.skipped + index)
    }

    /// How many halvings bring the photo down to `pixels`.
    pub fn halvings_to(&self, pixels: usize) -> usize {
        let index = self.levels.iter().position(|level| level.len() <= pixels);
        self.skipped + index.unwrap_or(self.levels.len() - 1)
    }

    /// Gives the colour at a point of the photo, from a copy in which `length` of its pixels span
    /// at least `pixels` if there is one. The photo's edge continues outwards.
    pub fn colours_showing(&self, length: f32, pixels: f32) -> impl Fn(Point) -> [u8; 3] {
        let halved = self.photo.halved().filter(|_| halvings_showing(length, pixels) > 0);
        let pixel = |at: Point, (width, height): (u32, u32)| {
            ((at.x as u32).min(width - 1), (at.y as u32).min(height - 1))
        };
        move |at| match halved {
            Some(halved) => {
                let (x, y) = pixel(at / 2.0, halved.luma.dimensions());
                halved.colour(x, y)
            }
            None => self.photo.whole()[pixel(at, self.photo.dimensions())].0,
        }
    }
}

fn halvings_showing(length: f32, pixels: f32) -> usize {
    (length / pixels).log2().max(0.0) as usize
}

#[derive(Clone, Copy)]
pub(crate) struct Level<'a> {
    pub image: &'a GrayImage,
    /// This level's pixels to one of the photo.
    pub scale: f32,
}

impl<'a> Level<'a> {
    fn new(image: &'a GrayImage, halvings: usize) -> Self {
        Self { image, scale: 1.0 / (1_u32 << halvings) as f32 }
    }

    /// Adds to each sum the brightness, 0 to 255 times `weight`, at the next point of a line in the
    /// full-size photo. The photo's edge continues outwards. Most of the search's time is spent
    /// here, hence the fixed point.
    pub fn add_line(&self, start: Point, step: Point, weight: f32, sums: &mut [f32]) {
        const ONE: i64 = 1 << 16;
        /// Pixels, few enough not to overflow.
        const FARTHEST: f32 = 1e9;
        let fixed =
            |length: f32| (length.clamp(-FARTHEST, FARTHEST) * self.scale * ONE as f32) as i64;
        let (width, height) = (i64::from(self.image.width()), i64::from(self.image.height()));
        let (mut x, mut y, step_x, step_y) =
            (fixed(start.x) - ONE / 2, fixed(start.y) - ONE / 2, fixed(step.x), fixed(step.y));
        let (most_x, most_y, pixels) =
            ((width - 1) * ONE - 1, (height - 1) * ONE - 1, self.image.as_raw());
        for sum in sums {
            let (left, top) = (x.min(most_x).max(0), y.min(most_y).max(0));
            let square =
                &pixels[((top >> 16) * width + (left >> 16)) as usize..][..width as usize + 2];
            let mix = |a: i64, b: i64, at: i64| a * 256 + (b - a) * ((at >> 8) & 255);
            let row = |at: usize| mix(square[at].into(), square[at + 1].into(), left);
            *sum += mix(row(0), row(width as usize), top) as f32 * (weight / ONE as f32);
            (x, y) = (x + step_x, y + step_y);
        }
    }
}

fn brightness(photo: &RgbImage) -> GrayImage {
    let luma = |&[red, green, blue]: &[u8; 3]| {
        ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue) + 128) >> 8) as u8
    };
    let pixels = fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => {
        photo.as_raw().as_chunks::<3>().0[..photo.pixels().len()].iter().map(luma).collect()
    });
    GrayImage::from_raw(photo.width(), photo.height(), pixels).expect("there is one for each pixel")
}

fn halved(image: &GrayImage) -> Option<GrayImage> {
    let width = image.width() as usize;
    let mut pixels = Vec::with_capacity(image.len() / 4);
    for rows in image.as_raw().chunks_exact(2 * width) {
        let (upper, lower) = rows.split_at(width);
        let sum = |pair: &[u8; 2]| u16::from(pair[0]) + u16::from(pair[1]);
        let blocks = upper.as_chunks::<2>().0.iter().zip(lower.as_chunks::<2>().0);
        pixels.extend(blocks.map(|(upper, lower)| ((sum(upper) + sum(lower) + 2) / 4) as u8));
    }
    GrayImage::from_raw(image.width() / 2, image.height() / 2, pixels)
}
