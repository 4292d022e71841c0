//! How each rule is drawn. Lengths are in cells.

use super::drawing::{CENTRE, Grey, INK, LEFT, PAPER, SOFT_INK};
use super::font;
use super::plan::{Plan, Point, centre, corner, towards};
use crate::Cell;
use crate::variant::clue::{Demand, HouseKind};
use crate::variant::{Cage, Diagonal, Frame, Rules};

const WINDOW: Grey = 222;
const SHAPE: Grey = 205;
const STROKE: Grey = 140;

const STROKE_WIDTH: f32 = 0.035;
const CIRCLE: f32 = 0.39;
const DOT: f32 = 0.12;
const SMALL_TYPE: f32 = 0.25;
const CLUE_TYPE: f32 = 0.4;

const CAGE_INSET: f32 = 0.1;
const CAGE_WIDTH: f32 = 0.016;
const DASH_PERIOD: f32 = 0.125;

/// What lies under the grid's lines.
pub(super) fn ground(plan: &mut Plan, rules: &Rules, frame: Frame) {
    let windows = Rules { windoku: rules.windoku, ..Rules::default() }.model(frame, false).clues;
    for window in windows.iter().filter(|it| matches!(it.demand, Demand::House(HouseKind::Extra))) {
        plan.rectangle(
            corner(frame.cell_at(window.cells[0])),
            [frame.size().isqrt() as f32; 2],
            WINDOW,
        );
    }
    for &cell in &rules.even {
        plan.rectangle(centre(cell).map(|at| at - CIRCLE), [2.0 * CIRCLE; 2], SHAPE);
    }
    rules.odd.iter().for_each(|&cell| plan.disc(centre(cell), CIRCLE, SHAPE));
    for line in &rules.thermos {
        plan.line(&centres(line), 0.28, SHAPE);
        plan.disc(centre(line[0]), CIRCLE, SHAPE);
    }
    for [left, top] in frame.grids().map(corner) {
        let [right, bottom] = [left, top].map(|at| at + frame.size() as f32);
        for (diagonal, ends) in [
            (Diagonal::Falling, [[left, top], [right, bottom]]),
            (Diagonal::Rising, [[left, bottom], [right, top]]),
        ] {
            if rules.diagonals || rules.diagonal == Some(diagonal) {
                plan.line(&ends, STROKE_WIDTH, STROKE);
            }
        }
    }
    rules.arrows.iter().for_each(|cells| arrow(plan, &cells[..1], &cells[1..]));
    rules.pill_arrows.iter().for_each(|pill| arrow(plan, &pill.circle, &pill.line));
}

/// What lies over them.
pub(super) fn top(plan: &mut Plan, rules: &Rules) {
    rules.cages.iter().for_each(|cage| outline(plan, &cage.cells));
    rules.cages.iter().for_each(|cage| sum(plan, cage));
    for (plain, numbered, fill) in
        [(&rules.white_dots, &rules.differences, PAPER), (&rules.black_dots, &rules.ratios, INK)]
    {
        plain.iter().for_each(|&cells| dot(plan, cells, DOT, fill));
        for numbered in numbered {
            dot(plan, numbered.cells, 1.4 * DOT, fill);
            let at = between(numbered.cells);
            plan.text(&numbered.value.to_string(), at, CENTRE, SMALL_TYPE, PAPER - fill);
        }
    }
    for (pairs, letter) in [(&rules.x, "X"), (&rules.v, "V")] {
        for &cells in pairs {
            plan.disc(between(cells), 1.4 * DOT, PAPER);
            plan.text(letter, between(cells), CENTRE, 0.8 * CLUE_TYPE, INK);
        }
    }
    let Some(sandwich) = &rules.sandwich else { return };
    for (sums, is_row) in [(&sandwich.rows, true), (&sandwich.cols, false)] {
        for (line, sum) in sums.iter().enumerate().filter_map(|(line, sum)| Some((line, (*sum)?))) {
            let at = if is_row { [-0.5, line as f32 + 0.5] } else { [line as f32 + 0.5, -0.5] };
            plan.text(&sum.to_string(), at, CENTRE, CLUE_TYPE, INK);
        }
    }
}

/// A cell's printed pencil marks.
pub(super) fn candidates(plan: &mut Plan, cell: Cell, symbols: &str) {
    let size = CLUE_TYPE.min(2.0 * CIRCLE / font::width(symbols));
    plan.text(symbols, centre(cell), CENTRE, size, SOFT_INK);
}

fn centres(cells: &[Cell]) -> Vec<Point> {
    cells.iter().copied().map(centre).collect()
}

fn between([a, b]: [Cell; 2]) -> Point {
    [0, 1].map(|axis| centre(a)[axis].midpoint(centre(b)[axis]))
}

fn dot(plan: &mut Plan, cells: [Cell; 2], radius: f32, fill: Grey) {
    plan.disc(between(cells), radius, INK);
    plan.disc(between(cells), radius - CAGE_WIDTH * 1.5, fill);
}

fn arrow(plan: &mut Plan, circle: &[Cell], line: &[Cell]) {
    let apart =
        |cell: &&Cell| cell.row().abs_diff(line[0].row()) + cell.col().abs_diff(line[0].col());
    let start = circle.iter().min_by_key(apart).into_iter().chain(line);
    let points: Vec<Point> = start.copied().map(centre).collect();
    plan.line(&points, STROKE_WIDTH, STROKE);
    let (tip, before) = (points[points.len() - 1], points[points.len() - 2]);
    let back = towards(tip, before, 0.16);
    let across = [back[1] - tip[1], tip[0] - back[0]];
    let [left, right] = [1.0, -1.0].map(|side| [0, 1].map(|it| back[it] + side * across[it]));
    plan.line(&[left, tip, right], STROKE_WIDTH, STROKE);
    plan.line(&centres(circle), 2.0 * CIRCLE, STROKE);
    plan.line(&centres(circle), 2.0 * (CIRCLE - STROKE_WIDTH), PAPER);
}

/// A dashed line just inside the cage's edge.
fn outline(plan: &mut Plan, cells: &[Cell]) {
    for &cell in cells {
        let has = |[right, down]: [isize; 2]| {
            let at = cell.row().checked_add_signed(down).zip(cell.col().checked_add_signed(right));
            at.is_some_and(|(row, col)| cells.contains(&Cell::new(row, col)))
        };
        for out in [[0, -1], [1, 0], [0, 1], [-1, 0]].into_iter().filter(|&out| !has(out)) {
            let [from, to] = [1, -1].map(|way| {
                let along = [way * out[1], way * out[0]];
                // Short of an outer corner, on to the next cell, or round an inner corner.
                let reach = match (has(along), has([along[0] + out[0], along[1] + out[1]])) {
                    (false, _) => 0.5 - CAGE_INSET,
                    (true, false) => 0.5,
                    (true, true) => 0.5 + CAGE_INSET,
                };
                let offset = |axis: usize| {
                    out[axis] as f32 * (0.5 - CAGE_INSET) + along[axis] as f32 * reach
                };
                [0, 1].map(|axis| centre(cell)[axis] + offset(axis))
            });
            dashes(plan, from, to);
        }
    }
}

/// Half a dash stands at each end, so that lines join up.
fn dashes(plan: &mut Plan, from: Point, to: Point) {
    let length = (to[0] - from[0]).hypot(to[1] - from[1]);
    let count = (length / DASH_PERIOD).round();
    for dash in 0..=count as usize {
        let end = |side: f32| ((dash as f32 + side * 0.22) / count).clamp(0.0, 1.0) * length;
        plan.rule(towards(from, to, end(-1.0)), towards(from, to, end(1.0)), CAGE_WIDTH, INK);
    }
}

fn sum(plan: &mut Plan, cage: &Cage) {
    let (Some(sum), Some(&first)) = (cage.sum, cage.cells.iter().min()) else { return };
    let (text, [x, y]) = (sum.to_string(), corner(first).map(|at| at + 0.05));
    plan.rectangle([x, y], [SMALL_TYPE * font::width(&text) + 0.05, SMALL_TYPE], PAPER);
    plan.text(&text, [x + 0.02, y + SMALL_TYPE / 2.0], LEFT, SMALL_TYPE, INK);
}
