//! Shreds pages, and lays the strips out on tables.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use unpuzzle_fragments::model::Fragment;
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::{Homography, Point, Rgb, RgbImage, polygon};

const BACKING: [u8; 3] = [235, 150, 60];
/// The paper that the blade takes from each edge, in pixels.
const EATEN: f32 = 0.4;

/// How pages are cut and laid out.
#[derive(Clone, Copy)]
pub struct Shredder {
    /// Strips in a page.
    pub strips: usize,
    /// How far a cut wanders and a strip bows, in pixels.
    pub ragged: f32,
    pub bow: f32,
    /// Between strips on the table, in pixels.
    pub gap: f32,
}

/// A strip, and how it lies.
pub struct Shred {
    pub page: usize,
    /// Counted from the left.
    pub place: usize,
    /// Its middle, in the page.
    pub centre: Point,
    bow: f32,
    picture_from_bowed: Homography,
}

impl Shred {
    /// Where a point of the page lies in the strip's picture.
    pub fn in_picture(&self, in_page: Point) -> Point {
        let own = in_page - self.centre;
        self.picture_from_bowed.apply(own + self.bend(own))
    }

    fn bend(&self, own: Point) -> Point {
        Point::new(self.bow * (own.y / self.centre.y).powi(2), 0.0)
    }
}

/// Pictures of strips, with a shred for each fragment.
#[derive(Default)]
pub struct Shredded {
    pub pictures: Vec<RgbImage>,
    pub fragments: Vec<Fragment>,
    pub shreds: Vec<Shred>,
}

impl Shredder {
    /// Deals the strips whose places are `kept` onto the tables, shuffled and either way up. Each
    /// table is seen through its own transform.
    pub fn shred(
        self,
        pages: &[RgbImage],
        kept: impl Fn(usize) -> bool,
        tables: &[Homography],
    ) -> Shredded {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let (width, height) = (pages[0].width() as f32, pages[0].height() as f32);
        let pitch = width / self.strips as f32;
        let places = (0..self.strips).filter(|&place| kept(place));
        let mut all: Vec<_> = places.flat_map(|i| (0..pages.len()).map(move |p| (p, i))).collect();
        all.shuffle(&mut rng);

        let mut shredded = Shredded::default();
        for (dealt, &view) in all.chunks(all.len().div_ceil(tables.len())).zip(tables) {
            let size = Point::new((dealt.len() + 1) as f32 * (pitch + self.gap), 1.1 * height);
            let corners = Fragment::rectangle(0, Point::default(), size.x, size.y).outline;
            let (low, high) =
                polygon::bounds(&corners.iter().map(|&at| view.apply(at)).collect::<Vec<_>>());
            let mut picture = RgbImage::from_pixel(
                (high.x - low.x) as u32,
                (high.y - low.y) as u32,
                Rgb(BACKING),
            );
            for (slot, &(page, place)) in dealt.iter().enumerate() {
                let x = (slot + 1) as f32 * (pitch + self.gap);
                let y = height * rng.random_range(0.535..0.565);
                let turn = if slot % 3 == 1 { std::f64::consts::PI } else { 0.0 };
                let shred = Shred {
                    page,
                    place,
                    centre: Point::new((place as f32 + 0.5) * pitch, height / 2.0),
                    bow: self.bow * rng.random_range(-1.0..1.0),
                    picture_from_bowed: Homography::translation(-low)
                        * view
                        * Homography::translation(Point::new(x, y))
                        * Homography::rotation(turn),
                };
                let outline = self.lay(&pages[page], &shred, &mut picture);
                shredded.fragments.push(Fragment { picture: shredded.pictures.len(), outline });
                shredded.shreds.push(shred);
            }
            shredded.pictures.push(picture);
        }
        shredded
    }

    /// How far a cut strays to the right, in each row.
    fn cut(self, page: usize, cut: usize, rows: usize) -> Vec<f32> {
        const ROWS_APART: usize = 10;
        let mut rng = ChaCha8Rng::seed_from_u64((page * 1000 + cut) as u64);
        let ragged = if cut.is_multiple_of(self.strips) { 0.0 } else { self.ragged };
        let knots = (0..rows / ROWS_APART + 2).map(|_| ragged * rng.random_range(-1.0..1.0));
        let knots: Vec<f32> = knots.collect();
        let at = |row: usize| {
            let (before, after) = (knots[row / ROWS_APART], knots[row / ROWS_APART + 1]);
            before + (after - before) * (row as f32 / ROWS_APART as f32).fract()
        };
        (0..=rows).map(at).collect()
    }

    /// Paints a strip, and gives its outline.
    fn lay(self, page: &RgbImage, shred: &Shred, picture: &mut RgbImage) -> Vec<Point> {
        let rows = page.height() as usize;
        let cuts = [0, 1].map(|side| self.cut(shred.page, shred.place + side, rows));
        let half = page.width() as f32 / self.strips as f32 / 2.0 - EATEN;
        let edge = |side: usize, row: usize| shred.centre.x + [-half, half][side] + cuts[side][row];
        let point = |side, row| shred.in_picture(Point::new(edge(side, row), row as f32));
        let (down, up) = ((0..=rows).step_by(2), (0..=rows).rev().step_by(2));
        let outline: Vec<Point> =
            down.map(|r| point(1, r)).chain(up.map(|r| point(0, r))).collect();

        let (low, high) = polygon::bounds(&outline);
        let bowed_from_picture = shred.picture_from_bowed.inverse().unwrap();
        for y in low.y as u32..=high.y as u32 {
            for x in low.x as u32..=high.x as u32 {
                let bowed = bowed_from_picture.apply(Point::new(x as f32 + 0.5, y as f32 + 0.5));
                let at = bowed - shred.bend(bowed) + shred.centre;
                let row = at.y as usize;
                if at.y >= 0.0 && row < rows && (edge(0, row)..edge(1, row)).contains(&at.x) {
                    picture[(x, y)] = Rgb(sample_rgb(page, at).map(|value| value as u8));
                }
            }
        }
        outline
    }
}
