//! What can be worked out from a puzzle's rules before any digit is looked at. All of it is empty
//! for a classic puzzle.

use std::borrow::Cow;

use crate::variant::Rules;
use crate::variant::clue::{Demand, HouseKind, Mask};
use crate::variant::combinations;
use crate::variant::derived::{self, Cover, Crossing, Equation, Leftovers};
use crate::variant::model::Model;

/// Players do not look for sums of more cells than this, filled ones included.
const LONGEST_SUM: usize = 8;

/// Houses and cages are given by their numbers among the model's clues.
#[derive(Default)]
pub(crate) struct Known {
    /// The cages whose sets of digits can be listed.
    pub cages: Vec<Cage>,
    /// The other clues that do more than forbid repeats.
    pub others: Vec<usize>,
    /// Each sum with the fewest houses that give it.
    pub sums: Vec<(Vec<usize>, Equation)>,
    pub leftovers: Vec<Leftovers>,
    /// Lines that windows fill but for one house's worth of cells, and those cells.
    pub hidden_windows: Vec<(Vec<usize>, Vec<usize>)>,
}

pub(crate) struct Cage {
    pub clue: usize,
    pub sum: i32,
    pub sets: Cow<'static, [Mask]>,
}

impl Known {
    pub fn new(model: &Model, rules: &Rules) -> Self {
        let (mut known, size) = (Self::default(), model.frame.size());
        for (number, clue) in model.clues.iter().enumerate() {
            match clue.demand {
                Demand::Cage(sum) => match combinations::sets(size, clue.cells.len(), sum) {
                    Some(sets) => known.cages.push(Cage { clue: number, sum, sets }),
                    None => known.others.push(number),
                },
                _ if clue.demand.forbids_repeats() => {}
                _ => known.others.push(number),
            }
        }
        if let Some(cover) = Cover::new(model) {
            known.sums = sums(model, cover);
        }
        if rules.regions.is_some() {
            known.leftovers = derived::leftovers(model, size / 2 + 1);
        }
        if rules.windoku {
            let hidden = |lines: Vec<usize>| Some((lines.clone(), hidden_window(model, &lines)?));
            known.hidden_windows =
                derived::runs_of_lines(model).into_iter().filter_map(hidden).collect();
        }
        known
    }
}

fn sums(model: &Model, mut cover: Cover) -> Vec<(Vec<usize>, Equation)> {
    let mut sums: Vec<(Vec<usize>, Equation)> = Vec::new();
    derived::for_each_set_of_houses(model, |houses| {
        for crossing in [Crossing::Leave, Crossing::Take, Crossing::Nearest] {
            let equation = cover.equation(houses, crossing, LONGEST_SUM);
            let is_new = |new: &Equation| !sums.iter().any(|(_, old)| old.repeats(new));
            sums.extend(equation.filter(is_new).map(|equation| (houses.to_vec(), equation)));
        }
    });
    sums
}

fn hidden_window(model: &Model, lines: &[usize]) -> Option<Vec<usize>> {
    let mut rest: Vec<usize> = lines.iter().flat_map(|&it| model.clues[it].cells.clone()).collect();
    for clue in model.clues.iter().filter(|it| matches!(it.demand, Demand::House(HouseKind::Extra)))
    {
        if clue.cells.iter().all(|cell| rest.contains(cell)) {
            rest.retain(|cell| !clue.cells.contains(cell));
        }
    }
    rest.sort_unstable();
    (lines.len() > 1 && rest.len() == model.frame.size()).then_some(rest)
}
