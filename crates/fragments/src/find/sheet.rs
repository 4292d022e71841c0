//! A backing sheet that is smaller than the picture. It looks like one large fragment with four
//! straight sides, and the real fragments lie on it.

use unpuzzle_pieces::polyline::{area, mean};
use unpuzzle_pieces::raster::Raster;
use unpuzzle_vision::stats::best_by;
use unpuzzle_vision::{Point, polygon};

use super::blobs::Blob;
use super::ground::Ground;
use super::shade::Shade;

/// A sheet covers at least this share of the picture.
const LEAST_SHARE: f32 = 0.15;
/// Its area differs by at most this share from that between its corners.
const MOST_BULGE: f32 = 0.03;
/// Seen from a slant, one side is at most this many times as long as the opposite one.
const MOST_TAPER: f32 = 1.4;
/// Its rim is taken this share of the way in towards its middle, clear of its edge and shadow.
const INSET: f32 = 0.025;

/// The corners of a sheet's rim, clockwise.
pub struct Sheet([Point; 4]);

impl Sheet {
    /// The sheet that `blob` may be, in a picture of that many pixels.
    pub fn around(blob: &Blob, pixels: usize) -> Option<Self> {
        let farthest = |reach: &dyn Fn(Point) -> f32| best_by(blob.ring.clone(), |&p| reach(p));
        let middle = mean(&blob.ring);
        let first = farthest(&|point| point.distance(middle))?;
        let third = farthest(&|point| point.distance(first))?;
        let second = farthest(&|point| point.cross(third - first))?;
        let corners = [first, second, third, farthest(&|point| -point.cross(third - first))?];
        let side = |i: usize| corners[i].distance(corners[(i + 1) % 4]);
        let is_sheet = blob.area > LEAST_SHARE * pixels as f32
            && (0..4).all(|i| side(i) < MOST_TAPER * side((i + 2) % 4))
            && (area(&corners) / blob.area - 1.0).abs() < MOST_BULGE;
        is_sheet.then(|| Self(corners.map(|corner| corner.lerp(middle, INSET))))
    }

    /// The columns and rows of pixels along its rim.
    pub fn rim(&self) -> Vec<(usize, usize)> {
        let along =
            |(from, to): (Point, Point)| (0..150).map(move |i| from.lerp(to, i as f32 / 150.0));
        polygon::edges(&self.0).flat_map(along).map(|p| (p.x as usize, p.y as usize)).collect()
    }

    /// Whether much of the blob's outline is the rim, as with a sliver of table that shows within
    /// it.
    pub fn cuts(&self, blob: &Blob) -> bool {
        let is_on_rim = |&&point: &&Point| {
            polygon::edges(&self.0).any(|(a, b)| polygon::distance_to_segment(point, a, b) < 2.0)
        };
        4 * blob.ring.iter().filter(is_on_rim).count() > blob.ring.len()
    }

    /// The picture as if the sheet, whose colour is `ground`, went on to the border.
    pub fn extended(&self, picture: &Raster<Shade>, ground: &Ground) -> Raster<Shade> {
        Raster::from_fn(picture.width, picture.height, |x, y| {
            let point = Point::new(x as f32 + 0.5, y as f32 + 0.5);
            let is_right_of =
                |i: usize| (self.0[(i + 1) % 4] - self.0[i]).cross(point - self.0[i]) > 0.0;
            if (0..4).all(is_right_of) { picture.get(x, y) } else { ground.at(point.x, point.y) }
        })
    }
}
