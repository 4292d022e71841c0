//! Thermometers: digits rise from the bulb.

use std::sync::Arc;

use super::checks;
use super::data::Rules;
use crate::variant::clue::{Custom, Demand, Mask, between, highest, lowest};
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
        model.add(line.iter().copied(), Demand::Custom(Arc::new(Rising)), words);
    }
}

struct Rising;

impl Custom for Rising {
    fn allows(&self, digits: &[u8]) -> bool {
        digits.iter().filter(|&&digit| digit != 0).is_sorted_by(|a, b| a < b)
    }

    fn narrow(&self, masks: &mut [Mask]) {
        for index in 1..masks.len() {
            masks[index] &= !between(1, lowest(masks[index - 1]));
        }
        for index in (1..masks.len()).rev() {
            masks[index - 1] &= between(1, highest(masks[index]) - 1);
        }
    }
}
