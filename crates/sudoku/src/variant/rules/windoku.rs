//! Windoku: box-sized windows, one cell from the edges and from each other, hold each digit once.

use super::data::Rules;
use crate::Cell;
use crate::variant::clue::HouseKind;
use crate::variant::error::Error;
use crate::variant::frame::Frame;
use crate::variant::model::Model;

pub(super) fn check(rules: &mut Rules, frame: Frame) -> Result<(), Error> {
    if rules.windoku && frame.size().isqrt().pow(2) != frame.size() {
        return Err(Error::rule("windoku", "the grid must be 4x4, 9x9, 16x16 or 25x25"));
    }
    Ok(())
}

pub(super) fn add(rules: &Rules, model: &mut Model) {
    if !rules.windoku {
        return;
    }
    let (frame, side) = (model.frame, model.frame.size().isqrt());
    let starts = || (0..side - 1).map(|window| 1 + window * (side + 1));
    for corner in frame.grids() {
        for (top, left) in starts().flat_map(|top| starts().map(move |left| (top, left))) {
            let cell = |i| Cell::new(corner.row() + top + i / side, corner.col() + left + i % side);
            let name = || format!("the window at {}", cell(0));
            model.add_house(HouseKind::Extra, (0..frame.size()).map(cell), name);
        }
    }
}
