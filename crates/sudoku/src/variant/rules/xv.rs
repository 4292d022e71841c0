//! X and V: the digits on the two sides add up to 10, or to 5.

use super::checks;
use super::data::{Marker, Rules};
use crate::variant::clue::{Demand, Relation};
use crate::variant::error::Error;
use crate::variant::frame::Frame;
use crate::variant::model::Model;

pub(super) fn check(rules: &mut Rules, frame: Frame) -> Result<(), Error> {
    checks::pairs("x", &rules.x, frame)?;
    checks::pairs("v", &rules.v, frame)
}

pub(super) fn add(rules: &Rules, model: &mut Model) {
    let size = model.frame.size();
    for (pairs, marker, letter, sum) in
        [(&rules.x, Marker::X, 'X', 10), (&rules.v, Marker::V, 'V', 5)]
    {
        for &[a, b] in pairs {
            model.add([a, b], Demand::Steps(Relation::new(size, |a, b| a + b == sum)), || {
                let name = format!("the {letter} between {a} and {b}");
                [name, format!("{a} and {b} add up to {sum}, as their {letter} shows")]
            });
        }
        if !rules.negative.contains(&marker) {
            continue;
        }
        let relation = Relation::new(size, |a, b| a + b != sum);
        let marked = rules.x.iter().chain(&rules.v).copied();
        for [a, b] in checks::unmarked_neighbours(model.frame, marked) {
            model.add([a, b], Demand::Steps(relation.clone()), || {
                let says = format!("{a} and {b} have no {letter}, so they do not add up to {sum}");
                [format!("the neighbours {a} and {b}"), says]
            });
        }
    }
}
