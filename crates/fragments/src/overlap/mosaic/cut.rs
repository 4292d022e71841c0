//! The cheapest way to part a grid in two: a minimum cut, by pushing and relabelling.

use std::collections::VecDeque;

/// Heights are measured afresh after this many relabellings for each cell in play.
const STALE: f32 = 0.3;
const CUT_OFF: u32 = u32::MAX;

/// A grid whose outermost cells have no links.
pub struct Network {
    width: usize,
    /// What it saves to take each cell. Negative where taking it costs.
    pub gains: Vec<i32>,
    /// What may still flow from each cell to the right, the left, down and up.
    links: Vec<[i32; 4]>,
}

impl Network {
    pub fn new(width: usize, cells: usize) -> Self {
        Self { width, gains: vec![0; cells], links: vec![[0; 4]; cells] }
    }

    /// Sets the cost of parting a cell from the one to its right or, if `is_down`, below it.
    pub fn link(&mut self, cell: usize, is_down: bool, cost: i32) {
        let way = 2 * usize::from(is_down);
        let other = self.beside(cell, way);
        (self.links[cell][way], self.links[other][way + 1]) = (cost, cost);
    }

    #[inline]
    fn beside(&self, cell: usize, way: usize) -> usize {
        cell.wrapping_add([1, usize::MAX, self.width, self.width.wrapping_neg()][way])
    }

    /// Which cells to take, so that their gains less the cost of the seam are greatest.
    pub fn taken(mut self) -> Vec<bool> {
        let in_play: Vec<usize> =
            (0..self.gains.len()).filter(|&cell| self.links[cell] != [0; 4]).collect();
        loop {
            let mut heights = self.heights();
            let is_active = |&cell: &usize| self.gains[cell] > 0 && heights[cell] != CUT_OFF;
            let mut active: Vec<usize> = in_play.iter().copied().filter(is_active).collect();
            if active.is_empty() {
                return heights.into_iter().map(|height| height == CUT_OFF).collect();
            }
            // From the highest down, so that one sweep carries everything as far as it can go.
            active.sort_by_key(|&cell| std::cmp::Reverse(heights[cell]));
            let (mut queue, mut left) =
                (VecDeque::from(active), (STALE * in_play.len() as f32) as usize + 1);
            while let Some(cell) = queue.pop_front().filter(|_| left > 0) {
                let mut lowest = CUT_OFF;
                for way in 0..4 {
                    let (other, room) = (self.beside(cell, way), self.links[cell][way]);
                    if room > 0 && heights[other] >= heights[cell] {
                        lowest = lowest.min(heights[other]);
                    } else if room > 0 && self.gains[cell] > 0 {
                        let flow = room.min(self.gains[cell]);
                        self.links[cell][way] -= flow;
                        self.links[other][way ^ 1] += flow;
                        self.gains[cell] -= flow;
                        self.gains[other] += flow;
                        if (1..=flow).contains(&self.gains[other]) {
                            queue.push_back(other);
                        }
                    }
                }
                if self.gains[cell] > 0 {
                    heights[cell] = lowest.saturating_add(1);
                    queue.extend((lowest != CUT_OFF).then_some(cell));
                    left -= 1;
                }
            }
        }
    }

    /// The steps from each cell to the nearest that can still take up flow.
    fn heights(&self) -> Vec<u32> {
        let mut heights: Vec<u32> =
            self.gains.iter().map(|&gain| if gain < 0 { 0 } else { CUT_OFF }).collect();
        let is_start = |&cell: &usize| self.gains[cell] < 0 && self.links[cell] != [0; 4];
        let (mut reached, mut next): (Vec<usize>, _) =
            ((0..heights.len()).filter(is_start).collect(), 0);
        while let Some(&cell) = reached.get(next) {
            for way in 0..4 {
                let other = self.beside(cell, way);
                if heights[other] == CUT_OFF && self.links[other][way ^ 1] > 0 {
                    heights[other] = heights[cell] + 1;
                    reached.push(other);
                }
            }
            next += 1;
        }
        heights
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn no_other_cut_is_cheaper() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let inner: Vec<usize> = (0..9).map(|i| 6 + i / 3 * 5 + i % 3).collect();
        for _ in 0..50 {
            let (mut network, mut links) = (Network::new(5, 25), Vec::new());
            for &cell in &inner {
                network.gains[cell] = random.random_range(-20..20);
                for (other, is_down) in [(cell + 1, false), (cell + 5, true)] {
                    if inner.contains(&other) {
                        links.push((cell, other, random.random_range(1..12)));
                        network.link(cell, is_down, links[links.len() - 1].2);
                    }
                }
            }
            let gains = network.gains.clone();
            let worth = |is_taken: &dyn Fn(usize) -> bool| {
                let seam = links.iter().filter(|link| is_taken(link.0) != is_taken(link.1));
                inner.iter().filter(|&&cell| is_taken(cell)).map(|&cell| gains[cell]).sum::<i32>()
                    - seam.map(|link| link.2).sum::<i32>()
            };
            let every = (0..512)
                .map(|set| worth(&|cell| set >> inner.binary_search(&cell).unwrap() & 1 == 1));
            let taken = network.taken();
            assert_eq!(Some(worth(&|cell| taken[cell])), every.max());
        }
    }
}
