//! The candidates at one node of the search, and the work that their changes have made due.

use crate::variant::clue::Mask;

/// Constraints come in tiers, cheapest first. Three are used, and four make [`Due`] one vector.
pub(super) const TIERS: usize = 4;

/// For each tier, a bit for each of its batches of constraints.
pub(super) type Due = [u32; TIERS];

/// A cell has no candidate left.
pub(super) struct Wipeout;

#[derive(Default)]
pub(super) struct State {
    pub masks: Vec<Mask>,
    /// For each cell, the constraints that read it.
    pub readers: Vec<Due>,
    pub due: Due,
    /// The cells that have come down to one digit, which their peers have yet to lose.
    pub settled: Vec<usize>,
}

impl State {
    /// Goes back to candidates from which nothing more could be struck.
    pub fn restore(&mut self, masks: &[Mask]) {
        self.masks.copy_from_slice(masks);
        self.settled.clear();
        self.due = Due::default();
    }

    /// Strikes all but these digits.
    #[inline(always)]
    pub fn keep(&mut self, cell: usize, digits: Mask) -> Result<(), Wipeout> {
        let (before, readers) = (self.masks[cell], self.readers[cell]);
        // Whether anything is struck cannot be foreseen, so this does not branch on it.
        let (after, struck) = (before & digits, u32::from(before & !digits != 0).wrapping_neg());
        self.masks[cell] = after;
        self.due = std::array::from_fn(|tier| self.due[tier] | (readers[tier] & struck));
        if (after & after.wrapping_sub(1)) | !struck == 0 {
            if after == 0 {
                return Err(Wipeout);
            }
            self.settled.push(cell);
        }
        Ok(())
    }

    /// Strikes a settled cell's digit from its peers, or fails with one that has no other. This is
    /// [`State::keep`] for each, with the work that is due held in registers.
    #[inline(always)]
    pub fn strike(&mut self, cell: usize, peers: &[u16]) -> Result<(), usize> {
        let (digit, mut due) = (self.masks[cell], self.due);
        let (masks, readers) = (&mut self.masks[..], &self.readers[..]);
        for peer in peers.iter().copied().map(usize::from) {
            let before = masks[peer];
            let (after, struck) = (before & !digit, u32::from(before & digit != 0).wrapping_neg());
            masks[peer] = after;
            due = std::array::from_fn(|tier| due[tier] | (readers[peer][tier] & struck));
            if (after & after.wrapping_sub(1)) | !struck == 0 {
                if after == 0 {
                    return Err(peer);
                }
                self.settled.push(peer);
            }
        }
        self.due = due;
        Ok(())
    }

    /// The digits that any of these cells has.
    #[inline(always)]
    pub fn union(&self, cells: &[usize]) -> Mask {
        cells.iter().fold(0, |all, &cell| all | self.masks[cell])
    }
}
