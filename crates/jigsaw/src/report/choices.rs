//! Alternatives for the person to choose from.

use serde::Serialize;
use unpuzzle_vision::Homography;

use super::board::Board;
use super::numbers;
use crate::assemble::Candidate;
use crate::state::{Jigsaw, ProjectError, Spot};

/// A piece tried in a spot. In JSON, pieces and photos count from 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Choice {
    /// The piece's index.
    #[serde(serialize_with = "numbers::one")]
    pub piece: usize,
    /// The index of its photo.
    #[serde(serialize_with = "numbers::one")]
    pub photo: usize,
    /// Where it is tried, as the pictures name it.
    #[serde(flatten)]
    pub spot: Spot,
    /// The row as in a placement: counted from 0.
    pub row: i32,
    /// The column as in a placement: counted from 0, and never mirrored.
    pub col: i32,
    /// Which of the piece's sides faces up.
    pub turn: u8,
    /// What the ranking goes by. Above 0 is better than a near miss.
    pub score: f32,
    /// The mean score of its seams by shape alone.
    pub shape: f32,
    /// The mean score of its seams by colour alone.
    pub colour: f32,
    /// Whether the piece is in this spot now.
    pub current: bool,
    /// From the piece's photo to the group's plane.
    pub transform: Homography,
}

/// The best `top` pieces for a spot, best first. The piece that is there now is always among
/// them.
pub fn candidates_at(jigsaw: &Jigsaw, spot: Spot, top: usize) -> Result<Vec<Choice>, ProjectError> {
    let place = jigsaw.place_of(spot)?;
    Ok(choices(jigsaw, jigsaw.ranker()?.for_place(place, top)?))
}

/// The best `top` spots for a piece, best first. The spot that it has now is always among them.
pub fn candidates_for(
    jigsaw: &Jigsaw,
    piece: usize,
    top: usize,
) -> Result<Vec<Choice>, ProjectError> {
    jigsaw.check_piece(piece)?;
    Ok(choices(jigsaw, jigsaw.ranker()?.for_piece(piece, top)?))
}

fn choices(jigsaw: &Jigsaw, candidates: Vec<Candidate>) -> Vec<Choice> {
    let board = Board::of(jigsaw);
    let choice = |Candidate { piece, place, turn, score, shape, colour, transform }| {
        let (spot, photo) = (board.spot(place), jigsaw.pieces()[piece].photo());
        let current = board.piece_at(spot) == Some(piece);
        Choice {
            piece,
            photo,
            spot,
            row: place.row,
            col: place.col,
            turn,
            score,
            shape,
            colour,
            current,
            transform,
        }
    };
    candidates.into_iter().map(choice).collect()
}
