//! A pinhole camera above a table. Table units are piece sides.

use std::f64::consts::TAU;

use nalgebra::{Rotation3, Vector3};
use rand::{Rng, RngExt};
use unpuzzle_vision::{Homography, Point, polygon};

/// Bare table around the pieces.
const MARGIN: f32 = 0.35;
/// In piece sides: a phone focuses no closer.
const NEAREST: f64 = 8.0;
/// A hand holds the phone a little higher or lower for each photo.
const ZOOMS: std::ops::Range<f64> = 0.97..1.03;

pub(super) struct Camera {
    rotation: Rotation3<f64>,
    distance: f64,
    photo_from_film: Homography,
    /// The photo's width and height in pixels.
    pub(super) size: (u32, u32),
}

impl Camera {
    /// A camera that leans by `tilt` degrees, any way, and sees all of a spread of size `extent`.
    pub(super) fn framing(
        extent: Point,
        tilt: f32,
        piece_pixels: u32,
        random: &mut impl Rng,
    ) -> Self {
        let (sin, cos) = random.random_range(0.0..TAU).sin_cos();
        let rotation = Rotation3::new(Vector3::new(cos, sin, 0.0) * f64::from(tilt.to_radians()));
        // A phone's main lens sees about as wide as it is far, and does not focus very close.
        let distance = f64::from(extent.length()).max(NEAREST);
        let focal_length = distance * f64::from(piece_pixels) * random.random_range(ZOOMS);
        let photo_from_film = Homography::scaling(focal_length, focal_length);
        let centred = Self { rotation, distance, photo_from_film, size: (0, 0) };

        let (x, y) = (extent.x / 2.0 + MARGIN, extent.y / 2.0 + MARGIN);
        let seen = [[-x, -y], [x, -y], [x, y], [-x, y]]
            .map(|corner| centred.photo_from_table(0.0).apply(corner.into()));
        let (low, high) = polygon::bounds(&seen);
        let size = ((high.x - low.x).ceil() as u32, (high.y - low.y).ceil() as u32);
        Self { photo_from_film: Homography::translation(-low) * photo_from_film, size, ..centred }
    }

    /// Projects the plane that lies `height` above the table.
    pub(super) fn photo_from_table(&self, height: f32) -> Homography {
        let matrix = self.rotation.matrix();
        let row = |i: usize, shift: f64| {
            [matrix[(i, 0)], matrix[(i, 1)], shift - f64::from(height) * matrix[(i, 2)]]
        };
        self.photo_from_film
            * Homography::from_rows([row(0, 0.0), row(1, 0.0), row(2, self.distance)])
    }
}
