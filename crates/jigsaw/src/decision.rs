//! What a person has said about the puzzle, which the solver must respect.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::lid::Evidence;
use crate::piece::{Piece, beside};
use crate::seats::{Seat, seats};

/// One decision. The methods of [`Jigsaw`](crate::project::Jigsaw) make them, after checking them
/// against the earlier ones. Pieces are indices, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Decision {
    /// A side of one piece meets a side of another. A place is stored this way because rows and
    /// columns are renumbered as groups grow.
    Join {
        /// The piece that the person placed.
        piece: usize,
        /// Its side, 0 to 3.
        side: u8,
        /// The most trusted neighbour of the place.
        neighbour: usize,
        /// The neighbour's side, 0 to 3.
        neighbour_side: u8,
    },
    /// Two pieces are not neighbours.
    Reject {
        /// The two pieces.
        pieces: [usize; 2],
    },
    /// Something that was found is not a piece of this puzzle.
    SetAside {
        /// It keeps its number, and is never placed.
        piece: usize,
    },
}

/// Why a decision is refused. Messages count pieces from 1, as people do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Contradiction {
    /// The index is past the last piece.
    #[error("there is no piece {}", .0.saturating_add(1))]
    NoSuchPiece(usize),
    /// The piece was set aside.
    #[error("piece {} was set aside; undo that first", .0 + 1)]
    SetAside(usize),
    /// The place touches no piece, or only across the border.
    #[error("that place is not next to any placed piece inside the border")]
    Nowhere,
    /// An earlier decision holds this piece where it is.
    #[error("an earlier decision holds piece {} where it is; undo that first", .0 + 1)]
    Held(usize),
    /// The two pieces were said not to fit.
    #[error("pieces {} and {} were rejected as neighbours; undo that first", .0 + 1, .1 + 1)]
    Rejected(usize, usize),
    /// Earlier decisions make the two pieces neighbours.
    #[error("pieces {} and {} were placed next to each other; undo that first", .0 + 1, .1 + 1)]
    Joined(usize, usize),
    /// Both pieces are the same.
    #[error("a piece cannot be its own neighbour")]
    SamePiece,
    /// The piece was photographed joined to others, and stays with them.
    #[error("piece {} is joined to others in its photo; remove it if that is wrong", .0 + 1)]
    Built(usize),
}

/// The decisions, in the form that the solver asks about them.
#[derive(Default)]
pub(crate) struct Constraints {
    /// Pairs of sides: the placed piece's, and its neighbour's.
    pub joins: Vec<(usize, usize)>,
    /// What the picture of the box says about each seam.
    pub lid: Evidence,
    pub rejected: Vec<[usize; 2]>,
    pub set_aside: Vec<bool>,
    /// The pieces that a join names.
    pub held: Vec<bool>,
    /// The pieces that lie built on the table. The search never takes one out or parts two; only a
    /// decision does.
    pub built: Vec<bool>,
    /// Pairs of sides that were already joined in a photo, just enough to hold each built area
    /// together. The second is of the area's first piece, or of one that an earlier pair names.
    pub joined: Vec<(usize, usize)>,
    /// For each piece that those name, the first piece of its built area.
    pub areas: Vec<Option<usize>>,
    /// Pieces as two photos show them. They make one area of those that they lie in.
    pub repeats: Vec<[usize; 2]>,
}

impl Constraints {
    /// Decisions that name pieces which are not there are left out.
    pub fn new(pieces: &[Piece], decisions: &[Decision]) -> Self {
        let count = pieces.len();
        let none = || vec![false; count];
        let mut constraints =
            Self { set_aside: none(), held: none(), built: none(), ..Self::default() };
        for decision in decisions {
            match *decision {
                Decision::SetAside { piece } if piece < count => {
                    constraints.set_aside[piece] = true
                }
                Decision::Reject { pieces } if pieces.iter().all(|&piece| piece < count) => {
                    constraints.rejected.push(pieces)
                }
                _ => {}
            }
        }
        for decision in decisions {
            if let Decision::Join { piece, side, neighbour, neighbour_side } = *decision
                && piece != neighbour
                && [piece, neighbour]
                    .iter()
                    .all(|&index| constraints.set_aside.get(index) == Some(&false))
            {
                constraints.joins.push((
                    4 * piece + usize::from(side % 4),
                    4 * neighbour + usize::from(neighbour_side % 4),
                ));
                (constraints.held[piece], constraints.held[neighbour]) = (true, true);
            }
        }
        constraints.join_built_areas(pieces);
        constraints
    }

    pub fn with_repeats(mut self, pieces: &[Piece], repeats: &[[usize; 2]]) -> Self {
        self.repeats = repeats.to_vec();
        self.join_built_areas(pieces);
        self
    }

    /// The same for the `pieces` in another order. `numbers` has the number that each had.
    pub fn renumbered(&self, pieces: &[Piece], numbers: &[usize]) -> Self {
        let mut now = vec![0; numbers.len()];
        numbers.iter().enumerate().for_each(|(index, &number)| now[number] = index);
        let side = |side: usize| 4 * now[side / 4] + side % 4;
        let moved = |flags: &[bool]| numbers.iter().map(|&number| flags[number]).collect();
        let mut constraints = Self {
            joins: self.joins.iter().map(|&(a, b)| (side(a), side(b))).collect(),
            rejected: self.rejected.iter().map(|pair| pair.map(|piece| now[piece])).collect(),
            set_aside: moved(&self.set_aside),
            held: moved(&self.held),
            built: moved(&self.built),
            lid: self.lid.renumbered(numbers),
            joined: Vec::new(),
            areas: Vec::new(),
            repeats: self.repeats.iter().map(|pair| pair.map(|piece| now[piece])).collect(),
        };
        constraints.join_built_areas(pieces);
        constraints
    }

    /// An area falls in two if the piece that links its parts is set aside.
    fn join_built_areas(&mut self, pieces: &[Piece]) {
        let seats = seats(pieces, &self.repeats);
        let seated = self.wanted().filter_map(|piece| Some((seats[piece]?, piece)));
        let places: BTreeMap<_, _> =
            seated.map(|(seat, piece)| ((seat.area, seat.cell), (piece, seat.top))).collect();
        (self.areas, self.joined) = (vec![None; pieces.len()], Vec::new());
        for &(first, _) in places.values() {
            let mut waiting = if self.areas[first].is_none() { vec![first] } else { Vec::new() };
            while let Some(piece) = waiting.pop() {
                let Some(Seat { area, cell, top }) = seats[piece] else { continue };
                for way in 0..4 {
                    let Some(&(next, its_top)) = places.get(&(area, beside(cell, way))) else {
                        continue;
                    };
                    if self.areas[next].is_none() {
                        (self.areas[piece], self.areas[next]) = (Some(first), Some(first));
                        let (side, mate) = ((its_top + way + 2) % 4, (top + way) % 4);
                        self.joined.push((4 * next + side, 4 * piece + mate));
                        waiting.push(next);
                    }
                }
            }
        }
    }

    /// Whether two pieces were photographed in one built area.
    pub fn are_joined(&self, a: usize, b: usize) -> bool {
        self.areas[a].is_some() && self.areas[a] == self.areas[b]
    }

    /// The first piece of the largest built area among `pieces`: what the rest is built onto.
    pub fn largest_area(&self, pieces: impl Iterator<Item = usize>) -> Option<usize> {
        let mut sizes: BTreeMap<usize, usize> = BTreeMap::new();
        pieces
            .filter_map(|piece| self.areas[piece])
            .for_each(|area| *sizes.entry(area).or_default() += 1);
        sizes
            .into_iter()
            .max_by_key(|&(area, size)| (size, std::cmp::Reverse(area)))
            .map(|(area, _)| area)
    }

    /// A piece with the rest of its built area.
    pub fn part_of(&self, piece: usize) -> Vec<usize> {
        match self.areas[piece] {
            Some(_) => {
                (0..self.areas.len()).filter(|&other| self.are_joined(piece, other)).collect()
            }
            None => vec![piece],
        }
    }

    pub fn with_built(mut self, built: impl IntoIterator<Item = usize>) -> Self {
        built.into_iter().for_each(|piece| self.built[piece] = !self.set_aside[piece]);
        self
    }

    /// Whether the search must leave a piece where it is.
    pub fn pins(&self, piece: usize) -> bool {
        self.held[piece] || self.built[piece] || self.areas[piece].is_some()
    }

    /// The pieces that are not set aside.
    pub fn wanted(&self) -> impl Iterator<Item = usize> {
        (0..self.set_aside.len()).filter(|&piece| !self.set_aside[piece])
    }

    pub fn rejects(&self, a: usize, b: usize) -> bool {
        self.rejected.iter().any(|&pair| pair == [a, b] || pair == [b, a])
    }

    pub fn forbids(&self, a: usize, b: usize) -> bool {
        self.set_aside[a] || self.set_aside[b] || self.rejects(a, b)
    }

    /// Whether the person put this piece in its place, as opposed to putting another next to it.
    pub fn was_placed(&self, piece: usize) -> bool {
        self.joins.iter().any(|&(side, _)| side / 4 == piece)
    }
}
