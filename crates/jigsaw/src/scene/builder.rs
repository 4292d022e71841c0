//! The choices that make a scene.

use std::ops::Range;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// What is printed on the pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Face {
    /// Balloons over a landscape, painted anew for each seed.
    #[default]
    Picture,
    /// Nothing: only shape tells the pieces apart.
    White,
}

/// Describes a [`Scene`]. Lengths are in units of a piece's side unless they say otherwise.
#[derive(Clone, Debug)]
#[must_use]
pub struct SceneBuilder {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) seed: u64,
    pub(super) face: Face,
    pub(super) region: (Range<usize>, Range<usize>),
    pub(super) lost: usize,
    pub(super) built: f32,
    pub(super) clumps: usize,
    pub(super) seams: f32,
    pub(super) pieces_per_photo: usize,
    pub(super) variation: f32,
    pub(super) gap: f32,
    pub(super) tilt: f32,
    pub(super) piece_pixels: u32,
    pub(super) background: [u8; 3],
    pub(super) thickness: f32,
    pub(super) shadow: f32,
    pub(super) uneven_light: f32,
    pub(super) noise: f32,
}

/// Each part of the scene draws from a stream of its own, so that one option does not reshuffle the
/// rest.
pub(super) enum Stream {
    Die,
    Artwork,
    Order,
    Table(usize),
    Light(usize),
}

impl SceneBuilder {
    /// A whole puzzle of this many rows and columns, in a fair hand-held photo.
    pub fn new(rows: usize, cols: usize) -> Self {
        let (rows, cols) = (rows.max(1), cols.max(1));
        Self {
            rows,
            cols,
            seed: 0,
            face: Face::Picture,
            region: (0..rows, 0..cols),
            lost: 0,
            built: 0.0,
            clumps: 0,
            seams: 0.2,
            pieces_per_photo: 60,
            variation: 1.0,
            gap: 0.15,
            tilt: 5.0,
            piece_pixels: 100,
            background: [38, 62, 104],
            thickness: 0.05,
            shadow: 0.35,
            uneven_light: 0.15,
            noise: 2.0,
        }
    }

    /// Chooses the cut, the picture and how the pieces fall. Default 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// What is printed on the pieces.
    pub fn face(self, face: Face) -> Self {
        Self { face, ..self }
    }

    /// Keeps only the pieces of these rows and columns, counted from 0: leftovers, perhaps with no
    /// border.
    pub fn region(self, rows: Range<usize>, cols: Range<usize>) -> Self {
        Self { region: (rows, cols), ..self }
    }

    /// Leaves out this many pieces, chosen at random. Default 0.
    pub fn lost(self, lost: usize) -> Self {
        Self { lost, ..self }
    }

    /// About this share of the puzzle is built already, and has the first photo to itself. Default
    /// 0.
    pub fn built(self, share: f32) -> Self {
        Self { built: within(share, 0.0, 1.0), ..self }
    }

    /// Up to this many clumps of 2 to 8 joined pieces lie above the first loose ones. Default 0.
    pub fn clumps(self, clumps: usize) -> Self {
        Self { clumps, ..self }
    }

    /// How dark the seams between joined pieces are, from 0 (invisible) to 1. Default 0.2.
    pub fn seams(self, darkness: f32) -> Self {
        Self { seams: within(darkness, 0.0, 1.0), ..self }
    }

    /// The most pieces in one photo. Default 60.
    pub fn pieces_per_photo(self, count: usize) -> Self {
        Self { pieces_per_photo: count.max(1), ..self }
    }

    /// How much cuts differ from each other, from 0 (all alike) to 1.5. Default 1.
    pub fn variation(self, variation: f32) -> Self {
        Self { variation: within(variation, 0.0, 1.5), ..self }
    }

    /// The least room between pieces, up to 2. Below 0, down to -0.8, some touch or overlap.
    /// Default 0.15.
    pub fn gap(self, gap: f32) -> Self {
        Self { gap: within(gap, -0.8, 2.0), ..self }
    }

    /// The camera's angle from straight down, in degrees up to 30. Default 5.
    pub fn tilt(self, degrees: f32) -> Self {
        Self { tilt: within(degrees, 0.0, 30.0), ..self }
    }

    /// A piece's side in pixels at the middle of a photo, from 8 to 1000. Default 100.
    pub fn piece_pixels(self, pixels: u32) -> Self {
        Self { piece_pixels: pixels.clamp(8, 1000), ..self }
    }

    /// The table's colour. Default dark blue.
    pub fn background(self, background: [u8; 3]) -> Self {
        Self { background, ..self }
    }

    /// The card's thickness, up to 0.2. Default 0.05.
    pub fn thickness(self, thickness: f32) -> Self {
        Self { thickness: within(thickness, 0.0, 0.2), ..self }
    }

    /// The share of the light that a shadow takes away, from 0 to 1. Default 0.35.
    pub fn shadow(self, shadow: f32) -> Self {
        Self { shadow: within(shadow, 0.0, 1.0), ..self }
    }

    /// The share of the light lost across a photo, from 0 to 0.8. Default 0.15.
    pub fn uneven_light(self, share: f32) -> Self {
        Self { uneven_light: within(share, 0.0, 0.8), ..self }
    }

    /// The sensor noise's standard deviation, in levels of 255, up to 50. Default 2.
    pub fn noise(self, levels: f32) -> Self {
        Self { noise: within(levels, 0.0, 50.0), ..self }
    }

    pub(super) fn random(&self, stream: Stream) -> ChaCha8Rng {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(match stream {
            Stream::Die => 0,
            Stream::Artwork => 1,
            Stream::Order => 2,
            Stream::Table(index) => 3 + 2 * index as u64,
            Stream::Light(index) => 4 + 2 * index as u64,
        });
        random
    }
}

/// Unlike `clamp`, this turns NaN into a number.
fn within(value: f32, low: f32, high: f32) -> f32 {
    value.max(low).min(high)
}
