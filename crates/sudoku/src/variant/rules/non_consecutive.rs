//! Cells that share a side do not hold consecutive digits, unless a dot stands between them.

use super::data::{Marker, Rules};
use super::{checks, dots};
use crate::variant::clue::{Demand, Relation};
use crate::variant::model::Model;

pub(super) fn add(rules: &Rules, model: &mut Model) {
    if !rules.non_consecutive && !rules.negative.contains(&Marker::WhiteDots) {
        return;
    }
    // Neighbours also share a line, and saying so here lets 4 or 5 in one strike both from the
    // other.
    let relation = Relation::new(model.frame.size(), |a, b| a.abs_diff(b) > 1);
    for [a, b] in checks::unmarked_neighbours(model.frame, dots::dotted(rules)) {
        model.add([a, b], Demand::Steps(relation.clone()), || {
            let says = format!("{a} and {b} can be neither equal nor consecutive");
            [format!("the neighbours {a} and {b}"), says]
        });
    }
}
