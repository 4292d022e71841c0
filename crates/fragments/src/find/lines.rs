//! Thin lines that are no edges of paper: those of the ground, and those of the print.

use unpuzzle_pieces::raster::Raster;
use unpuzzle_vision::{Point, polygon};

use super::blobs::rings;
use super::regions::{Mask, cover, grown, labelled, shrunk, without_threads};

/// The mask without the lines of a cutting mat or a tiled top, which would join every fragment.
pub fn without_ruling(mask: Mask) -> Mask {
    /// In pixels: half of the thickest line.
    const LINE: usize = 4;
    /// The least shares of the picture that the lines cover, and that the rest does.
    const LEAST_RULING: f32 = 0.04;
    const LEAST_REST: f32 = 0.02;
    let solid = without_threads(&mask, LINE);
    let is_ruled = cover(&mask) - cover(&solid) > LEAST_RULING && cover(&solid) > LEAST_REST;
    let size = Point::new(mask.width as f32, mask.height as f32);
    let spans = |ring: Vec<Point>| {
        let (low, high) = polygon::bounds(&ring);
        high.x - low.x > 0.7 * size.x && high.y - low.y > 0.7 * size.y
    };
    if is_ruled && rings(&mask).any(spans) { solid } else { mask }
}

/// The mask with the rules of a form filled in, which on a dark ground would cut a fragment up. A
/// rule stays thin from end to end, while a gap between two fragments widens somewhere.
pub fn with_rules(mask: &Mask) -> Mask {
    /// In pixels: half of the thickest rule, and half of a gap that is surely none.
    const RULE: usize = 2;
    const GAP: usize = 7;
    /// The least share of a rule that is thin.
    const THIN: f32 = 0.7;
    let [thin, narrow] = [RULE, GAP].map(|reach| shrunk(&grown(mask, reach), reach));
    let (width, height) = (mask.width, mask.height);
    let (labels, count) =
        labelled(&Raster::from_fn(width, height, |x, y| narrow.get(x, y) && !mask.get(x, y)));
    let mut votes = vec![0.0; count + 1];
    for (&label, &is_thin) in labels.pixels.iter().zip(&thin.pixels) {
        votes[label as usize] += f32::from(is_thin) - THIN;
    }
    Raster::from_fn(width, height, |x, y| {
        mask.get(x, y) || thin.get(x, y) && votes[labels.get(x, y) as usize] > 0.0
    })
}
