//! The cells that a cage and a house share, and the digits that they are known to hold.
//!
//! Each part has a variable after those of the cells: the digits that it may yet be without. The
//! house and the cage both strike from it, and so learn of each other: a digit that the cage must
//! hold in the part leaves the rest of the house, and one that the house has only there is in the
//! cage's combination.

use super::state::{State, Wipeout};
use crate::Shape;
use crate::digits::set_bits;
use crate::variant::clue::Mask;
use crate::variant::combinations::if_single;

/// A part, seen from its cage.
pub(super) struct Part {
    pub variable: usize,
    /// A bit for each of the cage's cells that lies outside it.
    pub outside: u32,
}

impl Part {
    /// Strikes those of its cage's `unplaced` digits that the part is known to hold from the rest
    /// of the cage.
    #[inline(always)]
    pub fn claim(&self, cage: &[usize], state: &mut State, unplaced: Mask) -> Result<(), Wipeout> {
        let held = unplaced & !state.masks[self.variable];
        if held & self.elsewhere(cage, state) != 0 {
            set_bits(self.outside).try_for_each(|position| state.keep(cage[position], !held))?;
        }
        Ok(())
    }

    /// Notes which of the digits that its cage must hold have no place outside it.
    #[inline(always)]
    pub fn pin(&self, cage: &[usize], state: &mut State, held: Mask) {
        state.keep_quietly(self.variable, !held | self.elsewhere(cage, state));
    }

    #[inline(always)]
    fn elsewhere(&self, cage: &[usize], state: &State) -> Mask {
        let mask = |(position, &cell): (usize, &usize)| {
            state.masks[cell] & (self.outside >> position & 1).wrapping_neg()
        };
        cage.iter().enumerate().map(mask).fold(0, |all, mask| all | mask)
    }
}

/// A house with the parts that cages cut from it.
pub(super) struct Parted<'a> {
    pub cells: &'a [usize],
    pub variables: Vec<usize>,
    /// For each cell, its part's place in `variables`, or the place after the last.
    pub parts: Vec<u8>,
}

impl Parted<'_> {
    #[inline(always)]
    pub fn revise(&self, state: &mut State) -> Result<(), Wipeout> {
        // A part has two cells or more, so this is more than enough, and a power of two.
        const SLOTS: usize = (Shape::MAX_SIZE / 2 + 1).next_power_of_two();
        let cells = || {
            self.cells.iter().zip(&self.parts).map(|(&it, &part)| (it, usize::from(part) % SLOTS))
        };
        let (mut offered, mut settled) = ([0; SLOTS], 0);
        for (cell, part) in cells() {
            offered[part] |= state.masks[cell];
            settled |= if_single(state.masks[cell]);
        }
        let (mut once, mut twice) = (0, 0);
        for offered in &offered[..=self.variables.len()] {
            twice |= once & offered;
            once |= offered;
        }
        for (part, &variable) in self.variables.iter().enumerate() {
            // A settled digit is no news to the cage.
            let (spare, _) = state.keep_quietly(variable, !offered[part] | twice | settled);
            let taken = !spare & twice;
            if taken != 0 {
                let mut others = cells().filter(|&(_, other)| other != part);
                others.try_for_each(|(cell, _)| state.keep(cell, !taken))?;
            }
        }
        Ok(())
    }
}
