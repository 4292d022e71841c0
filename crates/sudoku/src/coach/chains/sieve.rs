//! Tells quickly from which marks a chain is worth tracing.
//!
//! A trace keeps each claim's cause, and visits a true mark's rivals one by one. The sieve only
//! spreads sets of true marks, a step at a time, which gives the length of each shortest chain.

use std::ops::{BitOrAssign, Range};

use super::net::Net;
use super::trace::Rules;

/// Enough for the marks of nearly any 9x9 position that needs a chain.
const WORDS: usize = 6;
const WORD_BITS: usize = u64::BITS as usize;

/// A set of nodes.
#[derive(Clone, Copy, Default)]
pub(super) struct Nodes([u64; WORDS]);

impl Nodes {
    fn insert(&mut self, node: usize) {
        self.0[node / WORD_BITS] |= 1 << (node % WORD_BITS);
    }

    pub fn has(&self, node: usize) -> bool {
        self.0[node / WORD_BITS] >> (node % WORD_BITS) & 1 == 1
    }

    fn is_empty(&self) -> bool {
        !self.meets(self)
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |any, (a, b)| any | (a & b)) != 0
    }

    fn shared(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(WORD_BITS * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
}

impl BitOrAssign<&Self> for Nodes {
    fn bitor_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }
}

/// For each node, the others of some of its choices. `None` if there are too many nodes.
pub(super) fn rivals(net: &Net, choices: &Range<usize>) -> Option<Vec<Nodes>> {
    if net.marks.len() > WORD_BITS * WORDS {
        return None;
    }
    let options = |choice: usize| {
        let mut options = Nodes::default();
        net.options(choice).iter().for_each(|&node| options.insert(node));
        options
    };
    let options: Vec<Nodes> = (0..net.choices.len()).map(options).collect();
    let of_node = |node: usize| {
        let mut rivals = Nodes::default();
        net.homes(node, choices).iter().for_each(|&choice| rivals |= &options[choice]);
        rivals.0[node / WORD_BITS] &= !(1 << (node % WORD_BITS));
        rivals
    };
    Some((0..net.marks.len()).map(of_node).collect())
}

/// The links of one kind of chain.
pub(super) struct Sieve {
    /// For each node, those that are true if it is false.
    strong: Vec<Nodes>,
    /// For each node, those that are true if it is, by a weak link and a strong one.
    onward: Vec<Nodes>,
}

impl Sieve {
    /// The net must be one that has [`rivals`].
    pub fn new(net: &Net, rules: &Rules) -> Self {
        let mut strong = vec![Nodes::default(); net.marks.len()];
        for (node, strong) in strong.iter_mut().enumerate() {
            for &choice in net.homes(node, &rules.strong) {
                if let &[a, b] = net.options(choice) {
                    strong.insert(a ^ b ^ node);
                }
            }
        }
        // For each choice, what follows from one of its options being false, and from two or more.
        let of_choice = |choice: usize| {
            let (mut once, mut twice) = <(Nodes, Nodes)>::default();
            for &node in net.options(choice) {
                twice |= &once.shared(&strong[node]);
                once |= &strong[node];
            }
            (once, twice)
        };
        let choices: Vec<(Nodes, Nodes)> = (0..net.choices.len()).map(of_choice).collect();
        let of_node = |(node, own): (usize, &Nodes)| {
            let mut onward = Nodes::default();
            for (once, twice) in net.homes(node, &rules.weak).iter().map(|&it| &choices[it]) {
                onward |= &once.without(own);
                onward |= twice;
            }
            onward
        };
        let onward = strong.iter().enumerate().map(of_node).collect();
        Self { strong, onward }
    }

    /// Whether `is_wanted` holds for some node and the claims in the shortest chain that leads from
    /// `start` being false to that node being true. Chains of up to `limit` claims are tried.
    pub fn any(
        &self,
        start: usize,
        limit: usize,
        is_wanted: impl Fn(usize, usize) -> bool,
    ) -> bool {
        let (mut reached, mut latest) = (self.strong[start], self.strong[start]);
        for claims in (2..=limit).step_by(2) {
            let (mut next, mut is_found) = (Nodes::default(), false);
            latest.for_each(|node| {
                is_found |= is_wanted(node, claims);
                next |= &self.onward[node];
            });
            latest = next.without(&reached);
            if is_found || latest.is_empty() {
                return is_found;
            }
            reached |= &next;
        }
        false
    }
}
