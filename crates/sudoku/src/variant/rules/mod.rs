//! The rules, one file each.
//!
//! A rule's file has a `check`, which refuses what is written wrongly, and an `add`, which puts the
//! rule as clues. A new rule is such a file, its field in [`Rules`] and its line in `EACH`.

mod arrows;
mod cages;
mod checks;
mod chess;
mod data;
mod diagonals;
mod dots;
mod given_candidates;
mod lines;
mod non_consecutive;
mod parity;
mod regions;
mod samurai;
mod sandwich;
mod thermos;
mod windoku;
mod xv;

pub use data::{Cage, Diagonal, Dot, Layout, Marker, PillArrow, Rules, Sandwich};

use super::error::Error;
use super::frame::Frame;
use super::model::Model;

type Check = fn(&mut Rules, Frame) -> Result<(), Error>;
type Add = fn(&Rules, &mut Model);

const ALWAYS_FITS: Check = |_, _| Ok(());

/// Houses come first, in the order in which a repeated digit is blamed on them.
const EACH: &[(Check, Add)] = &[
    (samurai::check, lines::add),
    (regions::check, regions::add),
    (diagonals::check, diagonals::add),
    (windoku::check, windoku::add),
    (cages::check, cages::add),
    (parity::check, parity::add),
    (given_candidates::check, given_candidates::add),
    (thermos::check, thermos::add),
    (arrows::check, arrows::add),
    (dots::check, dots::add),
    (xv::check, xv::add),
    (ALWAYS_FITS, chess::add),
    (ALWAYS_FITS, non_consecutive::add),
    (sandwich::check, sandwich::add),
];

impl Rules {
    /// The rules in their usual form, if they fit the frame.
    pub(super) fn checked(mut self, frame: Frame) -> Result<Self, Error> {
        EACH.iter().try_for_each(|(check, _)| check(&mut self, frame))?;
        Ok(self)
    }

    /// The clues of checked rules.
    pub(crate) fn model(&self, frame: Frame, is_worded: bool) -> Model {
        let mut model = Model::new(frame, is_worded);
        EACH.iter().for_each(|(_, add)| add(self, &mut model));
        model
    }
}
