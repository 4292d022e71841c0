//! A square of the photo around one piece, at the scale that the tracer was trained on.

use image::RgbImage;
use unpuzzle_vision::Point;

use super::raster::{Colour, Raster};

/// The tracer's input, in pixels.
pub const TRACER_SIZE: usize = 128;
/// From the centre to the window's edge, in piece radii.
const REACH: f32 = 1.16;
/// A pixel this far from the table's colour, of a full range of 1, is something else.
const NOT_BARE: f32 = 0.035;
/// This much nearer, it differs only by a camera's noise.
const BARE_RAMP: f32 = 0.02;

pub struct Window {
    origin: Point,
    /// Photo pixels to one pixel of the window.
    pub step: f32,
    pub image: Raster<Colour>,
    pub table: Colour,
}

impl Window {
    /// Beyond the photo's edge the window has the table's colour.
    pub fn around(photo: &RgbImage, centre: Point, radius: f32) -> Self {
        Self::new(photo, centre, radius, Raster::border_colour)
    }

    /// For a place where the table's colour is known, and may not show all round.
    pub fn on_table(photo: &RgbImage, centre: Point, radius: f32, table: Colour) -> Self {
        Self::new(photo, centre, radius, |_| table)
    }

    fn new(
        photo: &RgbImage,
        centre: Point,
        radius: f32,
        table_of: impl FnOnce(&Raster<Colour>) -> Colour,
    ) -> Self {
        let (origin, step) =
            (centre - Point::new(REACH, REACH) * radius, 2.0 * REACH * radius / TRACER_SIZE as f32);
        let mut image = Raster::cut(photo, origin, step, TRACER_SIZE, TRACER_SIZE);
        let table = table_of(&image);
        let beyond = |from: f32, limit: u32| {
            (0..TRACER_SIZE).filter(move |&index| {
                !(0.0..limit as f32).contains(&(from + (index as f32 + 0.5) * step))
            })
        };
        for x in beyond(origin.x, photo.width()) {
            image.pixels.chunks_mut(TRACER_SIZE).for_each(|row| row[x] = table);
        }
        for y in beyond(origin.y, photo.height()) {
            image.pixels[y * TRACER_SIZE..][..TRACER_SIZE].fill(table);
        }
        Self { origin, step, image, table }
    }

    /// Paints a pixel over with this share of the table's colour.
    pub fn fade(&mut self, pixel: usize, share: f32) {
        let colour = &mut self.image.pixels[pixel];
        (0..3).for_each(|c| colour[c] += (self.table[c] - colour[c]) * share);
    }

    /// From 0 to 1: how exactly a pixel has the table's colour. 1 is within a camera's noise.
    #[inline(always)]
    pub fn bareness(&self, pixel: usize) -> f32 {
        let apart = |c: usize| (self.image.pixels[pixel][c] - self.table[c]).abs();
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        ((NOT_BARE - larger(larger(apart(0), apart(1)), apart(2))) / BARE_RAMP).clamp(0.0, 1.0)
    }

    pub fn photo_from_window(&self, point: Point) -> Point {
        self.origin + point * self.step
    }

    pub fn window_from_photo(&self, point: Point) -> Point {
        (point - self.origin) / self.step
    }
}
