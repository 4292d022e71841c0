//! One grid with its rules and digits. Lengths are in cells.

use super::drawing::{CENTRE, Grey, INK};
use super::marks;
use super::plan::{Plan, centre, corner};
use super::symbols::Symbols;
use crate::variant::clue::{Demand, HouseKind};
use crate::variant::{Filling, Frame, Rules};
use crate::{Cell, Grid, digit_of_symbol};

const THIN_LINE: Grey = 70;
const SHADE: Grey = 228;

const THIN_WIDTH: f32 = 0.02;
const THICK_WIDTH: f32 = 0.06;
const DIGIT_SIZE: f32 = 0.64;

/// The cells that are filled in `shaded` get a grey ground, unless windows need it.
pub(super) fn draw(
    plan: &mut Plan,
    digits: &Filling,
    rules: &Rules,
    shaded: Option<&Grid>,
    symbols: &Symbols,
) {
    let frame = digits.frame();
    for given in shaded.iter().filter(|_| !rules.windoku).flat_map(|grid| grid.filled()) {
        plan.rectangle(corner(given.cell), [1.0; 2], SHADE);
    }
    marks::ground(plan, rules, frame);
    let boxes = box_of_each_cell(rules, frame);
    lines(plan, frame, &boxes, |a, b| a.or(b).is_some(), THIN_WIDTH, THIN_LINE);
    lines(plan, frame, &boxes, |a, b| a != b, THICK_WIDTH, INK);
    marks::top(plan, rules);
    for (index, printed) in rules.given_candidates.iter().enumerate() {
        if !printed.is_empty() && digits.digits()[index] == 0 {
            let printed = printed.chars().filter_map(digit_of_symbol).map(|it| symbols.of(it));
            marks::candidates(plan, frame.cell_at(index), &printed.collect::<String>());
        }
    }
    for placed in digits.filled() {
        plan.text(
            &symbols.of(placed.digit).to_string(),
            centre(placed.cell),
            CENTRE,
            DIGIT_SIZE,
            INK,
        );
    }
}

fn box_of_each_cell(rules: &Rules, frame: Frame) -> Vec<Option<usize>> {
    let mut boxes = vec![None; frame.cell_count()];
    for (number, clue) in rules.model(frame, false).clues.iter().enumerate() {
        if matches!(clue.demand, Demand::House(HouseKind::Box)) {
            clue.cells.iter().for_each(|&cell| boxes[cell] = Some(number));
        }
    }
    boxes
}

/// Draws the edges that `parts` picks by the boxes on their two sides, each straight run as one.
fn lines(
    plan: &mut Plan,
    frame: Frame,
    boxes: &[Option<usize>],
    parts: fn(Option<usize>, Option<usize>) -> bool,
    width: f32,
    grey: Grey,
) {
    for is_upright in [true, false] {
        let cell =
            |line, along| if is_upright { Cell::new(along, line) } else { Cell::new(line, along) };
        let box_of = |cell| frame.contains(cell).then(|| boxes[frame.index_of(cell)]).flatten();
        for line in 0..=frame.side() {
            let before = |along| line.checked_sub(1).and_then(|line| box_of(cell(line, along)));
            let is_drawn = |&along: &usize| parts(before(along), box_of(cell(line, along)));
            let edges: Vec<usize> = (0..frame.side()).filter(is_drawn).collect();
            for run in edges.chunk_by(|a, b| a + 1 == *b) {
                let [from, to] =
                    [run[0], run[0] + run.len()].map(|along| corner(cell(line, along)));
                plan.rule(from, to, width, grey);
            }
        }
    }
}
