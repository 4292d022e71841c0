//! Where a technique has found nothing, and so need not look again until the marks there change.
//!
//! A hard step strikes a mark or two, and then every easier technique is tried again. Most of them
//! look at one digit or one house at a time.

use std::cell::Cell;

use super::Technique;

/// For each digit or each house, a bit for each technique.
#[derive(Clone)]
pub(crate) struct Barren(Vec<Cell<u64>>);

/// Set, in place of a technique's bit, where all of them have been asked about at once.
const SURVEYED: u64 = 1 << (u64::BITS - 1);

const _: () = {
    let count = Technique::ALL.len() + Technique::FOR_HINTS.len() + Technique::FOR_RULES.len();
    assert!(count < u64::BITS as usize);
};

impl Barren {
    pub fn new(places: usize) -> Self {
        Self(vec![Cell::new(0); places])
    }

    pub fn has(&self, place: usize, technique: Technique) -> bool {
        self.0[place].get() >> technique as u32 & 1 == 1
    }

    pub fn note(&self, place: usize, technique: Technique) {
        self.0[place].update(|known| known | 1 << technique as u32);
    }

    /// Asks whether no technique at all can find anything there, unless that has been asked.
    pub fn survey(&self, place: usize, is_barren: impl FnOnce() -> bool) {
        if self.0[place].get() & SURVEYED == 0 {
            self.0[place].update(|known| if is_barren() { u64::MAX } else { known | SURVEYED });
        }
    }

    pub fn forget(&mut self, place: usize) {
        self.0[place].set(0);
    }
}
