//! Overlapping pictures of a thing that never existed, with their true poses.
//!
//! The thing has no end and is never held whole: each square of it is drawn from its own seed.

use std::f64::consts::PI;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use unpuzzle_vision::draw::{self, Paint};
use unpuzzle_vision::polygon::bounds;
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::{Homography, Point, Rgb, RgbImage};

/// The side of the squares, in pixels. Nothing that is drawn reaches beyond the next square.
const SQUARE: f32 = 100.0;
/// Specks on a microscope's sensor.
const DUST: usize = 25;

/// What the pictures show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// Fields, roads and lettering.
    Map,
    /// The same square of map again and again, with a few small marks that do not repeat.
    Wallpaper,
    /// Faint cells in dim grey, with noise, dust and dark corners.
    Smear,
}

/// A grid of pictures, in shuffled order.
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    /// What they show.
    pub subject: Subject,
    /// Another seed gives an unrelated scene.
    pub seed: u64,
    /// Columns and rows of pictures.
    pub grid: [usize; 2],
    /// Of each picture, in pixels.
    pub size: (u32, u32),
    /// The share of a picture's side that its neighbour shows too.
    pub overlap: f32,
    /// Whether pictures are taken at any turn, from heights that differ by up to half, and aslant.
    pub is_hand_held: bool,
}

impl Scene {
    /// How many pictures there are.
    pub fn count(&self) -> usize {
        self.grid[0] * self.grid[1]
    }

    /// A picture's true pose.
    pub fn plane_from_picture(&self, index: usize) -> Homography {
        let mut places: Vec<usize> = (0..self.count()).collect();
        places.shuffle(&mut self.random([0, 0, 0]));
        let (place, mut random) = (places[index], self.random([1, index as i32, 0]));
        let size = Point::new(self.size.0 as f32, self.size.1 as f32);
        let short = size.x.min(size.y);
        let step = if self.is_hand_held { Point::new(short, short) } else { size };
        let [x, y] =
            [(place % self.grid[0], step.x), (place / self.grid[0], step.y)].map(|(at, step)| {
                (at as f32 * (1.0 - self.overlap) + random.random_range(0.0..0.03)) * step
            });
        let mut held = Homography::IDENTITY;
        if self.is_hand_held {
            let scale = random.random_range(1.0..1.5);
            let [tilt_x, tilt_y] =
                [(); 2].map(|()| random.random_range(-0.06..0.06) / short as f64);
            held = Homography::rotation(random.random_range(-PI..PI))
                * Homography::scaling(scale, scale)
                * Homography::from_rows([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [tilt_x, tilt_y, 1.0]]);
        }
        Homography::translation(Point::new(x, y)) * held * Homography::translation(-size / 2.0)
    }

    /// Renders one picture, with its own exposure and noise.
    pub fn picture(&self, index: usize) -> RgbImage {
        let (pose, mut random) =
            (self.plane_from_picture(index), self.random([2, index as i32, 0]));
        let Point { x: width, y: height } = Point::new(self.size.0 as f32, self.size.1 as f32);
        let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
        let (low, high) = bounds(&corners.map(|corner| pose.apply(corner.into())));
        let (part, exposure) = (self.part(low, high), random.random_range(0.8..1.0));
        // The light lost in a corner, and the noise's reach in levels.
        let (vignette, noise) =
            if self.subject == Subject::Smear { (0.55, 4.0) } else { (0.15, 2.0) };
        let middle = Point::new(width, height) / 2.0;
        let mut picture = RgbImage::from_fn(self.size.0, self.size.1, |x, y| {
            let at = Point::new(x as f32 + 0.5, y as f32 + 0.5);
            let light = 1.0 - vignette * (at - middle).length_squared() / middle.length_squared();
            let grain = noise * (2.0 * random.random::<f32>() - 1.0) + 0.5;
            let colour = sample_rgb(&part, pose.apply(at) - low);
            Rgb(colour.map(|level| (level * exposure * light + grain) as u8))
        });
        let mut random = self.random([3, 0, 0]);
        for _ in (0..DUST).filter(|_| self.subject == Subject::Smear) {
            let at = Point::new(random.random_range(0.0..width), random.random_range(0.0..height));
            draw::disc(&mut picture, at, random.random_range(1.5..5.0), Paint::new([0; 3], 0.3));
        }
        picture
    }

    /// The thing itself, between two corners.
    pub fn part(&self, low: Point, high: Point) -> RgbImage {
        let ground = if self.subject == Subject::Smear { [70; 3] } else { [232, 226, 204] };
        let [width, height] = [high.x - low.x, high.y - low.y].map(|length| length.ceil() as u32);
        let mut part = RgbImage::from_pixel(width, height, Rgb(ground));
        let squares = |low: f32, high: f32| {
            (low / SQUARE).floor() as i32 - 1..=(high / SQUARE).floor() as i32 + 1
        };
        for row in squares(low.y, high.y) {
            for column in squares(low.x, high.x) {
                let corner = Point::new(column as f32, row as f32) * SQUARE - low;
                let own = &mut self.random([4, column, row]);
                match self.subject {
                    Subject::Map => draw_map(&mut part, corner, own),
                    Subject::Smear => draw_cells(&mut part, corner, own),
                    Subject::Wallpaper => {
                        draw_map(&mut part, corner, &mut self.random([5, 0, 0]));
                        draw_name(&mut part, corner, own);
                    }
                }
            }
        }
        part
    }

    fn random(&self, [purpose, a, b]: [i32; 3]) -> ChaCha8Rng {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed << 8 | purpose as u64);
        random.set_stream(u64::from(a as u32) << 32 | u64::from(b as u32));
        random
    }
}

fn spot(corner: Point, random: &mut ChaCha8Rng) -> Point {
    corner + Point::new(random.random(), random.random()) * SQUARE
}

fn draw_map(part: &mut RgbImage, corner: Point, random: &mut ChaCha8Rng) {
    let field = [(); 3].map(|()| spot(corner, random));
    let tint = [(); 3].map(|()| random.random_range(70..230));
    draw::fill_polygon(part, &field, Paint::new(tint, 0.6));
    for colour in [[170, 60, 50], [70, 110, 180]] {
        let road = [(); 3].map(|()| spot(corner, random));
        draw::polyline(part, &road, random.random_range(1.5..3.5), colour);
    }
    for _ in 0..4 {
        draw::disc(part, spot(corner, random), random.random_range(1.5..4.0), [60, 90, 50]);
    }
    draw_name(part, corner, random);
}

fn draw_name(part: &mut RgbImage, corner: Point, random: &mut ChaCha8Rng) {
    let name: String = (0..5).map(|_| char::from(random.random_range(b'a'..=b'z'))).collect();
    draw::text(part, &name, spot(corner, random), 15.0, [40, 36, 34]);
}

/// Each is a few discs within each other, which blurs its rim.
fn draw_cells(part: &mut RgbImage, corner: Point, random: &mut ChaCha8Rng) {
    for _ in 0..random.random_range(2..9) {
        let (at, radius) = (spot(corner, random), random.random_range(5.0..16.0));
        for share in [1.0, 0.8, 0.6] {
            draw::disc(part, at, share * radius, Paint::new([0; 3], 0.035));
        }
    }
}
