//! An order of the pieces that does not depend on the order of their photos. Ties and rounding go
//! by the pieces' numbers, and in a puzzle with close calls they would otherwise change the result.

use std::collections::BTreeMap;

use super::result::Assembly;
use crate::piece::Piece;

/// The pieces with their photos sorted by what they show, and the number that each piece had.
pub fn by_content(pieces: &[Piece]) -> (Vec<Piece>, Vec<usize>) {
    let mut photos: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (index, piece) in pieces.iter().enumerate() {
        photos.entry(piece.photo()).or_default().push(index);
    }
    let content = |shown: &[usize]| -> Vec<u32> {
        let corners = shown.iter().flat_map(|&index| pieces[index].corners());
        corners.flat_map(|corner| [corner.x, corner.y]).map(f32::to_bits).collect()
    };
    let sorted: BTreeMap<_, _> =
        photos.into_iter().map(|(photo, shown)| ((content(&shown), photo), shown)).collect();
    let renumbered = sorted.into_values().enumerate().flat_map(|(photo, shown)| {
        shown.into_iter().map(move |index| (pieces[index].clone().in_photo(photo), index))
    });
    renumbered.unzip()
}

/// An assembly of the sorted pieces, under the `numbers` that they had.
pub fn restored(mut assembly: Assembly, numbers: &[usize]) -> Assembly {
    let sorted = std::mem::replace(&mut assembly.placements, vec![None; numbers.len()]);
    for (placement, &number) in sorted.into_iter().zip(numbers) {
        assembly.placements[number] = placement;
    }
    assembly.clutter.iter_mut().for_each(|piece| *piece = numbers[*piece]);
    assembly.clutter.sort_unstable();
    assembly
}
