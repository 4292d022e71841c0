//! Chooses the cages' sums. Each must be one that its cells can make, together they must add up to
//! the grid's total if the cages fill it, and the puzzle should have one solution.

use std::collections::BTreeMap;

use super::cages::Cage;

/// The likelihood of a sum that was not seen at all.
const UNSEEN: f32 = 1e-5;
/// Sums are changed to make the total only if that is at most e to this power less likely.
const TOTAL_REACH: f32 = 14.0;
/// Other choices are tried if they are at most e to this power less likely than the best, up to a
/// number of them.
const CHOICE_REACH: f32 = 7.0;
const MOST_CHOICES: usize = 8;
/// A choice that is at most e to this power less likely than another is its rival.
const RIVAL: f32 = 3.0;
/// A sum that is less likely than this by its looks was not read, but made up to fit the total.
const MADE_UP: f32 = 0.01;

/// For each cage, each possible sum and its probability by looks.
pub(crate) struct Sums(Vec<Vec<(u32, f32)>>);

impl Sums {
    pub fn of(size: usize, cages: &[Cage]) -> Self {
        let options = |cage: &Cage| {
            let least: usize = (1..=cage.cells.len()).sum();
            let most = (cage.cells.len() * (size + 1) - least).min(99);
            let looks = (least..=most).map(|sum| (sum as u32, cage.sum.number(sum).max(UNSEEN)));
            let looks: Vec<(u32, f32)> = looks.collect();
            let total: f32 = looks.iter().map(|(_, likelihood)| likelihood).sum();
            looks.into_iter().map(|(sum, likelihood)| (sum, likelihood / total)).collect()
        };
        Self(cages.iter().map(options).collect())
    }

    /// The likeliest sums for all cages, best first: those with this total, if any are likely.
    pub fn choices(&self, total: Option<u32>) -> Vec<Vec<u32>> {
        // The cheapest choices for the cages so far, by their total. A cost is a log-likelihood
        // lost.
        let mut cheapest: BTreeMap<u32, Vec<(f32, Vec<u32>)>> =
            BTreeMap::from([(0, vec![(0.0, Vec::new())])]);
        for options in &self.0 {
            let best = options.iter().map(|option| option.1).fold(0.0, f32::max);
            let mut next: BTreeMap<u32, Vec<(f32, Vec<u32>)>> = BTreeMap::new();
            for (so_far, choices) in &cheapest {
                for ((cost, sums), (sum, likelihood)) in
                    choices.iter().flat_map(|a| options.iter().map(move |b| (a, b)))
                {
                    let cost = cost + (best / likelihood).ln();
                    if cost < TOTAL_REACH {
                        keep(next.entry(so_far + sum).or_default(), cost, || {
                            [&sums[..], &[*sum]].concat()
                        });
                    }
                }
            }
            cheapest = next;
        }
        let choices = total.and_then(|total| cheapest.remove(&total)).unwrap_or_else(|| {
            let mut any = Vec::new();
            cheapest.into_values().flatten().for_each(|(cost, sums)| keep(&mut any, cost, || sums));
            any
        });
        let reach = choices.first().map_or(0.0, |(cost, _)| cost + CHOICE_REACH);
        choices.into_iter().filter(|(cost, _)| *cost < reach).map(|(_, sums)| sums).collect()
    }

    fn share(&self, cage: usize, sum: u32) -> f32 {
        self.0[cage].iter().find(|option| option.0 == sum).map_or(0.0, |option| option.1)
    }

    /// The cages whose chosen sum is not there to be seen. A single solution does not vouch for
    /// them: two cages taken for one, with the sum of both, may leave it as it is.
    pub fn made_up(&self, chosen: &[u32]) -> Vec<usize> {
        (0..chosen.len()).filter(|&cage| self.share(cage, chosen[cage]) < MADE_UP).collect()
    }

    /// The cages whose chosen sum is not what it looks like, or has a rival among the `choices`.
    pub fn unclear(&self, chosen: &[u32], choices: &[Vec<u32>]) -> Vec<usize> {
        let cost = |sums: &[u32]| -> f32 {
            sums.iter().enumerate().map(|(cage, &sum)| -self.share(cage, sum).ln()).sum()
        };
        let rivals = || choices.iter().filter(|other| cost(other) < cost(chosen) + RIVAL);
        let is_unclear = |&cage: &usize| {
            self.share(cage, chosen[cage]) < 0.5
                || rivals().any(|other| other[cage] != chosen[cage])
        };
        (0..chosen.len()).filter(is_unclear).collect()
    }
}

/// Adds a choice to a list of the cheapest, if it belongs there.
fn keep(cheapest: &mut Vec<(f32, Vec<u32>)>, cost: f32, sums: impl FnOnce() -> Vec<u32>) {
    let place = cheapest.partition_point(|(other, _)| *other <= cost);
    if place < MOST_CHOICES {
        cheapest.insert(place, (cost, sums()));
        cheapest.truncate(MOST_CHOICES);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_total_overrules_an_unclear_sum_but_no_clear_one() {
        let sums = Sums(vec![vec![(3, 0.7), (8, 0.3)], vec![(12, 1.0), (17, 1e-7)]]);
        assert_eq!(sums.choices(Some(20)), [[8, 12]]);
        assert_eq!(sums.unclear(&[8, 12], &[]), [0]);
        assert_eq!(sums.choices(Some(25))[0], [3, 12]);
    }
}
