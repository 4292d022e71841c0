//! Pieces on grids. Every piece is in a group, if only one of its own, and each group has its own
//! grid.

use rustc_hash::FxHashMap;

pub(crate) use crate::piece::{Cell, beside};
use crate::seam::Seam;

/// Up, right, down and left: the order of a piece's sides when side 0 is up.
pub const DIRECTIONS: [usize; 4] = [0, 1, 2, 3];

pub fn turned_cell(cell: Cell, quarter_turns: usize) -> Cell {
    (0..quarter_turns % 4).fold(cell, |(row, col), _| (col, -row))
}

/// How far a cell lies in a direction.
pub fn reach((row, col): Cell, direction: usize) -> i32 {
    [-row, col, row, -col][direction % 4]
}

/// The side of `piece` that faces `direction` when its side `turn` is up.
pub fn side_facing(piece: usize, turn: usize, direction: usize) -> usize {
    4 * piece + (turn + direction) % 4
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spot {
    pub group: usize,
    pub cell: Cell,
    /// The side that faces up.
    pub turn: usize,
}

/// Turns the group `from` clockwise, shifts it, and lays it on the grid of the group `into`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    pub from: usize,
    pub into: usize,
    pub quarter_turns: usize,
    pub shift: Cell,
}

impl Move {
    /// The move that takes the piece on `from` to `to`.
    pub fn between(from: Spot, to: Spot) -> Self {
        let quarter_turns = (from.turn + 4 - to.turn) % 4;
        let (row, col) = turned_cell(from.cell, quarter_turns);
        Self {
            from: from.group,
            into: to.group,
            quarter_turns,
            shift: (to.cell.0 - row, to.cell.1 - col),
        }
    }

    pub fn applied_to(&self, spot: Spot) -> Spot {
        let (row, col) = turned_cell(spot.cell, self.quarter_turns);
        Spot {
            group: self.into,
            cell: (row + self.shift.0, col + self.shift.1),
            turn: (spot.turn + 4 - self.quarter_turns) % 4,
        }
    }
}

#[derive(Clone)]
pub struct Board {
    spots: Vec<Spot>,
    /// As many as there are pieces; those not in use are empty.
    groups: Vec<FxHashMap<Cell, usize>>,
    unused: Vec<usize>,
}

impl Board {
    /// Every piece on its own.
    pub fn loose(pieces: usize) -> Self {
        Self {
            spots: (0..pieces).map(|group| Spot { group, cell: (0, 0), turn: 0 }).collect(),
            groups: (0..pieces).map(|piece| [((0, 0), piece)].into_iter().collect()).collect(),
            unused: Vec::new(),
        }
    }

    pub fn pieces(&self) -> std::ops::Range<usize> {
        0..self.spots.len()
    }

    pub fn spot(&self, piece: usize) -> Spot {
        self.spots[piece]
    }

    pub fn at(&self, group: usize, cell: Cell) -> Option<usize> {
        self.groups[group].get(&cell).copied()
    }

    pub fn members(&self, group: usize) -> impl Iterator<Item = usize> {
        self.groups[group].values().copied()
    }

    pub fn size(&self, group: usize) -> usize {
        self.groups[group].len()
    }

    /// The groups of two pieces or more, largest first.
    pub fn groups(&self) -> Vec<usize> {
        let mut groups: Vec<usize> = self.pieces().filter(|&group| self.size(group) > 1).collect();
        groups.sort_by_cached_key(|&group| {
            (std::cmp::Reverse(self.size(group)), self.members(group).min())
        });
        groups
    }

    pub fn direction_of(&self, side: usize) -> usize {
        (side + 4 - self.spots[side / 4].turn) % 4
    }

    /// The side that looks into `cell` from its neighbour in `direction`.
    pub fn side_towards(&self, group: usize, cell: Cell, direction: usize) -> Option<usize> {
        self.at(group, beside(cell, direction))
            .map(|piece| side_facing(piece, self.spots[piece].turn, direction + 2))
    }

    /// The side that this one touches.
    pub fn mate(&self, side: usize) -> Option<usize> {
        let spot = self.spots[side / 4];
        self.side_towards(spot.group, spot.cell, self.direction_of(side))
    }

    pub fn mates(&self) -> Vec<Option<usize>> {
        (0..4 * self.spots.len()).map(|side| self.mate(side)).collect()
    }

    /// Each seam once.
    pub fn seams(&self) -> impl Iterator<Item = Seam> {
        (0..4 * self.spots.len())
            .filter_map(|side| self.mate(side).filter(|&mate| side < mate).map(|mate| (side, mate)))
    }

    /// The seams that `piece` would have on `spot`, its own side first.
    pub fn seams_on(&self, piece: usize, spot: Spot) -> impl Iterator<Item = Seam> {
        DIRECTIONS.into_iter().filter_map(move |direction| {
            Some((
                side_facing(piece, spot.turn, direction),
                self.side_towards(spot.group, spot.cell, direction)?,
            ))
        })
    }

    /// Where the piece of `side` must lie to touch `fixed` with it.
    pub fn spot_against(&self, fixed: usize, side: usize) -> Spot {
        let (spot, direction) = (self.spots[fixed / 4], self.direction_of(fixed));
        Spot {
            group: spot.group,
            cell: beside(spot.cell, direction),
            turn: (side + 6 - direction) % 4,
        }
    }

    /// The move of the smaller group that makes this seam; `None` within one group.
    pub fn move_for(&self, (a, b): Seam) -> Option<Move> {
        let rank =
            |side: usize| (self.size(self.spots[side / 4].group), self.spots[side / 4].group);
        let (fixed, moving) = if rank(a) > rank(b) { (a, b) } else { (b, a) };
        (rank(a) != rank(b))
            .then(|| Move::between(self.spots[moving / 4], self.spot_against(fixed, moving)))
    }

    pub fn collides(&self, step: Move) -> bool {
        self.members(step.from)
            .any(|piece| self.at(step.into, step.applied_to(self.spots[piece]).cell).is_some())
    }

    /// The move must not collide.
    pub fn apply(&mut self, step: Move) {
        for piece in self.members(step.from).collect::<Vec<_>>() {
            self.put(piece, step.applied_to(self.spots[piece]));
        }
    }

    /// `spot` must be empty, and its group must keep another piece.
    pub fn put(&mut self, piece: usize, spot: Spot) {
        let old = std::mem::replace(&mut self.spots[piece], spot);
        self.groups[old.group].remove(&old.cell);
        self.groups[spot.group].insert(spot.cell, piece);
        if self.groups[old.group].is_empty() {
            self.unused.push(old.group);
        }
    }

    /// Takes some of one group's pieces out as a group of their own, as they lie.
    pub fn split_off(&mut self, pieces: &[usize]) {
        let Some(&first) = pieces.first() else { return };
        if pieces.len() < self.size(self.spots[first].group)
            && let Some(group) = self.unused.pop()
        {
            pieces.iter().for_each(|&piece| self.put(piece, Spot { group, ..self.spots[piece] }));
        }
    }
}
