//! Where each piece lies in its photo, which is what perspective and light depend on.

use unpuzzle_vision::Point;
use unpuzzle_vision::stats::median;

use crate::piece::{Piece, polyline};

/// In piece sides. A few pieces close together say nothing of the photo beyond them.
const LEAST_SPREAD: f32 = 3.0;

/// Where a piece lies in its photo.
#[derive(Clone, Copy)]
pub struct Site {
    /// Counts only the photos that have pieces.
    pub photo: usize,
    /// The middle of the photo's pieces, and their spread around it, in pixels.
    pub middle: Point,
    pub spread: f32,
    /// The piece's centre, from the middle, in spreads.
    pub at: Point,
}

pub fn sites(pieces: &[Piece]) -> Vec<Site> {
    let mut photos: Vec<usize> = pieces.iter().map(Piece::photo).collect();
    photos.sort_unstable();
    photos.dedup();
    let frame = |&photo: &usize| {
        let shown: Vec<&Piece> = pieces.iter().filter(|piece| piece.photo() == photo).collect();
        let centres: Vec<Point> = shown.iter().map(|piece| piece.centre()).collect();
        let middle = polyline::mean(&centres);
        let variance =
            centres.iter().map(|&centre| (centre - middle).dot(centre - middle)).sum::<f32>()
                / centres.len() as f32;
        (middle, variance.sqrt().max(LEAST_SPREAD * median(shown.iter().map(|piece| piece.size()))))
    };
    let frames: Vec<_> = photos.iter().map(frame).collect();
    let site = |piece: &Piece| {
        let photo = photos.partition_point(|&photo| photo < piece.photo());
        let (middle, spread) = frames[photo];
        Site { photo, middle, spread, at: (piece.centre() - middle) / spread }
    };
    pieces.iter().map(site).collect()
}

pub fn photo_count(sites: &[Site]) -> usize {
    sites.iter().map(|site| site.photo + 1).max().unwrap_or(0)
}
