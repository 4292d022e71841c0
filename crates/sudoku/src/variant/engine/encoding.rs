//! The network as clauses, for the learner.
//!
//! Beside one variable for each candidate there are some for what players reason about: that a cage
//! has a combination, that a part of it holds a digit, that a cell or a few cells come to at least
//! so much. Clauses learnt in those terms rule out far more. Each follows from the candidates, so
//! the formula has exactly the puzzle's solutions.

use std::collections::BTreeMap;

use super::constraints::{Cage, Constraint, Sum};
use super::network::Network;
use crate::digits::set_bits;
use crate::learning::{Formula, Literal};
use crate::variant::clue::{Demand, Mask, Relation, between, highest, lowest};

/// A formula with more literals than this, some tens of megabytes, is given up.
const MOST_LITERALS: usize = 4_000_000;

/// A whole number: for each value from `least` up, whether it is at least that.
#[derive(Clone)]
struct Number {
    least: i32,
    reaches: Vec<Literal>,
}

impl Number {
    fn values(&self) -> std::ops::Range<i32> {
        self.least..self.least + self.reaches.len() as i32
    }

    fn at_least(&self, value: i32) -> Literal {
        let index = (value - self.least).max(0) as usize;
        self.reaches.get(index).copied().unwrap_or(Literal::FALSE)
    }

    fn at_most(&self, value: i32) -> Literal {
        !self.at_least(value + 1)
    }

    fn negated(&self) -> Self {
        let reaches = self.values().rev().map(|value| self.at_most(value)).collect();
        Self { least: 1 - self.values().end, reaches }
    }
}

/// A cell of a sum, and whether it is added.
type Term = (usize, bool);

pub(super) struct Encoding<'a> {
    network: &'a Network<'a>,
    masks: &'a [Mask],
    size: usize,
    formula: Formula,
    /// For each cell and digit from 0, whether the cell holds it.
    candidates: Vec<Literal>,
    numbers: BTreeMap<Vec<Term>, Number>,
    /// For some cells that see each other, whether they hold each digit.
    holdings: BTreeMap<Vec<usize>, Vec<Literal>>,
}

impl<'a> Encoding<'a> {
    /// The formula for these candidates, and the literal of each cell and digit. `None` if a
    /// constraint has no form as clauses, or they would be too many.
    pub fn of(network: &'a Network<'a>, masks: &'a [Mask]) -> Option<(Formula, Vec<Literal>)> {
        let (size, (candidates, numbers, holdings)) =
            (network.model.frame.size(), Default::default());
        let formula = Formula::new();
        let mut this = Self { network, masks, size, formula, candidates, numbers, holdings };
        masks.iter().for_each(|&mask| this.add_cell(mask));
        for clue in &network.model.clues {
            match clue.demand {
                Demand::Apart => this.add_apart(&clue.cells),
                Demand::Distinct | Demand::Cage(_) => drop(this.holding(&clue.cells)),
                _ => {}
            }
        }
        for constraint in network.tiers.iter().flatten() {
            match constraint {
                Constraint::House(cells) => this.add_house(cells),
                Constraint::Cage(cage) => this.add_cage(cage),
                Constraint::Pair(cells, relation) => this.add_pair(*cells, relation),
                Constraint::Sum(sum) => this.add_sum(sum),
                Constraint::Other(_) => return None,
            }
            if this.formula.size() > MOST_LITERALS {
                return None;
            }
        }
        Some((this.formula, this.candidates))
    }

    fn is(&self, cell: usize, digit: usize) -> Literal {
        self.candidates[cell * self.size + digit]
    }

    fn among(&self, cell: usize, digits: Mask) -> Vec<Literal> {
        set_bits(digits & self.masks[cell]).map(|digit| self.is(cell, digit)).collect()
    }

    fn places(&self, cells: &[usize], digit: usize) -> Vec<Literal> {
        cells.iter().map(|&cell| self.is(cell, digit)).collect()
    }

    fn add_cell(&mut self, mask: Mask) {
        let start = self.candidates.len();
        for digit in 0..self.size {
            self.candidates.push(match mask & 1 << digit {
                0 => Literal::FALSE,
                bit if bit == mask => Literal::TRUE,
                _ => self.formula.variable(),
            });
        }
        self.formula.exactly_one(self.candidates[start..].iter().copied());
    }

    fn add_apart(&mut self, pair: &[usize]) {
        for digit in 0..self.size {
            self.formula.at_least_one([!self.is(pair[0], digit), !self.is(pair[1], digit)]);
        }
    }

    fn holding(&mut self, cells: &[usize]) -> Vec<Literal> {
        let mut key = cells.to_vec();
        key.sort_unstable();
        if !self.holdings.contains_key(&key) {
            let places: Vec<_> = (0..self.size).map(|digit| self.places(cells, digit)).collect();
            let holds = places.into_iter().map(|places| self.formula.one_of(places)).collect();
            self.holdings.insert(key.clone(), holds);
        }
        self.holdings[&key].clone()
    }

    /// Each digit is in one cell, and so in one of the parts that cages cut the house into.
    fn add_house(&mut self, cells: &[usize]) {
        let (mut rest, mut parts) = (cells.to_vec(), Vec::new());
        for clue in &self.network.model.clues {
            let part: Vec<usize> =
                rest.iter().copied().filter(|it| clue.cells.contains(it)).collect();
            if matches!(clue.demand, Demand::Cage(_)) && part.len() > 1 {
                rest.retain(|cell| !part.contains(cell));
                parts.push(self.holding(&part));
            }
        }
        for digit in 0..self.size {
            self.formula.exactly_one(self.places(cells, digit));
            if !parts.is_empty() {
                let parts = parts.iter().map(|holds| holds[digit]);
                self.formula.exactly_one(parts.chain(self.places(&rest, digit)));
            }
        }
    }

    fn add_cage(&mut self, cage: &Cage) {
        let holds = self.holding(&cage.cells);
        let chosen: Vec<Literal> = cage.sets.iter().map(|_| self.formula.variable()).collect();
        self.formula.exactly_one(chosen.iter().copied());
        let options = || cage.sets.iter().zip(&chosen);
        for (digit, &holds) in holds.iter().enumerate() {
            for (held, literal) in [(1, holds), (0, !holds)] {
                let agreeing = options().filter(|(set, _)| *set >> digit & 1 == held);
                self.formula.at_least_one(agreeing.clone().map(|(_, &it)| it).chain([!literal]));
                agreeing.for_each(|(_, &chosen)| self.formula.at_least_one([!chosen, literal]));
            }
        }
    }

    fn add_pair(&mut self, cells: [usize; 2], relation: &Relation) {
        for (side, [from, to]) in [cells, [cells[1], cells[0]]].into_iter().enumerate() {
            let partners = |digits| relation.partners(side, digits & self.masks[from]);
            let [own, other] = [from, to].map(|cell| self.number(&[(cell, true)]));
            for digit in set_bits(self.masks[from]) {
                let (is, value) = (self.is(from, digit), digit as i32 + 1);
                self.formula
                    .at_least_one(self.among(to, partners(1 << digit)).into_iter().chain([!is]));
                // Along a thermometer, bounds lead to bounds.
                let least = lowest(partners(between(value, i32::MAX)));
                self.formula.at_least_one([!own.at_least(value), other.at_least(least)]);
            }
        }
    }

    fn add_sum(&mut self, sum: &Sum) {
        let terms =
            sum.groups().flat_map(|(cells, is_added)| cells.iter().map(move |&it| (it, is_added)));
        let [left, right] = self.halves(&terms.collect::<Vec<Term>>());
        for value in left.least - 1..=left.values().end {
            self.formula.at_least_one([!left.at_least(value), right.at_most(sum.total - value)]);
            self.formula.at_least_one([!left.at_most(value), right.at_least(sum.total - value)]);
        }
    }

    fn halves(&mut self, terms: &[Term]) -> [Number; 2] {
        let (left, right) = terms.split_at(terms.len() / 2);
        [self.number(left), self.number(right)]
    }

    fn number(&mut self, terms: &[Term]) -> Number {
        let mut key = terms.to_vec();
        key.sort_unstable();
        if let Some(number) = self.numbers.get(&key) {
            return number.clone();
        }
        let number = match key[..] {
            [] => Number { least: 0, reaches: vec![Literal::TRUE] },
            [(_, false), ..] => {
                let flipped: Vec<Term> =
                    terms.iter().map(|&(cell, is_added)| (cell, !is_added)).collect();
                self.number(&flipped).negated()
            }
            [(cell, true)] => self.digit_of(cell),
            _ => self.sum_of(terms),
        };
        self.numbers.insert(key, number.clone());
        number
    }

    fn fresh_number(&mut self, least: i32, most: i32) -> Number {
        let mut reaches = vec![Literal::TRUE];
        for _ in least..most {
            let higher = self.formula.variable();
            self.formula.at_least_one([!higher, reaches[reaches.len() - 1]]);
            reaches.push(higher);
        }
        Number { least, reaches }
    }

    fn digit_of(&mut self, cell: usize) -> Number {
        let number = self.fresh_number(lowest(self.masks[cell]), highest(self.masks[cell]));
        for value in number.values() {
            let is = self.is(cell, value as usize - 1);
            let (high_enough, low_enough) = (number.at_least(value), number.at_most(value));
            self.formula.at_least_one([!is, high_enough]);
            self.formula.at_least_one([!is, low_enough]);
            self.formula.at_least_one([is, !high_enough, !low_enough]);
        }
        number
    }

    fn sum_of(&mut self, terms: &[Term]) -> Number {
        let [left, right] = self.halves(terms);
        let differ = matches!(*terms, [(a, true), (b, true)] if self.network.sees(a, b));
        let sum =
            self.fresh_number(left.least + right.least, left.values().end + right.values().end - 2);
        for (a, b) in left.values().flat_map(|a| right.values().map(move |b| (a, b))) {
            let apart = i32::from(differ && a == b);
            let (high, low) = (sum.at_least(a + b + apart), sum.at_most(a + b - apart));
            self.formula.at_least_one([!left.at_least(a), !right.at_least(b), high]);
            self.formula.at_least_one([!left.at_most(a), !right.at_most(b), low]);
        }
        sum
    }
}
