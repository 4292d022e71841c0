//! Printed pencil marks, as in Sukaku: a cell holds one of the digits that it shows.

use super::data::Rules;
use crate::variant::clue::Demand;
use crate::variant::error::Error;
use crate::variant::frame::Frame;
use crate::variant::model::Model;
use crate::{Digits, digit_of_symbol};

pub(super) fn check(rules: &mut Rules, frame: Frame) -> Result<(), Error> {
    let refuse = |problem| Err(Error::rule("given_candidates", problem));
    let (marks, cells) = (&mut rules.given_candidates, frame.cell_count());
    if marks.iter().all(String::is_empty) {
        marks.clear();
    } else if marks.len() != cells {
        return refuse(format!("there are {} strings for {cells} cells", marks.len()));
    }
    for (index, symbols) in marks.iter().enumerate() {
        let cell = frame.cell_at(index);
        let fits = |digit| frame.contains(cell) && frame.digits().contains(digit);
        if let Some(symbol) = symbols.chars().find(|&it| !digit_of_symbol(it).is_some_and(fits)) {
            return refuse(format!("{cell} cannot hold {symbol:?}"));
        }
    }
    Ok(())
}

pub(super) fn add(rules: &Rules, model: &mut Model) {
    for (index, symbols) in rules.given_candidates.iter().enumerate() {
        let digits: Digits = symbols.chars().filter_map(digit_of_symbol).collect();
        let cell = model.frame.cell_at(index);
        if !digits.is_empty() {
            model.add([cell], Demand::Only(digits.bits()), || {
                let name = format!("the printed marks of {cell}");
                [name, format!("{cell} holds one of its printed marks, {digits}")]
            });
        }
    }
}
