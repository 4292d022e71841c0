//! What a scene shows and how it is photographed, as plain values.

use image::RgbImage;
use unpuzzle_sudoku::Position;
use unpuzzle_vision::Point;

/// What the Sudoku is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// A newspaper on a table, with entries in ballpoint, under uneven light.
    Paper,
    /// A screenshot of an app, with entries in blue, a highlighted row and a keypad.
    App,
    /// The same app in its dark theme.
    DarkApp,
}

/// A position and how to photograph it. Its candidates, if it has any, become pencil marks.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(super) position: Position,
    pub(super) medium: Medium,
    pub(super) seed: u64,
    pub(super) size: (u32, u32),
    pub(super) fill: f32,
    pub(super) turn: f32,
    pub(super) tilt: f32,
    pub(super) curl: f32,
}

/// A scene's picture and the truth about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Photo {
    /// What the camera saw.
    pub picture: RgbImage,
    /// The upright grid's top left, top right, bottom right and bottom left.
    pub corners: [Point; 4],
}

impl Scene {
    /// A slightly skewed photo of paper, 800 by 600 pixels.
    pub fn new(position: Position) -> Self {
        Self {
            position,
            medium: Medium::Paper,
            seed: 0,
            size: (800, 600),
            fill: 0.7,
            turn: 3.0,
            tilt: 10.0,
            curl: 0.1,
        }
    }

    /// Chooses the medium. Screenshots ignore the turn, the tilt and the curl.
    pub fn medium(self, medium: Medium) -> Self {
        Self { medium, ..self }
    }

    /// Varies the handwriting, the light and the noise.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The picture's size in pixels, each from 1 to 16,384.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: (width.clamp(1, 1 << 14), height.clamp(1, 1 << 14)), ..self }
    }

    /// The grid's side as a share, from 0.02 to 1, of the picture's shorter side.
    pub fn fill(self, share: f32) -> Self {
        Self { fill: share.clamp(0.02, 1.0), ..self }
    }

    /// Turns the page clockwise.
    pub fn turn(self, degrees: f32) -> Self {
        Self { turn: degrees, ..self }
    }

    /// Leans the top of the page away from the camera, by up to 60 degrees.
    pub fn tilt(self, degrees: f32) -> Self {
        Self { tilt: degrees.clamp(-60.0, 60.0), ..self }
    }

    /// Bows the rows, as in an open book, by this many cells.
    pub fn curl(self, cells: f32) -> Self {
        Self { curl: cells, ..self }
    }
}
