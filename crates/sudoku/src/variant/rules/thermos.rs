//! Thermometers: digits rise from the bulb.

use super::checks;
use super::data::Rules;
use crate::variant::clue::{Demand, Relation};
use crate::variant::error::Error;
use crate::variant::frame::Frame;
use crate::variant::model::Model;

pub(super) fn check(rules: &mut Rules, frame: Frame) -> Result<(), Error> {
    checks::groups("thermos", rules.thermos.iter(), 2..=frame.size(), frame)
}

pub(super) fn add(rules: &Rules, model: &mut Model) {
    for line in &rules.thermos {
        let words = || {
            let name = format!("the thermometer from {} to {}", line[0], line[line.len() - 1]);
            [name.clone(), format!("digits rise along {name}")]
        };
        model.add(line.iter().copied(), Demand::Distinct, words);
        model.add(
            line.iter().copied(),
            Demand::Steps(Relation::new(model.frame.size(), |a, b| a < b)),
            words,
        );
    }
}
