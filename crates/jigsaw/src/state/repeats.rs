//! Pieces that are in more than one photo, of which only one sighting counts.

use std::collections::BTreeSet;

use rayon::prelude::*;
use unpuzzle_vision::Point;

use super::jigsaw::Jigsaw;
use crate::again::doubles;
use crate::cut::{NewPhoto, Shot};

/// Looks for the pieces of a photo in all earlier ones. Each pair has the better sighting first.
pub fn repeats_in(jigsaw: &Jigsaw, photo: usize) -> Vec<[usize; 2]> {
    let (new, first) = (NewPhoto::new(shot(jigsaw, photo)), jigsaw.pieces_in(photo).start);
    let shared_with = |earlier: usize| {
        let first_there = jigsaw.pieces_in(earlier).start;
        new.shared_with(shot(jigsaw, earlier))
            .into_iter()
            .map(move |[there, here]| [first_there + there, first + here])
    };
    let earlier = (0..photo).into_par_iter().filter(|&earlier| !jigsaw.photos()[earlier].removed);
    let mut pairs: Vec<[usize; 2]> = earlier.flat_map_iter(shared_with).collect();
    // The cells of any two built areas are alike, and lie the same way.
    pairs.retain(|pair| pair.iter().all(|&piece| !jigsaw.pieces()[piece].is_built()));
    pairs.extend(moved_since(jigsaw, photo, &pairs));
    pairs
        .iter_mut()
        .for_each(|pair| pair.sort_by_key(|&piece| (!is_seen_whole(jigsaw, piece), piece)));
    pairs
}

/// The loose pieces of a photo that lay elsewhere in an earlier one, other than those of `pairs`.
fn moved_since(jigsaw: &Jigsaw, photo: usize, pairs: &[[usize; 2]]) -> Vec<[usize; 2]> {
    let paired: BTreeSet<usize> = pairs.as_flattened().iter().copied().collect();
    let mut free = jigsaw.present_pieces();
    free.retain(|piece| !paired.contains(piece) && !jigsaw.pieces()[*piece].is_built());
    let (known, new) =
        free.split_at(free.partition_point(|&it| jigsaw.pieces()[it].photo() < photo));
    if known.is_empty() {
        return Vec::new();
    }
    let pieces: Vec<_> = new.iter().map(|&piece| jigsaw.pieces()[piece].clone()).collect();
    let found = doubles(jigsaw.pieces(), known, &pieces);
    found.into_iter().map(|[known, index]| [known, new[index]]).collect()
}

fn shot(jigsaw: &Jigsaw, photo: usize) -> Shot<'_> {
    let size =
        Point::new(jigsaw.photos()[photo].width as f32, jigsaw.photos()[photo].height as f32);
    Shot { pieces: &jigsaw.pieces()[jigsaw.pieces_in(photo)], size }
}

fn is_seen_whole(jigsaw: &Jigsaw, piece: usize) -> bool {
    let piece = &jigsaw.pieces()[piece];
    shot(jigsaw, piece.photo()).shows_all_of(piece)
}
