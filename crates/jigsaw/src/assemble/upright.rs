//! A guess at which way up the picture goes. The cut cannot tell.

use super::result::Assembly;
use crate::piece::Piece;

/// 2 quarter turns if the largest group seems to be upside down, else 0.
///
/// Most pictures are lighter and bluer towards the top, where the sky is. What is built already
/// stays as the person photographed it.
pub fn turns_to_stand_up(assembly: &Assembly, pieces: &[Piece]) -> u8 {
    if pieces.iter().any(Piece::is_built) {
        return 0;
    }
    let largest = assembly.placements.iter().zip(pieces).filter_map(|(placement, piece)| {
        placement
            .as_ref()
            .filter(|placement| placement.group == 0)
            .map(|at| (at.row as f32, blueness(piece)))
    });
    let samples: Vec<(f32, f32)> = largest.collect();
    let middle = samples.iter().map(|&(row, _)| row).sum::<f32>() / samples.len().max(1) as f32;
    let grows_downwards =
        samples.iter().map(|&(row, blue)| (row - middle) * blue).sum::<f32>() > 0.0;
    if grows_downwards { 2 } else { 0 }
}

/// The mean of the blue channel, which is high for both blue and white.
fn blueness(piece: &Piece) -> f32 {
    piece.colours.iter().map(|&[_, _, blue]| f32::from(blue)).sum::<f32>()
        / piece.colours.len() as f32
}
