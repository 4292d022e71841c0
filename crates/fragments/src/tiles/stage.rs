//! The stage picture of the largest board: each tile in its brightness, and red where in doubt.

use unpuzzle_vision::{Rgb, RgbImage};

use super::board::{Board, bounds};
use super::rims::Rims;
use crate::model::Layout;

/// In pixels.
const CELL: u32 = 12;
const HOLE: Rgb<u8> = Rgb([0, 90, 200]);

pub fn drawn(boards: &[Board], rims: &Rims, layout: &Layout) -> RgbImage {
    let Some(board) = boards.iter().max_by_key(|board| board.pieces().len()) else {
        return RgbImage::from_pixel(CELL, CELL, HOLE);
    };
    let (pieces, [columns, rows]) = (board.pieces(), board.size().map(|side| side as u32));
    let first = bounds(pieces.iter().map(|&(cell, _)| cell))[0];
    let mut picture = RgbImage::from_pixel(columns * CELL, rows * CELL, HOLE);
    for (cell, piece) in pieces {
        let sure = layout.placements[piece.tile()].as_ref().map_or(0.0, |it| it.confidence);
        let grey = sure * rims.bands[piece.side(0)].light();
        let colour = Rgb([grey + 255.0 * (1.0 - sure), grey, grey].map(|level| level as u8));
        let [left, top] = [0, 1].map(|axis| (cell[axis] - first[axis]) as u32 * CELL);
        (0..CELL * CELL).for_each(|at| picture[(left + at % CELL, top + at / CELL)] = colour);
    }
    picture
}
