//! A person's decisions, in terms of sides.

use unpuzzle_vision::Point;
use unpuzzle_vision::stats::best_by;

use super::board::beside;
use super::rims::Tile;
use crate::model::Decision;

/// What a person has said of the tiles.
pub struct Said {
    /// For each tile, those that are no neighbours of it.
    apart: Vec<Vec<usize>>,
    /// For each side, the side that it was joined to, and by which decision.
    together: Vec<Option<(usize, usize)>>,
}

impl Said {
    pub fn new(decisions: &[Decision], tiles: &[Tile]) -> Self {
        let mut said =
            Self { apart: vec![Vec::new(); tiles.len()], together: vec![None; 4 * tiles.len()] };
        for (order, decision) in decisions.iter().enumerate() {
            match *decision {
                Decision::Apart { fragments: [a, b] } if a.max(b) < tiles.len() => {
                    said.apart[a].push(b);
                    said.apart[b].push(a);
                }
                Decision::Together { fragments: [a, b], first_from_second }
                    if a != b && a.max(b) < tiles.len() =>
                {
                    let nearness = |&(first, second): &(usize, usize)| {
                        let moved = first_from_second.apply(middle(&tiles[b], second));
                        -middle(&tiles[a], first).distance(moved)
                    };
                    if let Some((first, second)) =
                        best_by((0..16).map(|i| (i / 4, i % 4)), nearness)
                    {
                        said.join(4 * a + first, 4 * b + second, order);
                    }
                }
                _ => {}
            }
        }
        said
    }

    fn join(&mut self, a: usize, b: usize, order: usize) {
        for (side, partner) in [(a, b), (b, a)] {
            if let Some((former, _)) =
                self.together[side].replace((partner, order)).filter(|former| former.0 != partner)
            {
                self.together[former] = None;
            }
        }
    }

    /// If a decision bears on two sides: its place among the decisions if it joins them, or `None`
    /// if it keeps them apart.
    #[inline]
    pub fn of(&self, a: usize, b: usize) -> Option<Option<usize>> {
        match (self.together[a], self.together[b]) {
            (Some((partner, order)), _) if partner == b => Some(Some(order)),
            (None, None) if !self.apart[a / 4].contains(&(b / 4)) => None,
            _ => Some(None),
        }
    }

    /// Whether a join needs one of its tiles turned.
    pub fn turns_a_tile(&self) -> bool {
        let mut joins = self.together.iter().enumerate();
        joins.any(|(side, join)| join.is_some_and(|(partner, _)| side % 4 != (partner + 2) % 4))
    }
}

/// The middle of a tile's side, in its picture.
fn middle(tile: &Tile, side: usize) -> Point {
    let step = beside([0, 0], side);
    Point::from([0, 1].map(|axis| {
        tile.corner[axis] as f32 + (tile.size[axis] * i64::from(1 + step[axis])) as f32 / 2.0
    }))
}
