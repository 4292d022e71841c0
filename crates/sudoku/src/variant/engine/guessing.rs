//! Depth-first search: the constraints strike what they can, then one digit is tried or struck.

use super::blame::{Blame, Guess};
use super::constraints::Bench;
use super::network::{Failure, Network};
use super::state::{State, Wipeout};
use crate::variant::Frame;
use crate::variant::clue::{Mask, lowest};
use crate::variant::tally::Tally;

pub(super) struct Guesser {
    frame: Frame,
    state: State,
    bench: Bench,
    pub blame: Blame,
    /// The guesses whose second side is still to come, and the masks before each, end to end.
    guesses: Vec<Guess>,
    saved: Vec<Mask>,
}

impl Guesser {
    pub fn new(frame: Frame) -> Self {
        let (state, guesses, saved) = Default::default();
        let blame = Blame::new(frame.cell_count(), frame.size());
        Self { frame, state, bench: Bench::new(frame.digits().bits()), blame, guesses, saved }
    }

    /// Searches until it has failed `patience` times. If that was not the end, it gives the
    /// candidates that were left before the first guess.
    pub fn search(
        &mut self,
        network: &Network,
        givens: &[u8],
        tally: &mut Tally,
        mut patience: u64,
    ) -> Option<Vec<Mask>> {
        self.guesses.clear();
        self.saved.clear();
        let (mut stands, mut last, mut root) = (network.reset(&mut self.state, givens), None, None);
        while !tally.should_stop() {
            match stands.map(|()| network.propagate(&mut self.state, &mut self.bench)) {
                Ok(Ok(())) => match self.blame.choose(&self.state.masks) {
                    Some(guess) => {
                        root.get_or_insert_with(|| self.state.masks.clone());
                        self.saved.extend_from_slice(&self.state.masks);
                        self.guesses.push(guess);
                        (stands, last) =
                            (self.state.keep(guess.cell, guess.digit), Some(guess.cell));
                        continue;
                    }
                    None => tally.record(|| self.solution()),
                },
                Ok(Err(failure)) => {
                    self.blame.lay_on(match &failure {
                        Failure::Repeat(cells) => cells,
                        Failure::Constraint { tier, index } => network.tiers[*tier][*index].cells(),
                    });
                    self.blame.lay_on(last.as_slice());
                    self.blame.fade();
                    patience = patience.saturating_sub(1);
                }
                Err(Wipeout) => {}
            }
            let guess = self.guesses.pop()?;
            if patience == 0 && !tally.is_well_under_way() {
                return root;
            }
            let start = self.saved.len() - self.state.masks.len();
            self.state.restore(&self.saved[start..]);
            self.saved.truncate(start);
            (stands, last) = (self.state.keep(guess.cell, !guess.digit), Some(guess.cell));
        }
        None
    }

    fn solution(&self) -> Vec<u8> {
        let mut digits = vec![0; self.frame.cell_count()];
        for index in self.frame.cells().map(|cell| self.frame.index_of(cell)) {
            digits[index] = lowest(self.state.masks[index]) as u8;
        }
        digits
    }
}
