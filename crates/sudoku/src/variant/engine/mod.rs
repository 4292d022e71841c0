//! The fast search for puzzles with rules: each clue strikes what it can, and the search guesses
//! in the cells that have failed most.

use super::clue::{Mask, lowest};
use super::model::Model;
use super::tally::Tally;
use crate::digits::set_bits;

pub(crate) struct Engine<'a> {
    model: &'a Model,
    peers: Vec<Vec<usize>>,
    failures: Vec<u64>,
}

impl<'a> Engine<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, peers: model.peers(), failures: vec![1; model.frame.cell_count()] }
    }

    pub fn search(&mut self, givens: &[u8], tally: &mut Tally) {
        let all = self.model.frame.digits().bits();
        let mask = |(&digit, peers): (&u8, &Vec<usize>)| match digit {
            0 if peers.is_empty() => 0,
            0 => all,
            _ => 1 << (digit - 1),
        };
        self.branch(givens.iter().zip(&self.peers).map(mask).collect(), tally);
    }

    fn branch(&mut self, mut masks: Vec<Mask>, tally: &mut Tally) {
        if tally.should_stop() {
            return;
        }
        if let Err(clue) = self.propagate(&mut masks) {
            return self.model.clues[clue].cells.iter().for_each(|&cell| self.failures[cell] += 1);
        }
        let open = (0..masks.len()).filter(|&cell| masks[cell].count_ones() > 1);
        let urgency =
            |&cell: &usize| (self.failures[cell] << 8) / u64::from(masks[cell].count_ones());
        let Some(cell) = open.max_by_key(urgency) else {
            return tally.record(|| masks.iter().map(|&mask| lowest(mask) as u8 % 33).collect());
        };
        for digit in set_bits(masks[cell]) {
            masks[cell] = 1 << digit;
            self.branch(masks.clone(), tally);
        }
    }

    /// Fails with the number of a clue that cannot be kept.
    fn propagate(&self, masks: &mut [Mask]) -> Result<(), usize> {
        let (mut own, mut changed) = (Vec::new(), true);
        while std::mem::take(&mut changed) {
            for (number, clue) in self.model.clues.iter().enumerate() {
                own.clear();
                own.extend(clue.cells.iter().map(|&cell| masks[cell]));
                clue.demand.narrow(&mut own);
                if clue.demand.forbids_repeats() {
                    strike_repeats(&mut own, self.model.frame.size());
                }
                for (&cell, &mask) in clue.cells.iter().zip(&own) {
                    if mask == 0 {
                        return Err(number);
                    }
                    changed |= std::mem::replace(&mut masks[cell], mask) != mask;
                }
            }
        }
        Ok(())
    }
}

fn strike_repeats(masks: &mut [Mask], size: usize) {
    let (mut fixed, mut once, mut twice) = (0, 0, 0);
    for &mask in masks.iter() {
        if mask.is_power_of_two() && fixed & mask != 0 {
            return masks.fill(0);
        }
        fixed |= if mask.is_power_of_two() { mask } else { 0 };
        twice |= once & mask;
        once |= mask;
    }
    if (once.count_ones() as usize) < masks.len() {
        return masks.fill(0);
    }
    let hidden = if masks.len() == size { once & !twice } else { 0 };
    for mask in masks.iter_mut().filter(|mask| !mask.is_power_of_two()) {
        *mask &= if *mask & hidden != 0 { hidden } else { !fixed };
    }
}
