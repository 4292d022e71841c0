//! Pieces that are in more than one photo, of which only one sighting counts.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use unpuzzle_vision::Point;

use super::jigsaw::Jigsaw;
use super::same_area::cells_seen_before;
use crate::again::doubles;
use crate::cut::{NewPhoto, Shot};
use crate::piece::Piece;
use crate::seats::seats;

/// With so many loose pieces in common, two photos show one table, and so the same clumps on it.
const SAME_TABLE: usize = 3;

/// Looks for the pieces of a photo in all earlier ones. Each pair has the better sighting first.
pub fn repeats_in(jigsaw: &Jigsaw, photo: usize) -> Vec<[usize; 2]> {
    let (new, first) = (NewPhoto::new(shot(jigsaw, photo)), jigsaw.pieces_in(photo).start);
    let is_loose = |pair: &[usize; 2]| pair.iter().all(|&it| !jigsaw.pieces()[it].is_built());
    let shared_with = |earlier: usize| {
        let first_there = jigsaw.pieces_in(earlier).start;
        let mut pairs = new.shared_with(shot(jigsaw, earlier));
        pairs.iter_mut().for_each(|pair| *pair = [first_there + pair[0], first + pair[1]]);
        // The cells of any two built areas are alike, and lie the same way.
        if pairs.iter().filter(|pair| is_loose(pair)).count() < SAME_TABLE {
            pairs.retain(is_loose);
        }
        pairs
    };
    let earlier = (0..photo).into_par_iter().filter(|&earlier| !jigsaw.photos()[earlier].removed);
    let (mut pairs, mut links): (Vec<_>, Vec<_>) =
        earlier.flat_map_iter(shared_with).partition(is_loose);
    pairs.extend(moved_since(jigsaw, photo, &pairs));
    links.extend(cells_seen_before(jigsaw, photo));
    pairs.extend(sharing_seats(jigsaw, links));
    pairs.iter_mut().for_each(|pair| pair.sort_by_key(|&piece| rank(jigsaw, piece)));
    pairs
}

/// The built pieces that turn out to be one, once the `links` have made one area of several.
fn sharing_seats(jigsaw: &Jigsaw, mut links: Vec<[usize; 2]>) -> Vec<[usize; 2]> {
    if links.is_empty() {
        return links;
    }
    let known: BTreeSet<[usize; 2]> = jigsaw.state.repeats.iter().copied().collect();
    links.extend(&known);
    let (mut seated, mut pairs) = (BTreeMap::<_, Vec<usize>>::new(), Vec::new());
    for (piece, seat) in seats(jigsaw.pieces(), &links).into_iter().enumerate() {
        let Some(seat) = seat else { continue };
        let others = seated.entry((seat.area, seat.cell)).or_default();
        pairs.extend(others.iter().map(|&other| [other, piece]));
        others.push(piece);
    }
    pairs.retain(|&[a, b]| !known.contains(&[a, b]) && !known.contains(&[b, a]));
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

/// Lowest for the best sighting of a piece. Of equal ones the earlier keeps its number.
fn rank(jigsaw: &Jigsaw, index: usize) -> (bool, usize) {
    let piece = &jigsaw.pieces()[index];
    let shot = shot(jigsaw, piece.photo());
    // Where a photo cuts a built area off, its sides are hidden though they may be open.
    let is_whole = shot.shows_all_of(piece) && (!piece.is_built() || is_clear_of_edge(piece, shot));
    (!is_whole, index)
}

/// Whether the photo has room for tabs all round a cell.
fn is_clear_of_edge(piece: &Piece, shot: Shot) -> bool {
    let (from, to) = (piece.centre(), shot.size - piece.centre());
    from.x.min(from.y).min(to.x).min(to.y) > piece.size()
}
