//! The answer to "which pieces are these?". Its JSON is that of `unpuzzle jigsaw find --json`.

use serde::Serialize;
use unpuzzle_vision::Point;

use super::board::Board;
use super::on_box::OnBox;
use super::result::rounded;
use super::words;
use crate::state::{GroupName, Jigsaw, Retake, Spot};

/// The loose pieces in some new photos.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Found {
    /// Photo by photo, in reading order.
    pub pieces: Vec<FoundPiece>,
    /// The result in a sentence.
    pub summary: String,
    /// A photo showed the table, so the guide now points into it.
    pub kept: bool,
}

/// One piece in a new photo. Points are pixels of that photo.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct FoundPiece {
    /// Its number in the project, if it is one of the project's.
    pub id: Option<usize>,
    /// The new photo's name as it was given.
    pub image: String,
    /// Clockwise, to a tenth of a pixel.
    pub outline: Vec<Point>,
    /// The probability that it is that piece; 0 if it is none.
    pub confidence: f32,
    /// Where it goes, if that is known.
    pub goes: Option<Spot>,
    /// Its centre in the picture of the box, if it was found there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_box: Option<Point>,
    /// Which piece it is and where it goes, in words.
    pub text: String,
}

pub fn found(jigsaw: &Jigsaw, retakes: &[Retake]) -> Found {
    let board = Board::of(jigsaw);
    let (on_box, mut pieces) = (OnBox::of(&board), Vec::new());
    for retake in retakes {
        for (piece, named) in &retake.pieces {
            let known = named.map(|named| named.known);
            let placement = known.and_then(|known| board.placement(known));
            let goes = placement.map(|placement| board.spot(placement.place()));
            let on_box = known.and_then(|known| on_box.centre(known));
            pieces.push(FoundPiece {
                id: known.map(|known| known + 1),
                image: retake.photo.name.clone(),
                outline: piece.outline().iter().copied().map(rounded).collect(),
                confidence: named.map_or(0.0, |named| named.probability),
                goes,
                on_box,
                text: match known {
                    Some(known) => where_it_goes(&board, known, goes, on_box),
                    None => "Not one of these pieces.".to_owned(),
                },
            });
        }
    }
    let named = pieces.iter().filter(|piece| piece.id.is_some()).count();
    let summary = match &pieces[..] {
        [] => "No loose piece was found. Lay it on a plain surface, and try again.".to_owned(),
        [only] => only.text.clone(),
        _ => format!("Recognised {named} of {}.", words::count(pieces.len(), "piece")),
    };
    Found { pieces, summary, kept: retakes.iter().any(Retake::is_of_table) }
}

fn where_it_goes(board: &Board, piece: usize, goes: Option<Spot>, on_box: Option<Point>) -> String {
    let number = piece + 1;
    let Some(Spot { group, cell }) = goes else {
        let on_box = on_box.map_or("", |_| ", but it was found on the box");
        return format!("Piece {number} joins no other piece yet{on_box}.");
    };
    let (row, col) = (cell.row + 1, cell.col + 1);
    let is_one_of_several = board.groups().len() > 1;
    let group =
        if is_one_of_several { format!(" of group {}", GroupName(group)) } else { String::new() };
    let goes = if board.is_doubtful(piece) { "probably goes" } else { "goes" };
    format!("Piece {number} {goes} in row {row}, column {col}{group}.")
}
