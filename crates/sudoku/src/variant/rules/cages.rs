//! Killer cages: no digit repeats, and they add up to the sum if there is one.

use super::checks;
use super::data::Rules;
use crate::variant::clue::{Demand, HouseKind};
use crate::variant::error::Error;
use crate::variant::frame::Frame;
use crate::variant::model::Model;

pub(super) fn check(rules: &mut Rules, frame: Frame) -> Result<(), Error> {
    let size = frame.size();
    checks::groups("cages", rules.cages.iter().map(|cage| &cage.cells), 1..=size, frame)?;
    for cage in &rules.cages {
        let (first, cells) = (cage.cells[0], cage.cells.len());
        let least = cells * (cells + 1) / 2;
        let most = least + cells * (size - cells);
        if let Some(sum) = cage.sum.filter(|&sum| !(least..=most).contains(&(sum as usize))) {
            let problem =
                format!("the one at {first} can add up to between {least} and {most}, not {sum}");
            return Err(Error::rule("cages", problem));
        }
    }
    Ok(())
}

pub(super) fn add(rules: &Rules, model: &mut Model) {
    for cage in &rules.cages {
        let demand = match cage.sum {
            _ if cage.cells.len() == model.frame.size() => Demand::House(HouseKind::Extra),
            Some(sum) => Demand::Cage(sum as i32),
            None => Demand::Distinct,
        };
        let mut cells = cage.cells.clone();
        cells.sort_unstable();
        let first = cells[0];
        model.add(cells, demand, || match cage.sum {
            Some(sum) => [
                format!("the {sum} cage at {first}"),
                format!("the cage at {first} adds up to {sum}"),
            ],
            None => {
                [format!("the cage at {first}"), format!("no digit repeats in the cage at {first}")]
            }
        });
    }
}
