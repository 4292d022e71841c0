//! Decides for each pixel of the small copy whether it is paper or ground.

use unpuzzle_pieces::raster::Raster;

use super::ground::{AGREES, Ground};
use super::regions::Mask;
use super::shade::{Shade, minus};

/// The pixels whose colour is not the ground's.
pub fn by_colour(picture: &Raster<Shade>, ground: &Ground) -> Mask {
    Raster::from_fn(picture.width, picture.height, |x, y| {
        let under = ground.at(x as f32 + 0.5, y as f32 + 0.5);
        ground.spreads(minus(picture.get(x, y), under)) > 1.3 * AGREES
    })
}
