//! The photo's brightness, at full size and at every halving of it.

use image::{GrayImage, RgbImage};
use unpuzzle_vision::Point;

/// Halving stops before a side gets shorter than this many pixels.
const SMALLEST_SIDE: u32 = 24;

pub(crate) struct Pyramid {
    levels: Vec<GrayImage>,
}

impl Pyramid {
    /// `None` for a picture too small to hold a grid.
    pub fn new(photo: &RgbImage) -> Option<Self> {
        let large_enough = |image: &GrayImage, side| image.width().min(image.height()) >= side;
        let mut levels = vec![brightness(photo)?];
        while let Some(last) = levels.last().filter(|last| large_enough(last, 2 * SMALLEST_SIDE)) {
            levels.push(halved(last)?);
        }
        large_enough(&levels[0], SMALLEST_SIDE).then_some(Self { levels })
    }

    pub fn size(&self) -> Point {
        Point::new(self.levels[0].width() as f32, self.levels[0].height() as f32)
    }

    /// Whether the point is in the photo, or at most `slack` pixels outside it.
    pub fn contains(&self, point: Point, slack: f32) -> bool {
        let beyond = point - self.size();
        point.x.min(point.y) >= -slack && beyond.x.max(beyond.y) <= slack
    }

    pub fn level(&self, halvings: usize) -> Option<Level<'_>> {
        self.levels.get(halvings).map(|image| Level { image, scale: 0.5_f32.powi(halvings as i32) })
    }

    /// The smallest level at which `length` pixels of the photo still span `pixels`.
    pub fn level_showing(&self, length: f32, pixels: f32) -> Level<'_> {
        let halvings = ((length / pixels).log2().max(0.0) as usize).min(self.levels.len() - 1);
        Level { image: &self.levels[halvings], scale: 0.5_f32.powi(halvings as i32) }
    }

    /// How many halvings bring the photo down to `pixels`.
    pub fn halvings_to(&self, pixels: usize) -> usize {
        self.levels.iter().position(|level| level.len() <= pixels).unwrap_or(self.levels.len() - 1)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Level<'a> {
    pub image: &'a GrayImage,
    /// This level's pixels to one of the photo.
    pub scale: f32,
}

impl Level<'_> {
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

fn brightness(photo: &RgbImage) -> Option<GrayImage> {
    let luma = |&[red, green, blue]: &[u8; 3]| {
        ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue) + 128) >> 8) as u8
    };
    let pixels = fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => {
        photo.as_raw().as_chunks::<3>().0.iter().map(luma).collect()
    });
    GrayImage::from_raw(photo.width(), photo.height(), pixels)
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
