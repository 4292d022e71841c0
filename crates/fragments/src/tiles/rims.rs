//! The outermost rows of pixels of every tile, which is all that assembling needs of the pictures.

use unpuzzle_pieces::few_at_a_time;
use unpuzzle_vision::{RgbImage, polygon};

use super::band::Band;
use super::board::beside;
use crate::model::{Error, Fragment, Task};

/// A tile's place in its picture, in whole pixels.
#[derive(Clone, Copy)]
pub struct Tile {
    pub picture: usize,
    pub corner: [i64; 2],
    pub size: [i64; 2],
}

impl Tile {
    pub fn of(fragment: &Fragment) -> Self {
        let (low, high) = polygon::bounds(&fragment.outline);
        let whole = |value: f32| i64::from(value.round() as i32);
        let corner = [low.x, low.y].map(whole);
        let size = [whole(high.x) - corner[0], whole(high.y) - corner[1]].map(|side| side.max(1));
        Self { picture: fragment.picture, corner, size }
    }

    /// The length of its top, right, bottom or left side.
    pub fn length(&self, side: usize) -> i64 {
        self.size[side % 2]
    }

    /// Whether its `side` lies against `other`'s side `facing` in the picture.
    pub fn abuts(&self, side: usize, other: &Self, facing: usize) -> bool {
        let step = beside([0, 0], side);
        self.picture == other.picture
            && facing == (side + 2) % 4
            && (0..2).all(|axis| {
                other.corner[axis] - self.corner[axis] == i64::from(step[axis]) * self.size[axis]
            })
    }
}

/// The tiles, and four bands for each.
pub struct Rims {
    pub tiles: Vec<Tile>,
    pub bands: Vec<Band>,
}

impl Rims {
    pub fn read(task: &Task) -> Result<Self, Error> {
        let tiles: Vec<Tile> = task.fragments.iter().map(Tile::of).collect();
        let by_picture: Vec<&[Tile]> = tiles.chunk_by(|a, b| a.picture == b.picture).collect();
        let bands = few_at_a_time(by_picture.len(), |index| {
            task.observer.check()?;
            let picture = task.pictures.load(by_picture[index][0].picture)?;
            let of_tile = |tile| [0, 1, 2, 3].map(|side| band(&picture, tile, side));
            Ok(by_picture[index].iter().flat_map(of_tile).collect())
        });
        let bands = bands.into_iter().collect::<Result<Vec<Vec<Band>>, Error>>()?;
        Ok(Self { tiles, bands: bands.into_iter().flatten().collect() })
    }
}

fn band(picture: &RgbImage, tile: &Tile, side: usize) -> Band {
    let ([left, top], [width, height]) = (tile.corner, tile.size);
    Band::read(tile.length(side) as usize, tile.length(side + 1) as usize, |along, depth| {
        let (along, depth) = (along as i64, depth as i64);
        let (x, y) = match side {
            0 => (along, depth),
            1 => (width - 1 - depth, along),
            2 => (width - 1 - along, height - 1 - depth),
            _ => (depth, height - 1 - along),
        };
        picture.get_pixel_checked((left + x) as u32, (top + y) as u32).map_or([0; 3], |it| it.0)
    })
}
