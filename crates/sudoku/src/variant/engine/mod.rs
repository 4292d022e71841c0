//! The fast search for puzzles with rules.
//!
//! Most puzzles fall to a few guesses, in less time than any preparation would take. So the search
//! starts bare, and starts over with more each time that it has failed often: first with the sums
//! that follow from houses and cages, then as clause learning. A Killer of the usual size instead
//! goes to [`lanes`]: there a learnt clause costs more than it saves.

mod blame;
mod constraints;
mod encoding;
mod guessing;
mod lanes;
mod network;
mod state;

use encoding::Encoding;
use fearless_simd::Level;
use guessing::Guesser;
use lanes::Plan;
use network::Network;

use super::clue::{Demand, Mask};
use super::model::Model;
use super::tally::Tally;
use crate::learning::{Learner, Progress};

/// Failures before sums are derived, and then before clauses are learnt. Each is about as much work
/// as the preparation that it puts off.
const BARE_FAILURES: u64 = 20;
const GUESSING_FAILURES: u64 = 300;

/// Before a long search, short ones find the cells that fail most, since the first guesses matter
/// most. Their number, and the failures in each.
const REHEARSALS: usize = 4;
const REHEARSAL_FAILURES: u64 = 250;

/// How much the search prepares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Bare,
    Sums,
    Learning,
    Lanes,
}

pub(crate) struct Engine<'a> {
    network: Network<'a>,
    has_sums: bool,
    guesser: Guesser,
    /// The instruction set of the lanes.
    pub level: Level,
}

impl<'a> Engine<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self {
            network: Network::new(model),
            has_sums: false,
            guesser: Guesser::new(model.frame),
            level: Level::new(),
        }
    }

    pub fn search(&mut self, givens: &[u8], tally: &mut Tally) {
        self.search_from(if self.has_sums { Stage::Sums } else { Stage::Bare }, givens, tally);
    }

    pub fn search_from(&mut self, stage: Stage, givens: &[u8], tally: &mut Tally) {
        if stage == Stage::Bare && self.guess(givens, tally, BARE_FAILURES).is_none() {
            return;
        }
        if !std::mem::replace(&mut self.has_sums, true) {
            self.network.derive_sums();
        }
        let patience =
            if matches!(stage, Stage::Bare | Stage::Sums) { GUESSING_FAILURES } else { 0 };
        let Some(masks) = self.guess(givens, tally, patience) else { return };
        let suits_lanes =
            stage == Stage::Lanes || (stage != Stage::Learning && self.is_usual_killer());
        let is_done = suits_lanes && self.search_in_lanes(&masks, tally).is_some();
        if !is_done && !self.learn(&masks, tally) {
            rehearsals().all(|patience| self.guess(givens, tally, patience).is_some());
        }
    }

    /// `None` if the puzzle or the processor does not allow it.
    fn search_in_lanes(&mut self, masks: &[Mask], tally: &mut Tally) -> Option<()> {
        let plan = Plan::of(&self.network)?;
        for patience in rehearsals() {
            if lanes::search(self.level, &plan, masks, &mut self.guesser.blame, tally, patience)? {
                break;
            }
            tally.start_over();
        }
        Some(())
    }

    /// Whether it is one grid of up to 9x9, mostly in cages.
    fn is_usual_killer(&self) -> bool {
        let Model { frame, clues, .. } = self.network.model;
        let cages = clues.iter().filter(|clue| matches!(clue.demand, Demand::Cage(_)));
        frame.side() <= 9
            && 2 * cages.map(|cage| cage.cells.len()).sum::<usize>() > frame.cell_count()
    }

    /// Gives the candidates to start over from, if its patience ran out.
    fn guess(&mut self, givens: &[u8], tally: &mut Tally, patience: u64) -> Option<Vec<Mask>> {
        let masks = self.guesser.search(&self.network, givens, tally, patience)?;
        tally.start_over();
        Some(masks)
    }

    /// Searches these candidates by clause learning, if the puzzle can be put as clauses.
    fn learn(&self, masks: &[Mask], tally: &mut Tally) -> bool {
        let Some((formula, candidates)) = Encoding::of(&self.network, masks) else { return false };
        let Some(mut learner) = Learner::new(formula) else { return true };
        let frame = self.network.model.frame;
        while !tally.should_stop() {
            match learner.advance() {
                Progress::Searching => {}
                Progress::Solution => tally.record(|| {
                    let digit = |(index, literals): (usize, &[_])| {
                        let held = literals.iter().position(|&literal| learner.holds(literal));
                        held.filter(|_| frame.contains(frame.cell_at(index)))
                            .map_or(0, |it| it as u8 + 1)
                    };
                    candidates.chunks(frame.size()).enumerate().map(digit).collect()
                }),
                Progress::Finished => break,
            }
        }
        true
    }
}

/// The failures that each search may have before the next starts over.
fn rehearsals() -> impl Iterator<Item = u64> {
    std::iter::repeat_n(REHEARSAL_FAILURES, REHEARSALS).chain([u64::MAX])
}
