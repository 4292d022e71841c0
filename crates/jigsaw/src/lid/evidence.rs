//! What the lid says about a seam: whether its two sides lie against each other there.

use std::collections::BTreeMap;

use unpuzzle_vision::Point;

use super::spots::{Located, Spot};

/// The ends of a seam's two sides are this close on the lid, in piece sides.
const SAME_CORNER: f32 = 0.4;
/// The odds that two sides meet, if the lid surely has them together. Shape must still agree.
const ODDS_TOGETHER: f32 = 500.0;
/// The odds if it surely has them apart. A whole loop of good seams can outweigh a wrong place.
const ODDS_APART: f32 = 1e-4;

/// Sides are numbered `4 * piece + side`. Without a lid it says nothing.
#[derive(Clone, Default)]
pub struct Evidence {
    spots: Vec<Vec<Spot>>,
}

impl Evidence {
    pub fn new(located: &Located) -> Self {
        Self { spots: located.spots.clone() }
    }

    /// The same for the pieces in another order. `numbers` has the number that each had.
    pub fn renumbered(&self, numbers: &[usize]) -> Self {
        let spots_of = |&number: &usize| self.spots.get(number).cloned().unwrap_or_default();
        Self { spots: numbers.iter().map(spots_of).collect() }
    }

    /// Nats for a seam. They are 0 as long as either piece may lie anywhere, as plain sky does.
    pub fn nats(&self, a: usize, b: usize) -> f32 {
        let (Some(here), Some(there)) = (self.spots.get(a / 4), self.spots.get(b / 4)) else {
            return 0.0;
        };
        let mut odds = 1.0;
        for (one, other) in here.iter().flat_map(|one| there.iter().map(move |other| (one, other)))
        {
            let given = if meet(ends(one, a), ends(other, b)) { ODDS_TOGETHER } else { ODDS_APART };
            odds += one.probability * other.probability * (given - 1.0);
        }
        odds.max(ODDS_APART).ln()
    }

    /// The pairs of sides that may lie against each other, the lesser first.
    pub fn seams(&self) -> Vec<(usize, usize)> {
        let square = |point: Point| [point.x, point.y].map(|at| at.floor() as i16 as i32);
        let sides = || {
            let spots = self.spots.iter().enumerate();
            let spots = spots.flat_map(|(piece, spots)| spots.iter().map(move |it| (piece, it)));
            spots
                .flat_map(|(piece, spot)| (4 * piece..4 * piece + 4).map(|it| (it, ends(spot, it))))
        };
        let mut by_start: BTreeMap<[i32; 2], Vec<(usize, [Point; 2])>> = BTreeMap::new();
        sides().for_each(|side| by_start.entry(square(side.1[0])).or_default().push(side));
        let mut seams = Vec::new();
        for (a, own) in sides() {
            let [x, y] = square(own[1]);
            let near = (0..9).filter_map(|at| by_start.get(&[x + at % 3 - 1, y + at / 3 - 1]));
            let mates = near.flatten().filter(|&&(b, theirs)| a / 4 < b / 4 && meet(own, theirs));
            seams.extend(mates.map(|&(b, _)| (a, b)));
        }
        seams
    }
}

fn ends(spot: &Spot, side: usize) -> [Point; 2] {
    [spot.corners[side % 4], spot.corners[(side + 1) % 4]]
}

fn meet([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    a.distance(d).max(b.distance(c)) < SAME_CORNER
}
