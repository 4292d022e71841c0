//! Chains the two corrections: first the outlines' geometry, then their colours.

use rayon::prelude::*;

use super::light;
use super::optics::Optics;
use super::site::sites;
use crate::piece::Piece;
use crate::seam::{Seam, Side};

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
