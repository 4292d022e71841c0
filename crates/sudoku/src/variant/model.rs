//! A puzzle's rules as one list of clues, which is all that solvers, checks and the coach see.

use super::clue::{Clue, Demand, HouseKind};
use super::frame::Frame;
use crate::cell::in_order;
use crate::{Area, Breach, Cell, symbol_of_digit};

/// A clue in a player's words.
#[derive(Clone)]
pub(crate) struct Words {
    /// What to look at: "row 3", "the thermometer from r1c1".
    pub name: String,
    /// What it asks, as a clause: "digits rise along the thermometer from r1c1".
    pub says: String,
}

#[derive(Clone)]
pub(crate) struct Model {
    pub frame: Frame,
    pub clues: Vec<Clue>,
    /// One for each clue, or none at all: wording costs more than solving an easy puzzle.
    pub words: Vec<Words>,
    is_worded: bool,
}

impl Model {
    pub fn new(frame: Frame, is_worded: bool) -> Self {
        Self { frame, clues: Vec::with_capacity(8 * frame.size()), words: Vec::new(), is_worded }
    }

    /// Adds a clue. `words` gives its [`Words::name`] and what it [`Words::says`].
    pub fn add(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        demand: Demand,
        words: impl FnOnce() -> [String; 2],
    ) {
        let cells = cells.into_iter().map(|cell| self.frame.index_of(cell)).collect();
        self.clues.push(Clue { cells, demand });
        if self.is_worded {
            let [name, says] = words();
            self.words.push(Words { name, says });
        }
    }

    /// Adds a house whose cells come in reading order.
    pub fn add_house(
        &mut self,
        kind: HouseKind,
        cells: impl IntoIterator<Item = Cell>,
        name: impl Fn() -> String,
    ) {
        self.add(cells, Demand::House(kind), || {
            [name(), format!("no digit repeats in {}", name())]
        });
    }

    /// A clue as players see it. The model must be worded.
    pub fn area(&self, clue: usize) -> Area {
        let cells = self.clues[clue].cells.iter().map(|&cell| self.frame.cell_at(cell));
        Area { name: self.words[clue].name.clone(), cells: in_order(cells) }
    }

    /// For each cell, the others that cannot hold the same digit, in reading order.
    pub fn peers(&self) -> Vec<Vec<usize>> {
        let mut peers = vec![Vec::new(); self.frame.cell_count()];
        for clue in self.clues.iter().filter(|clue| clue.demand.forbids_repeats()) {
            for &cell in &clue.cells {
                peers[cell].extend(clue.cells.iter().filter(|&&other| other != cell));
            }
        }
        for peers in &mut peers {
            peers.sort_unstable();
            peers.dedup();
        }
        peers
    }

    /// The clues that these digits break, in reading order. The model must be worded.
    pub fn breaches(&self, digits: &[u8]) -> Vec<Breach> {
        let mut breaches = Vec::new();
        for (clue, words) in self.clues.iter().zip(&self.words) {
            let own: Vec<u8> = clue.cells.iter().map(|&cell| digits[cell]).collect();
            if clue.demand.allows(&own) {
                continue;
            }
            let mut filled: Vec<usize> = clue.cells.clone();
            filled.retain(|&cell| digits[cell] != 0);
            filled.sort_unstable();
            let before = breaches.len();
            if clue.demand.forbids_repeats() && !matches!(clue.demand, Demand::Apart) {
                breaches.extend(self.repeats(&filled, digits, &words.name));
            }
            if breaches.len() == before {
                let cells = filled.iter().map(|&cell| self.frame.cell_at(cell)).collect();
                breaches.push(Breach { cells, text: format!("a rule is broken: {}", words.says) });
            }
        }
        breaches.sort_by(|a, b| a.cells.cmp(&b.cells));
        breaches.dedup_by(|a, b| a.cells == b.cells);
        breaches
    }

    fn repeats(&self, filled: &[usize], digits: &[u8], name: &str) -> Vec<Breach> {
        let mut repeats = Vec::new();
        for (index, &first) in filled.iter().enumerate() {
            for &second in filled[index + 1..].iter().filter(|&&cell| digits[cell] == digits[first])
            {
                let [a, b] = [first, second].map(|cell| self.frame.cell_at(cell));
                let digit = symbol_of_digit(digits[first]);
                let text = format!("{a} and {b} both hold {digit} in {name}");
                repeats.push(Breach { cells: vec![a, b], text });
            }
        }
        repeats
    }
}
