//! Cells that are marked even or odd.

use super::checks;
use super::data::Rules;
use crate::variant::clue::{Demand, Mask};
use crate::variant::error::Error;
use crate::variant::frame::Frame;
use crate::variant::model::Model;

const ODD: Mask = 0x5555_5555;

pub(super) fn check(rules: &mut Rules, frame: Frame) -> Result<(), Error> {
    checks::groups("even", rules.even.chunks(1), 1..=1, frame)?;
    checks::groups("odd", rules.odd.chunks(1), 1..=1, frame)
}

pub(super) fn add(rules: &Rules, model: &mut Model) {
    for (cells, digits, word) in [(&rules.even, !ODD, "even"), (&rules.odd, ODD, "odd")] {
        for &cell in cells {
            let words = || [format!("the {word} cell {cell}"), format!("{cell} is marked {word}")];
            model.add([cell], Demand::Only(digits), words);
        }
    }
}
