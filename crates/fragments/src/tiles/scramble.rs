//! Scrambled pictures with known truth, for tests and benchmarks.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use unpuzzle_vision::stats::mean;
use unpuzzle_vision::{Homography, Point, RgbImage};

use super::board::turned;
use crate::model::Fragment;

/// A picture whose tiles are out of order.
pub struct Scrambled {
    /// Without the margin that whole tiles leave.
    pub picture: RgbImage,
    size: [u32; 2],
    /// For each tile, row by row: its true index, and the quarter turns that set it right.
    homes: Vec<(u32, usize)>,
}

impl Scrambled {
    /// Cuts tiles of this width and height. Oblong ones can only be turned by half.
    pub fn new(whole: &RgbImage, size: [u32; 2], is_turned: bool, seed: u64) -> Self {
        let ([width, height], mut random) = (size, ChaCha8Rng::seed_from_u64(seed));
        let (columns, rows) = (whole.width() / width, whole.height() / height);
        let step = usize::from(is_turned) * if width == height { 1 } else { 2 };
        let homes = (0..columns * rows).map(|home| (home, step * random.random_range(0..4)));
        let mut homes: Vec<_> = homes.collect();
        homes.shuffle(&mut random);
        let picture = RgbImage::from_fn(columns * width, rows * height, |x, y| {
            let (home, turns) = homes[(y / height * columns + x / width) as usize];
            let from_middle = |at: u32, side: u32| (2 * (at % side) + 1) as i32 - side as i32;
            let [x, y] = turned([from_middle(x, width), from_middle(y, height)], turns);
            let at = |cell: u32, by: i32, side: u32| cell * side + (by + side as i32) as u32 / 2;
            whole[(at(home % columns, x, width), at(home / columns, y, height))]
        });
        Self { picture, size, homes }
    }

    /// The tiles, row by row.
    pub fn fragments(&self) -> Vec<Fragment> {
        let [width, height] = self.size.map(|side| side as f32);
        let tile = |index: u32| Fragment::rectangle(0, self.corner(index), width, height);
        (0..self.homes.len() as u32).map(tile).collect()
    }

    /// The share of the true neighbours that lie so. `placed` has a group and a transform for each
    /// tile, or for the first few if the others were lost.
    pub fn share_right(&self, placed: &[Option<(usize, Homography)>]) -> f32 {
        let half = Point::from(self.size.map(|side| side as f32 / 2.0));
        let mut at_home = vec![None; self.homes.len()];
        for (index, (&(home, turns), &placed)) in (0..).zip(self.homes.iter().zip(placed)) {
            at_home[home as usize] = Some((self.corner(index) + half, turns, placed));
        }
        // A point of a tile, given by its place from the middle of the tile as it truly lies.
        let landing = |home: u32, from_middle: [i32; 2]| {
            let (middle, turns, placed) = (*at_home.get(home as usize)?)?;
            let point = middle + Point::from(turned(from_middle, 4 - turns % 4).map(|v| v as f32));
            Some(placed.map(|(group, transform)| (group, transform.apply(point))))
        };
        let (columns, [width, height]) = (self.columns(), self.size.map(|side| side as i32));
        let pairs = (0..self.homes.len() as u32).flat_map(|home| {
            let right = ((home + 1) % columns > 0).then_some((home, home + 1, [width, 0]));
            right.into_iter().chain([(home, home + columns, [0, height])])
        });
        mean(pairs.filter_map(|(first, second, [x, y])| {
            // Off the middle, so that a turned tile misses.
            let (a, b) = (landing(first, [x + 3, y])?, landing(second, [3, 0])?);
            let meet = a.zip(b).is_some_and(|(a, b)| a.0 == b.0 && a.1.distance(b.1) < 1.0);
            Some(f32::from(meet))
        }))
    }

    fn columns(&self) -> u32 {
        self.picture.width() / self.size[0]
    }

    fn corner(&self, index: u32) -> Point {
        let (column, row) = (index % self.columns(), index / self.columns());
        Point::new((column * self.size[0]) as f32, (row * self.size[1]) as f32)
    }
}
