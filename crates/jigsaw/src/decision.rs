//! What a person has said about the puzzle, which the solver must respect.

use serde::{Deserialize, Serialize};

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
}

/// The decisions, in the form that the solver asks about them.
#[derive(Default)]
pub(crate) struct Constraints {
    /// Pairs of sides: the placed piece's, and its neighbour's.
    pub joins: Vec<(usize, usize)>,
    pub rejected: Vec<[usize; 2]>,
    pub set_aside: Vec<bool>,
    /// The pieces that a join names.
    pub held: Vec<bool>,
    /// The pieces that lie built on the table. The search never takes one out or parts two; only a
    /// decision does.
    pub built: Vec<bool>,
}

impl Constraints {
    /// Decisions that name pieces beyond `count` are left out.
    pub fn new(count: usize, decisions: &[Decision]) -> Self {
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
        constraints
    }

    pub fn with_built(mut self, built: impl IntoIterator<Item = usize>) -> Self {
        built.into_iter().for_each(|piece| self.built[piece] = !self.set_aside[piece]);
        self
    }

    /// Whether the search must leave a piece where it is.
    pub fn pins(&self, piece: usize) -> bool {
        self.held[piece] || self.built[piece]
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
