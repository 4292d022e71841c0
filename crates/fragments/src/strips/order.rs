//! Ordering the strips: a travelling salesman's tour in which a join counts by its gain and a gap
//! counts nothing, so that the tour falls apart into pages and leftovers at its gaps.

use unpuzzle_vision::{Cancelled, Observer};

/// The partners of each side for which the search tries to make room.
const PARTNERS_TRIED: usize = 5;
/// A smaller improvement, in nats, may be an error of rounding.
const LEAST_IMPROVEMENT: f64 = 1e-3;

/// What is gained by joining each two sides, in nats. Strip `i` has the sides `2 * i` and
/// `2 * i + 1`.
pub struct Gains {
    sides: usize,
    values: Vec<f32>,
}

impl Gains {
    /// From the gain of each side with each side of an earlier strip.
    pub fn new(sides: usize, gain: impl Fn(usize, usize) -> f32) -> Self {
        let mut gains = Self { sides, values: vec![f32::NEG_INFINITY; sides * sides] };
        for a in 0..sides {
            (0..a & !1).for_each(|b| gains.set(a, b, gain(a, b)));
        }
        gains
    }

    pub fn sides(&self) -> usize {
        self.sides
    }

    pub fn get(&self, a: usize, b: usize) -> f32 {
        self.values[a * self.sides + b]
    }

    pub fn set(&mut self, a: usize, b: usize, gain: f32) {
        self.values[a * self.sides + b] = gain;
        self.values[b * self.sides + a] = gain;
    }

    /// The `count` best partners of a side, the best first.
    pub fn best(&self, side: usize, count: usize) -> Vec<usize> {
        let mut others: Vec<_> =
            (0..self.sides).filter(|&b| self.get(side, b).is_finite()).collect();
        others.sort_by(|&a, &b| self.get(side, b).total_cmp(&self.get(side, a)));
        others.truncate(count);
        others
    }

    /// What two sides gain by lying next to each other, joined or not. Sides beyond the last are
    /// those of the tour's two ends.
    fn beside(&self, a: usize, b: usize) -> f64 {
        let gain = if a.max(b) < self.sides { self.get(a, b) } else { 0.0 };
        if gain > 0.0 { f64::from(gain) } else { 0.0 }
    }
}

/// Each side's partner in the best order that is found. No strips form a ring.
pub fn partners(gains: &Gains, observer: &dyn Observer) -> Result<Vec<Option<usize>>, Cancelled> {
    let best: Vec<_> = (0..gains.sides).map(|side| gains.best(side, PARTNERS_TRIED)).collect();
    let mut pairs: Vec<[usize; 2]> = (best.iter().enumerate())
        .flat_map(|(a, others)| others.iter().map(move |&b| [a, b]))
        .filter(|&[a, b]| gains.get(a, b) > 0.0)
        .collect();
    pairs.sort_by(|&[a, b], &[c, d]| gains.get(c, d).total_cmp(&gains.get(a, b)));
    let mut greedy = Chains::new(gains.sides);
    for &pair in &pairs {
        greedy.join(pair);
    }

    // The tour lists each strip's left side, then a stand-in that keeps its two ends apart.
    let mut tour: Vec<usize> = chains(&greedy.partners).concat();
    tour.push(gains.sides);
    let mut improved = true;
    while improved {
        observer.check()?;
        improved = pairs.iter().fold(false, |any, &pair| improve(&mut tour, gains, pair) | any);
    }
    let mut partners = vec![None; gains.sides];
    for (a, b) in (0..tour.len()).map(|i| (tour[i] ^ 1, tour[(i + 1) % tour.len()])) {
        if gains.beside(a, b) > 0.0 {
            (partners[a], partners[b]) = (Some(b), Some(a));
        }
    }
    Ok(partners)
}

/// Cuts the tour at two sides and at any third place, and puts the parts together in the best way.
/// Tells whether that is a new one.
fn improve(tour: &mut [usize], gains: &Gains, pair: [usize; 2]) -> bool {
    let count = tour.len();
    // Cut `i` follows the strip at `i`.
    let [first, second] = pair.map(|side| {
        let at = tour.iter().position(|&left| left / 2 == side / 2).unwrap_or(0);
        if tour[at] == side { (at + count - 1) % count } else { at }
    });
    let mut best = (LEAST_IMPROVEMENT, None);
    for third in (0..count).filter(|&third| first != second && third != first && third != second) {
        let mut cuts = [first, second, third];
        cuts.sort_unstable();
        let [[start, a], [b, c], [d, end]] = cuts.map(|i| [tour[i] ^ 1, tour[(i + 1) % count]]);
        let gain = |[a, b]: [usize; 2], [c, d]: [usize; 2]| {
            gains.beside(start, a) + gains.beside(b, c) + gains.beside(d, end)
        };
        let now = gain([a, b], [c, d]);
        for way in 1..8 {
            let [turn_one, turn_other, swap] = [1, 2, 4].map(|bit| way & bit != 0);
            let one = if turn_one { [b, a] } else { [a, b] };
            let other = if turn_other { [d, c] } else { [c, d] };
            let improvement = if swap { gain(other, one) } else { gain(one, other) } - now;
            if improvement > best.0 {
                best = (improvement, Some((cuts, [turn_one, turn_other, swap])));
            }
        }
    }
    let Some(([i, j, k], [turn_one, turn_other, swap])) = best.1 else { return false };
    for (part, is_turned) in [(i + 1..=j, turn_one), (j + 1..=k, turn_other)] {
        if is_turned {
            turn(&mut tour[part]);
        }
    }
    tour[i + 1..=k].rotate_left(if swap { j - i } else { 0 });
    true
}

/// Turns a row of strips, given by their left sides, upside down.
pub fn turn(chain: &mut [usize]) {
    chain.reverse();
    chain.iter_mut().for_each(|side| *side ^= 1);
}

/// Strips being joined one pair of sides at a time.
pub struct Chains {
    partners: Vec<Option<usize>>,
    /// For each free side, the one at the other end of its chain.
    far_ends: Vec<usize>,
}

impl Chains {
    pub fn new(sides: usize) -> Self {
        Self { partners: vec![None; sides], far_ends: (0..sides).map(|side| side ^ 1).collect() }
    }

    /// Joins two sides, unless one is taken or they would close a ring. Tells whether it did.
    pub fn join(&mut self, [a, b]: [usize; 2]) -> bool {
        let can = self.partners[a].or(self.partners[b]).is_none() && self.far_ends[a] != b;
        if can {
            (self.partners[a], self.partners[b]) = (Some(b), Some(a));
            let (far_a, far_b) = (self.far_ends[a], self.far_ends[b]);
            (self.far_ends[far_a], self.far_ends[far_b]) = (far_b, far_a);
        }
        can
    }
}

/// The rows of joined strips, single ones too, each as its strips' left sides.
pub fn chains(partners: &[Option<usize>]) -> Vec<Vec<usize>> {
    let from = |end| std::iter::successors(Some(end), |&left: &usize| partners[left ^ 1]).collect();
    let ends = (0..partners.len()).filter(|&side| partners[side].is_none());
    ends.map(from).filter(|chain: &Vec<usize>| chain[0] < chain[chain.len() - 1] ^ 1).collect()
}

#[cfg(test)]
mod tests {
    use unpuzzle_vision::Silent;

    use super::*;

    fn ordered(strips: usize, joins: &[(usize, usize, f32)]) -> Vec<Vec<usize>> {
        let mut gains = Gains::new(2 * strips, |_, _| -1.0);
        joins.iter().for_each(|&(a, b, gain)| gains.set(a, b, gain));
        chains(&partners(&gains, &Silent).unwrap())
    }

    #[test]
    fn the_best_join_gives_way_to_two_good_ones() {
        let joins = [(1, 2, 8.0), (3, 4, 8.0), (1, 4, 10.0)];
        assert_eq!(ordered(4, &joins), [vec![0, 2, 4], vec![6]]);
    }

    #[test]
    fn a_ring_opens_at_its_weakest_join() {
        assert_eq!(ordered(3, &[(1, 2, 9.0), (3, 5, 2.0), (4, 0, 7.0)]), [vec![3, 1, 4]]);
    }
}
