//! Arrows: the digits along the line add up to the number in the circle. They may repeat.

use super::checks;
use super::data::Rules;
use crate::Cell;
use crate::variant::clue::Demand;
use crate::variant::error::Error;
use crate::variant::frame::Frame;
use crate::variant::model::Model;

/// No line of a 9x9 grid adds up to a number of more places.
const MAX_PLACES: usize = 3;

pub(super) fn check(rules: &mut Rules, frame: Frame) -> Result<(), Error> {
    let (field, pills) = ("pill_arrows", &rules.pill_arrows);
    checks::groups("arrows", rules.arrows.iter(), 2..=frame.size() + 1, frame)?;
    checks::groups(field, pills.iter().map(|pill| &pill.circle), 1..=MAX_PLACES, frame)?;
    checks::groups(field, pills.iter().map(|pill| &pill.line), 1..=frame.cell_count(), frame)?;
    if frame.size() > 9 && !pills.is_empty() {
        return Err(Error::rule(field, "digits above 9 make no decimal number"));
    }
    let whole = pills.iter().map(|pill| [&pill.circle[..], &pill.line].concat());
    checks::groups(field, whole, 2..=frame.cell_count(), frame)
}

pub(super) fn add(rules: &Rules, model: &mut Model) {
    rules.arrows.iter().for_each(|arrow| add_one(&arrow[..1], &arrow[1..], model));
    rules.pill_arrows.iter().for_each(|pill| add_one(&pill.circle, &pill.line, model));
}

fn add_one(circle: &[Cell], line: &[Cell], model: &mut Model) {
    let places = (0..circle.len() as u32).rev().map(|place| -10_i32.pow(place));
    let weights = places.chain(line.iter().map(|_| 1)).collect();
    model.add(circle.iter().chain(line).copied(), Demand::Balance(weights), || {
        let name = format!("the arrow from {} to {}", circle[0], line[line.len() - 1]);
        [name.clone(), format!("the digits along {name} add up to the number in its circle")]
    });
}
