//! The few facts that a list of projects shows of each.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::summary::summary;
use crate::state::Jigsaw;

/// A jigsaw at a glance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Overview {
    /// Grows with every saved change.
    pub revision: u64,
    /// How many photos it has, without removed ones.
    pub photos: usize,
    /// How many pieces count.
    pub pieces: usize,
    /// Whether the pieces have been assembled at all.
    pub solved: bool,
    /// Every piece is part of a finished rectangle.
    pub complete: bool,
    /// How many pieces have a place.
    pub placed: usize,
    /// How many pieces are ticked off as built.
    pub built: usize,
    /// The first sentence of the summary.
    pub headline: String,
}

pub fn overview(jigsaw: &Jigsaw) -> Overview {
    let board = Board::of(jigsaw);
    Overview {
        revision: jigsaw.revision(),
        photos: jigsaw.present_photos().len(),
        pieces: jigsaw.present_pieces().len(),
        solved: jigsaw.assembly().is_some(),
        complete: board.is_complete(),
        placed: board.placed_count(),
        built: jigsaw.built().len(),
        headline: summary(jigsaw).swap_remove(0),
    }
}
