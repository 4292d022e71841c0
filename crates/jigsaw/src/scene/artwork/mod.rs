//! The picture on the puzzle: balloons over fields and mountains.
//!
//! The numbers in this module and its children are the drawing itself: colours and proportions that
//! were chosen to look like a print. None is tuned to the solver.

mod backdrop;
mod figures;

use rand::{Rng, RngExt};
use rayon::prelude::*;
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::{Point, Rgb, RgbImage};

use super::noise;
use backdrop::Backdrop;

/// Beyond this the print gets coarser, as on a real puzzle of many pieces, and painting stays
/// quick.
const MAX_PIXELS: f32 = 4e6;

pub(super) struct Artwork {
    picture: RgbImage,
    pixels_per_side: f32,
}

impl Artwork {
    pub(super) fn plain(colour: [u8; 3]) -> Self {
        Self { picture: RgbImage::from_pixel(1, 1, Rgb(colour)), pixels_per_side: 1.0 }
    }

    pub(super) fn paint(
        rows: usize,
        cols: usize,
        piece_pixels: u32,
        random: &mut impl Rng,
    ) -> Self {
        let pixels_per_side = (piece_pixels as f32).min((MAX_PIXELS / (rows * cols) as f32).sqrt());
        let length = |cells: usize| (cells as f32 * pixels_per_side).ceil() as u32;
        let mut picture = RgbImage::new(length(cols), length(rows));
        let backdrop = Backdrop::new(random.random(), picture.dimensions());
        each_pixel(&mut picture, |at, _| backdrop.colour_at(at));
        figures::add(&mut picture, &backdrop, rows * cols, random);

        // Brush marks leave no area quite flat, at any number of pieces.
        let (seed, marks_per_pixel) = (random.random::<u32>(), 5.0 / pixels_per_side);
        each_pixel(&mut picture, |at, [red, green, blue]| {
            let mark =
                noise::smooth(seed, Point::new(0.4 * at.x + 0.2 * at.y, at.y) * marks_per_pixel);
            let tint = noise::smooth(!seed, at * (0.35 * marks_per_pixel));
            [red + 5.0 * mark + 4.0 * tint, green + 5.0 * mark, blue + 5.0 * mark - 4.0 * tint]
        });
        Self { picture, pixels_per_side }
    }

    /// The colour at a point of the puzzle, given in piece sides.
    pub(super) fn colour_at(&self, at: Point) -> [f32; 3] {
        sample_rgb(&self.picture, at * self.pixels_per_side)
    }
}

fn each_pixel(picture: &mut RgbImage, colour: impl Fn(Point, [f32; 3]) -> [f32; 3] + Sync) {
    let stride = 3 * picture.width() as usize;
    picture.par_chunks_mut(stride).enumerate().for_each(|(y, row)| {
        for (x, pixel) in row.as_chunks_mut::<3>().0.iter_mut().enumerate() {
            *pixel = colour(Point::new(x as f32, y as f32), pixel.map(f32::from))
                .map(|level| level as u8);
        }
    });
}
