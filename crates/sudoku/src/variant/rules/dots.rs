//! Kropki dots: a white one joins digits that differ by 1, and a black one digits of which one is
//! twice the other. A number on the dot replaces the 1 or the 2.

use super::checks;
use super::data::{Dot, Marker, Rules};
use crate::Cell;
use crate::variant::clue::{Demand, Relation};
use crate::variant::error::Error;
use crate::variant::frame::Frame;
use crate::variant::model::Model;

pub(super) fn check(rules: &mut Rules, frame: Frame) -> Result<(), Error> {
    checks::pairs("white_dots", &rules.white_dots, frame)?;
    checks::pairs("black_dots", &rules.black_dots, frame)?;
    let size = frame.size() as u32;
    for (field, dots, marker, values) in [
        ("differences", &rules.differences, Marker::WhiteDots, 1..=size - 1),
        ("ratios", &rules.ratios, Marker::BlackDots, 2..=size),
    ] {
        checks::groups(field, dots.iter().map(|dot| dot.cells), 2..=2, frame)?;
        if let Some(Dot { value, cells: [a, b] }) = dots.iter().find(|d| !values.contains(&d.value))
        {
            return Err(Error::rule(field, format!("no digits in {a} and {b} can give {value}")));
        }
        if rules.negative.contains(&marker) && !dots.is_empty() {
            let problem = format!("with {field}, it is unclear what a missing dot rules out");
            return Err(Error::rule("negative", problem));
        }
    }
    Ok(())
}

/// Every pair that has a dot of any kind.
pub(super) fn dotted(rules: &Rules) -> impl Iterator<Item = [Cell; 2]> {
    let numbered = rules.differences.iter().chain(&rules.ratios).map(|dot| dot.cells);
    rules.white_dots.iter().chain(&rules.black_dots).copied().chain(numbered)
}

fn has_ratio(a: i32, b: i32, ratio: i32) -> bool {
    a == ratio * b || b == ratio * a
}

pub(super) fn add(rules: &Rules, model: &mut Model) {
    let size = model.frame.size();
    let all = |plain: &[[Cell; 2]], value, numbered: &[Dot]| -> Vec<Dot> {
        plain.iter().map(|&cells| Dot { value, cells }).chain(numbered.to_vec()).collect()
    };
    for Dot { value, cells: [a, b] } in all(&rules.white_dots, 1, &rules.differences) {
        let relation = Relation::new(size, |a, b| a.abs_diff(b) == value);
        model.add([a, b], Demand::Steps(relation), || {
            let name = format!("the white dot between {a} and {b}");
            [name, format!("{a} and {b} differ by {value}, as their white dot shows")]
        });
    }
    for Dot { value, cells: [a, b] } in all(&rules.black_dots, 2, &rules.ratios) {
        let relation = Relation::new(size, |a, b| has_ratio(a, b, value as i32));
        model.add([a, b], Demand::Steps(relation), || {
            let name = format!("the black dot between {a} and {b}");
            [name, format!("one of {a} and {b} is {value} times the other, as their dot shows")]
        });
    }
    // That all white dots are shown is the non-consecutive rule.
    if rules.negative.contains(&Marker::BlackDots) {
        let relation = Relation::new(size, |a, b| !has_ratio(a, b, 2));
        for [a, b] in checks::unmarked_neighbours(model.frame, dotted(rules)) {
            model.add([a, b], Demand::Steps(relation.clone()), || {
                let says = format!("{a} and {b} have no dot, so neither is twice the other");
                [format!("the neighbours {a} and {b}"), says]
            });
        }
    }
}
