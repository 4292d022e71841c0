//! Loose pieces that were missed beside built areas. The finder takes the pieces' size from its
//! sightings, and among few loose pieces a clump misleads it. The areas tell the size for sure.

use std::ops::Range;

use image::RgbImage;
use unpuzzle_vision::Point;

use super::mask::Mask;
use super::plan::Plan;
use crate::cut::find::Sighting;
use crate::cut::{trace, vet};
use crate::piece::{Piece, polyline};

/// The area of one piece, in cells of a built area.
const ONE_PIECE: Range<f32> = 0.6..1.5;
/// From a piece's middle to the tip of a tab, in sides.
const RADIUS: f32 = 0.85;
/// From 0 to 1. A coin or a scrap of the same size has less plain corners.
const LEAST_SQUARENESS: f32 = 0.6;

/// Traces the blobs of the `mask` that are as large as one piece, and that neither the `loose`
/// pieces nor the `plans` explain. `index` is the photo's number.
pub fn overlooked(
    photo: &RgbImage,
    index: usize,
    mask: &Mask,
    loose: &[Piece],
    plans: &[Plan],
) -> Vec<Piece> {
    let Some(side) = plans.first().map(|plan| plan.side) else { return Vec::new() };
    let (labels, areas) = mask.blobs();
    let mut sums = vec![Point::ZERO; areas.len()];
    for (y, row) in labels.pixels.chunks(labels.width).enumerate() {
        for (x, &label) in row.iter().enumerate().filter(|&(_, &label)| label > 0) {
            sums[label as usize] += Point::new(x as f32 + 0.5, y as f32 + 0.5);
        }
    }
    let is_one = |area: f32| ONE_PIECE.contains(&(area / (side * side)));
    let is_explained = |point: Point| {
        loose.iter().any(|piece| polyline::contains(piece.outline(), point))
            || plans.iter().any(|plan| plan.holds(point))
    };
    let blobs = sums.into_iter().zip(areas).map(|(sum, area)| (sum, area as f32));
    blobs
        .filter(|&(_, area)| is_one(area * mask.step * mask.step))
        .map(|(sum, area)| sum * (mask.step / area))
        .filter(|&centre| !is_explained(centre))
        .filter_map(|centre| {
            trace::trace(photo, index, Sighting { centre, radius: RADIUS * side, score: 1.0 })
        })
        .filter(|found| vet::has_merit(found) && vet::has_lock(found) && is_one(found.area))
        .map(|found| found.piece)
        .filter(|piece| piece.squareness > LEAST_SQUARENESS && !is_explained(piece.centre()))
        .collect()
}
