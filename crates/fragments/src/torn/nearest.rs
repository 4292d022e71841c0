//! Finds each cell's nearest seed.

use unpuzzle_pieces::raster::Raster;
use unpuzzle_vision::Point;

/// The way from a cell to the nearest seed, in cells.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    x: i16,
    y: i16,
}

impl Way {
    /// Longer than any raster is wide.
    const ENDLESS: Self = Self { x: 15_000, y: 15_000 };

    #[inline]
    fn squared(self) -> i32 {
        i32::from(self.x).pow(2) + i32::from(self.y).pow(2)
    }

    #[inline]
    pub fn vector(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }

    #[inline]
    pub fn length(self) -> f32 {
        (self.squared() as f32).sqrt()
    }
}

/// For each cell, the way to the nearest true one, by Danielsson's two sweeps. With none, the
/// ways lead far off the raster.
pub fn ways(seeds: &Raster<bool>) -> Raster<Way> {
    let (width, height) = (seeds.width, seeds.height);
    let mut ways = seeds.like(|cell| if seeds[cell] { Way { x: 0, y: 0 } } else { Way::ENDLESS });
    let mut learn = |cell: usize, from: usize, x: i16, y: i16| {
        let way = Way { x: ways[from].x + x, y: ways[from].y + y };
        if way.squared() < ways[cell].squared() {
            ways[cell] = way;
        }
    };
    let down = (0..height).map(|y| (y, y.saturating_sub(1)));
    for (y, before) in down.chain((1..height).rev().map(|y| (y - 1, y))) {
        let (row, rise) = (y * width, before as i16 - y as i16);
        (0..width).for_each(|x| learn(row + x, before * width + x, 0, rise));
        (row + 1..row + width).for_each(|cell| learn(cell, cell - 1, -1, 0));
        (row + 1..row + width).rev().for_each(|cell| learn(cell - 1, cell, 1, 0));
    }
    ways
}
