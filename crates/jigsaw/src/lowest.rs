//! Keeps the few cheapest of a long stream of items, most of which fail one comparison.

use std::cmp::Ordering;

/// The lowest costs seen so far, each with its item. Of equal costs, the lesser item wins.
pub struct Lowest<T> {
    wanted: usize,
    /// What a cost must be under, to matter. The caller may lower it.
    pub bar: f32,
    kept: Vec<(f32, T)>,
}

impl<T: Ord> Lowest<T> {
    pub fn new(wanted: usize) -> Self {
        Self { wanted, bar: f32::INFINITY, kept: Vec::with_capacity(2 * wanted + 1) }
    }

    #[inline]
    pub fn offer(&mut self, cost: f32, item: T) {
        if cost < self.bar {
            self.kept.push((cost, item));
            if self.kept.len() > 2 * self.wanted {
                self.trim();
            }
        }
    }

    /// In no order.
    pub fn into_kept(mut self) -> Vec<(f32, T)> {
        self.trim();
        self.kept
    }

    /// The cheapest first.
    pub fn into_sorted(self) -> Vec<(f32, T)> {
        let mut kept = self.into_kept();
        kept.sort_unstable_by(cheaper);
        kept
    }

    fn trim(&mut self) {
        if self.kept.len() > self.wanted {
            self.bar = self.bar.min(self.kept.select_nth_unstable_by(self.wanted, cheaper).1.0);
            self.kept.truncate(self.wanted);
        }
    }
}

fn cheaper<T: Ord>(a: &(f32, T), b: &(f32, T)) -> Ordering {
    a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_what_sorting_would() {
        let mut lowest = Lowest::new(3);
        (0..100).for_each(|item| lowest.offer(((item * 37 + 11) % 50) as f32, item));
        assert_eq!(lowest.into_sorted(), [(0.0, 47), (0.0, 97), (1.0, 20)]);
    }
}
