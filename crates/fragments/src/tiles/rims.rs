//! The outermost rows of pixels of every tile, which is all that assembling needs of the pictures.

use unpuzzle_pieces::few_at_a_time;
use unpuzzle_vision::stats::median;
use unpuzzle_vision::{RgbImage, polygon};

use super::board::beside;
use crate::model::{Error, Fragment, Task};

/// Rows that are kept of each side, from its edge inwards.
pub const ROWS: usize = 9;
/// A longer side is averaged down to this many samples, which tell it from thousands of others.
const MOST_SAMPLES: usize = 40;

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

/// Brightness and two differences of colour, in levels, by side, row, channel and then clockwise.
pub struct Rims {
    pub tiles: Vec<Tile>,
    /// Along each side.
    pub samples: usize,
    values: Vec<f32>,
}

impl Rims {
    pub fn read(task: &Task) -> Result<Self, Error> {
        let tiles: Vec<Tile> = task.fragments.iter().map(Tile::of).collect();
        let longer = median(tiles.iter().map(|tile| tile.size[0].max(tile.size[1]) as f32));
        let samples = (longer as usize).clamp(2, MOST_SAMPLES);
        let by_picture: Vec<&[Tile]> = tiles.chunk_by(|a, b| a.picture == b.picture).collect();
        let values = few_at_a_time(by_picture.len(), |index| {
            task.observer.check()?;
            let picture = task.pictures.load(by_picture[index][0].picture)?;
            let mut values = Vec::new();
            for (tile, side) in by_picture[index].iter().flat_map(|t| (0..4).map(move |s| (t, s))) {
                (0..ROWS).for_each(|row| read_row(&picture, tile, side, row, samples, &mut values));
            }
            Ok(values)
        });
        let values = values.into_iter().collect::<Result<Vec<_>, Error>>()?.concat();
        Ok(Self { tiles, samples, values })
    }

    /// `side` counts four to a tile.
    pub fn row(&self, side: usize, row: usize, channel: usize) -> &[f32] {
        &self.values[((side * ROWS + row) * 3 + channel) * self.samples..][..self.samples]
    }
}

fn read_row(
    picture: &RgbImage,
    tile: &Tile,
    side: usize,
    row: usize,
    samples: usize,
    values: &mut Vec<f32>,
) {
    let ([left, top], [width, height]) = (tile.corner, tile.size);
    let (length, depth) = (tile.length(side), (row as i64).min(tile.length(side + 1) - 1));
    let pixel = |along: i64| {
        let (x, y) = match side {
            0 => (along, depth),
            1 => (width - 1 - depth, along),
            2 => (width - 1 - along, height - 1 - depth),
            _ => (depth, height - 1 - along),
        };
        let pixel = picture.get_pixel_checked((left + x) as u32, (top + y) as u32);
        pixel.map_or([0.0; 3], |pixel| pixel.0.map(f32::from))
    };
    let first = values.len();
    values.resize(first + 3 * samples, 0.0);
    let count = samples as i64;
    for sample in 0..count {
        // Each pixel counts by how much of it the sample covers, so both ways round agree.
        let (from, to) = (sample * length, (sample + 1) * length);
        for along in from / count..=(to - 1) / count {
            let share =
                (to.min((along + 1) * count) - from.max(along * count)) as f32 / length as f32;
            let [red, green, blue] = pixel(along);
            // As in JPEG, so that the channels that it blurs stay apart from the one that it keeps.
            let light = 0.299 * red + 0.587 * green + 0.114 * blue;
            for (channel, value) in
                [light, 0.564 * (blue - light), 0.713 * (red - light)].into_iter().enumerate()
            {
                values[first + channel * samples + sample as usize] += share * value;
            }
        }
    }
}
