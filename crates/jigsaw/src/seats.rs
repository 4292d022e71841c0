//! Lays the built areas of all photos on shared lattices, where the photos show the same pieces.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::piece::{Cell, Piece};

/// A photo, and the number of a built area in it.
pub type Area = (usize, usize);

/// Where a piece sits in what is built.
#[derive(Clone, Copy)]
pub struct Seat {
    /// The area whose lattice this is.
    pub area: Area,
    pub cell: Cell,
    /// The piece's side that faces the row before its own.
    pub top: usize,
}

/// The seat of each built piece. Each of the `repeats` is one piece as two photos show it.
pub fn seats(pieces: &[Piece], repeats: &[[usize; 2]]) -> Vec<Option<Seat>> {
    let own = |piece: &Piece| {
        let built = piece.built?;
        Some(Seat { area: (piece.photo(), built.area), cell: built.cell, top: 0 })
    };
    let mut seats: Vec<Option<Seat>> = pieces.iter().map(own).collect();
    let mut links: BTreeMap<[Area; 2], Vec<[usize; 2]>> = BTreeMap::new();
    for &[a, b] in repeats {
        let pair = [a.min(b), a.max(b)];
        if let [Some(first), Some(second)] = pair.map(|piece| seats[piece]) {
            links.entry([first.area, second.area]).or_default().push(pair);
        }
    }
    let mut links: Vec<Vec<[usize; 2]>> = links.into_values().collect();
    links.sort_by_key(|pairs| Reverse(pairs.len()));
    for pairs in links {
        let both = |&[a, b]: &[usize; 2]| Some([seats[a]?, seats[b]?]);
        let pairs: Vec<[Seat; 2]> = pairs.iter().filter_map(both).collect();
        let (Some(&[stays, moves]), Some((turns, shift))) = (pairs.first(), motion(&pairs)) else {
            continue;
        };
        let is_moved = |seat: &&mut Seat| seat.area == moves.area && seat.area != stays.area;
        for seat in seats.iter_mut().flatten().filter(is_moved) {
            let (row, col) = turned(seat.cell, turns);
            let (cell, top) = ((row + shift.0, col + shift.1), (seat.top + 4 - turns) % 4);
            *seat = Seat { area: stays.area, cell, top };
        }
    }
    seats
}

/// The quarter turns and then the shift that take most of the second seats to the first. One pair
/// alone would not tell the turn.
fn motion(pairs: &[[Seat; 2]]) -> Option<(usize, Cell)> {
    let mut votes: BTreeMap<(usize, Cell), usize> = BTreeMap::new();
    for [to, from] in pairs {
        for turns in 0..4 {
            let (row, col) = turned(from.cell, turns);
            *votes.entry((turns, (to.cell.0 - row, to.cell.1 - col))).or_default() += 1;
        }
    }
    let (motion, count) = votes.into_iter().max_by_key(|&(_, count)| count)?;
    (count > 1).then_some(motion)
}

/// Clockwise.
pub fn turned(cell: Cell, turns: usize) -> Cell {
    (0..turns).fold(cell, |(row, col), _| (col, -row))
}
