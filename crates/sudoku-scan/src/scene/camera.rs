//! Photographs a page: perspective, curl, a table, uneven light and noise.

use image::{Rgb, RgbImage};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::{Homography, Point};

use super::page::{self, Page};
use super::setting::{Medium, Photo, Scene};

/// From the camera to the page, in sides of the grid.
const DISTANCE: f64 = 2.0;
/// The light's mean, and how far it falls and rises across a soft shadow.
const LIGHT: (f32, f32) = (0.86, 0.12);
/// The steepness of the shadow's edge for each side of the grid, and its offset from the middle.
const SHADOW: (f32, f32) = (4.0, 0.6);
/// The sensor's noise, in levels of 255.
const GRAIN: f32 = 3.0;
const WOOD: [f32; 3] = [138.0, 98.0, 66.0];
/// The wood's broad and fine rings: radians to a side of the grid, and strength.
const RINGS: [(f32, f32); 2] = [(47.0, 0.05), (181.0, 0.035)];
/// How far the rings slant, and waver, in sides of the grid.
const RING_DRIFT: (f32, f32) = (0.2, 0.02);

impl Scene {
    /// Renders the scene. The same scene always gives the same picture.
    pub fn photograph(&self) -> Photo {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let grid_pixels = self.fill * self.size.0.min(self.size.1) as f32;
        let page = page::draw(&self.position, self.medium, grid_pixels, &mut random);
        photograph(self, &page, &mut random)
    }
}

fn photograph(scene: &Scene, page: &Page, random: &mut ChaCha8Rng) -> Photo {
    let on_paper = scene.medium == Medium::Paper;
    let (turn, tilt, curl) =
        if on_paper { (scene.turn, scene.tilt, scene.curl) } else { (0.0, 0.0, 0.0) };
    let (width, height) = scene.size;
    let (side, tilt) =
        (f64::from(scene.fill) * f64::from(width.min(height)), f64::from(tilt.to_radians()));
    // The grid is a unit square about the origin.
    let photo_from_grid = Homography::translation(Point::new(width as f32, height as f32) / 2.0)
        * Homography::scaling(side, side)
        * Homography::rotation(f64::from(turn.to_radians()))
        * Homography::from_rows([
            [1.0, 0.0, 0.0],
            [0.0, tilt.cos(), 0.0],
            [0.0, -tilt.sin() / DISTANCE, 1.0],
        ]);
    let grid_from_photo = photo_from_grid.inverse().unwrap_or_default();
    let bow = |x: f32| curl / scene.position.shape().size() as f32 * (1.0 - 4.0 * x * x);
    let page_side = page.picture.width() as f32;
    let shade = Point::from_angle(random.random_range(0.0..std::f32::consts::TAU));

    let picture = RgbImage::from_fn(width, height, |x, y| {
        let flat = grid_from_photo.apply(Point::new(x as f32 + 0.5, y as f32 + 0.5));
        let at = Point::new(flat.x, flat.y + bow(flat.x)) * page.grid
            + Point::new(page_side, page_side) / 2.0;
        let colour = sample_rgb(&page.picture, at);
        if !on_paper {
            return Rgb(colour.map(|value| value.round() as u8));
        }
        let cover = (at.x.min(at.y).min(page_side - at.x.max(at.y)) / 2.0).clamp(0.0, 1.0);
        let (table, light) =
            (wood(flat), LIGHT.0 + LIGHT.1 * (SHADOW.0 * flat.dot(shade) + SHADOW.1).tanh());
        let grain: f32 = random.random_range(-GRAIN..GRAIN);
        Rgb([0, 1, 2].map(|channel| {
            ((colour[channel] * cover + table[channel] * (1.0 - cover)) * light + grain) as u8
        }))
    });
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
    Photo { picture, corners: corners.map(|(x, y)| photo_from_grid.apply(Point::new(x, y))) }
}

fn wood(at: Point) -> [f32; 3] {
    let across = at.y + RING_DRIFT.0 * at.x + RING_DRIFT.1 * (3.0 * at.x + 5.0 * at.y).sin();
    let grain =
        RINGS.iter().fold(1.0, |sum, (pitch, strength)| sum + strength * (pitch * across).sin());
    WOOD.map(|value| value * grain)
}
