//! Lets the puzzle calibrate its photos: seams that are trusted show each photo's perspective,
//! outline bias and light.

mod light;
mod optics;
mod ridge;

use rayon::prelude::*;
use unpuzzle_vision::Point;
use unpuzzle_vision::stats::median;

pub use optics::Optics;

use crate::piece::Piece;
use crate::polyline;
use crate::seam::{Seam, Side};

/// Where a piece lies in its photo.
#[derive(Clone, Copy)]
struct Site {
    /// Counts only the photos that have pieces.
    photo: usize,
    /// The middle of the photo's pieces, and their spread around it, in pixels.
    middle: Point,
    spread: f32,
    /// The piece's centre, from the middle, in spreads.
    at: Point,
}

/// The pieces' sides with the photos' faults taken out.
pub struct Calibrated {
    pub optics: Optics,
    /// Side `s` of piece `p` is at `4 * p + s`.
    pub sides: Vec<Side>,
}

impl Calibrated {
    /// From the pieces alone: they are about equally large and about rectangular.
    pub fn new(pieces: &[Piece]) -> Self {
        let optics = Optics::from_pieces(pieces, sites(pieces));
        let sides_of = |(index, piece)| Side::all_of(piece, &optics.flatten(index, piece));
        Self { sides: pieces.par_iter().enumerate().flat_map_iter(sides_of).collect(), optics }
    }

    /// Makes `seams` close, and their colours agree, as well as the photos' few parameters allow.
    pub fn refine(&mut self, pieces: &[Piece], seams: &[Seam]) {
        for _ in 0..2 {
            self.optics.refine(pieces, &self.sides, seams);
            self.sides.par_chunks_mut(4).zip(pieces).enumerate().for_each(
                |(index, (sides, piece))| {
                    Side::reshape(sides, &self.optics.flatten(index, piece));
                },
            );
        }
        light::even_out(pieces, &self.optics.sites, &mut self.sides, seams);
    }
}

fn sites(pieces: &[Piece]) -> Vec<Site> {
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
        (middle, variance.sqrt().max(3.0 * median(shown.iter().map(|piece| piece.size()))))
    };
    let frames: Vec<_> = photos.iter().map(frame).collect();
    let site = |piece: &Piece| {
        let photo = photos.partition_point(|&photo| photo < piece.photo());
        let (middle, spread) = frames[photo];
        Site { photo, middle, spread, at: (piece.centre() - middle) / spread }
    };
    pieces.iter().map(site).collect()
}

fn photo_count(sites: &[Site]) -> usize {
    sites.iter().map(|site| site.photo + 1).max().unwrap_or(0)
}

/// The factor on a least-squares row that makes its loss heavy-tailed.
fn robust(residual: f32, usual: f32) -> f32 {
    1.0 / (1.0 + (residual / (2.0 * usual)).powi(2)).sqrt()
}
