//! A group's bounding rectangle, and which of its edges are the puzzle's border.

use super::board::{Board, Cell, DIRECTIONS, Move, reach, side_facing};
use crate::piece::SideKind;
use crate::seam::Side;

/// One edge of the rectangle.
#[derive(Clone, Copy)]
struct Edge {
    reach: i32,
    /// Of the sides along it, how many are flat and how many are not.
    flats: u32,
    locks: u32,
}

impl Edge {
    fn is_border(self) -> bool {
        self.flats > self.locks
    }
}

#[derive(Clone, Copy)]
pub struct Frame {
    edges: [Edge; 4],
}

impl Frame {
    pub fn of(board: &Board, sides: &[Side], group: usize) -> Self {
        let mut edges = [Edge { reach: i32::MIN / 2, flats: 0, locks: 0 }; 4];
        for piece in board.members(group) {
            let spot = board.spot(piece);
            for (direction, edge) in edges.iter_mut().enumerate() {
                let reach = reach(spot.cell, direction);
                if reach > edge.reach {
                    *edge = Edge { reach, flats: 0, locks: 0 };
                }
                if reach == edge.reach {
                    let flat =
                        sides[side_facing(piece, spot.turn, direction)].kind == SideKind::Flat;
                    *(if flat { &mut edge.flats } else { &mut edge.locks }) += 1;
                }
            }
        }
        Self { edges }
    }

    pub fn borders(&self) -> [bool; 4] {
        self.edges.map(Edge::is_border)
    }

    /// Whether the border runs all round.
    pub fn is_closed(&self) -> bool {
        self.borders() == [true; 4]
    }

    pub fn locks_on_border(&self) -> u32 {
        self.edges.iter().filter(|edge| edge.is_border()).map(|edge| edge.locks).sum()
    }

    pub fn rows_and_cols(&self) -> (usize, usize) {
        let across = |direction: usize| {
            (self.edges[direction].reach + self.edges[direction + 2].reach + 1) as usize
        };
        (across(0), across(1))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [top, right, bottom, left] = self.edges.map(|edge| edge.reach);
        (-top..=bottom).flat_map(move |row| (-left..=right).map(move |col| (row, col)))
    }

    /// Whether the side of `cell` in `direction` lies on the puzzle's border.
    pub fn on_border(&self, cell: Cell, direction: usize) -> bool {
        self.edges[direction].is_border() && reach(cell, direction) == self.edges[direction].reach
    }

    /// Every closed frame of this size that holds this one and keeps its borders.
    pub fn completions(&self, rows: usize, cols: usize) -> Vec<Self> {
        let spans = |direction: usize, length: usize| {
            let (near, far) = (self.edges[direction], self.edges[direction + 2]);
            let slack = length as i32 - 1 - near.reach - far.reach;
            let suits = move |&added: &i32| {
                (added == 0) == near.is_border() && (added == slack) == far.is_border()
            };
            (0..=slack)
                .filter(suits)
                .map(move |added| (near.reach + added, far.reach + slack - added))
        };
        let reaches = spans(0, rows).flat_map(|(top, bottom)| {
            spans(1, cols).map(move |(right, left)| [top, right, bottom, left])
        });
        reaches
            .map(|reaches| Self { edges: reaches.map(|reach| Edge { reach, flats: 1, locks: 0 }) })
            .collect()
    }

    /// How many flat sides speak against laying `moved` on this group: those that would end up
    /// inside the rectangle, or in line with locks. Flats are soft evidence, because a lost tab
    /// looks like one.
    pub fn objections(&self, moved: &Self, step: Move) -> u32 {
        let at_edge = |direction: usize| {
            let (here, mut there) =
                (self.edges[direction], moved.edges[(direction + 4 - step.quarter_turns) % 4]);
            there.reach += reach(step.shift, direction);
            let objections = |border: Edge, other: Edge| match other.reach.cmp(&border.reach) {
                _ if !border.is_border() => 0,
                std::cmp::Ordering::Greater => border.flats - border.locks,
                std::cmp::Ordering::Equal if !other.is_border() => {
                    (border.flats - border.locks).min(other.locks)
                }
                _ => 0,
            };
            objections(here, there) + objections(there, here)
        };
        DIRECTIONS.map(at_edge).iter().sum()
    }
}
