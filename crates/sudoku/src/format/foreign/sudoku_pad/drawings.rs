//! Rules from SudokuPad's drawings, by their usual looks. Every drawing must turn out to be part of
//! a rule that we have, or the puzzle is refused.
//!
//! Lengths are in cells. Points are `[y, x]`, with the centres of cells at halves.

use serde_json::Value;

use crate::Cell;
use crate::format::draft::{Draft, windows};
use crate::format::fault::Fault;
use crate::format::foreign::values::{is_set, list, text};
use crate::variant::{Diagonal, Dot, Frame, Sandwich};

/// How far a point may lie from a centre, an edge or a corner and still be on it.
const SLACK: f64 = 0.1;
/// Dots are about 0.3 wide. Bulbs, circles and the marks for even and odd are 0.7 to 0.85.
const WIDEST_DOT: f64 = 0.5;
/// A square this wide colours its cell, and a narrower one marks it as even.
const FULL_CELL: f64 = 0.95;
/// Of 255: the channels of a grey differ by less, and black and white lie this near their ends.
const COLOUR_SLACK: u8 = 40;

type Point = [f64; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fill {
    /// White, or none.
    White,
    Grey,
    Black,
    Coloured,
}

struct Shape {
    centre: Point,
    /// Width and height.
    size: [f64; 2],
    is_round: bool,
    fill: Fill,
    label: String,
}

pub fn read(json: &Value, words: &str, draft: &mut Draft) -> Result<(), Fault> {
    let frame = draft.frame;
    let shapes = list(&json["underlays"]).iter().chain(list(&json["overlays"]));
    let shapes: Option<Vec<Shape>> = shapes.map(Shape::of).collect();
    let shapes = shapes.ok_or_else(|| Fault::unknown_rule("a drawing without a place"))?;
    let circles = |is_solid: bool| -> Vec<Cell> {
        let fits = |shape: &&Shape| shape.is_circle() && (shape.fill != Fill::White) == is_solid;
        shapes.iter().filter(fits).filter_map(|shape| centre_of(shape.centre, frame)).collect()
    };
    let (bulbs, rings) = (circles(true), circles(false));
    for line in list(&json["lines"]) {
        read_line(&points(line), &bulbs, draft).ok_or_else(|| stranger("a line", line, frame))?;
    }
    for arrow in list(&json["arrows"]) {
        let cells = path(&points(arrow), frame).filter(|cells| rings.contains(&cells[0]));
        draft.rules.arrows.push(cells.ok_or_else(|| stranger("an arrow", arrow, frame))?);
    }
    let mut coloured = Vec::new();
    for shape in &shapes {
        let read = match centre_of(shape.centre, frame) {
            Some(cell) => read_in_cell(shape, cell, draft, &mut coloured),
            None => read_on_edge(shape, draft).or_else(|| read_sandwich(shape, draft)),
        };
        read.ok_or_else(|| {
            let what =
                if shape.label.is_empty() { "a mark" } else { &format!("{:?}", shape.label) };
            Fault::unknown_rule(format!("{what} {}", place(Some(shape.centre), frame)))
        })?;
    }
    judge_colours(coloured, words, draft);
    // Numbers outside the grid stand for many rules, and only the words tell which.
    if draft.rules.sandwich.is_some() && !words.to_lowercase().contains("sandwich") {
        draft.unread.push("its outside numbers, which were taken for sandwich sums".into());
    }
    Ok(())
}

fn judge_colours(mut coloured: Vec<Cell>, words: &str, draft: &mut Draft) {
    let mut windows = windows(draft.frame).concat();
    windows.sort_unstable();
    coloured.sort_unstable();
    if !coloured.is_empty() && coloured == windows {
        draft.rules.windoku = true;
    } else if !coloured.is_empty() && words.is_empty() {
        draft.unread.push("its coloured cells".into());
    }
}

/// A diagonal, or a thermometer that starts or ends in a bulb.
fn read_line(points: &[Point], bulbs: &[Cell], draft: &mut Draft) -> Option<()> {
    let (frame, rules) = (draft.frame, &mut draft.rules);
    if let Some(diagonal) = diagonal(points, frame) {
        rules.diagonals |= rules.diagonal.replace(diagonal).is_some_and(|other| other != diagonal);
        return Some(());
    }
    let mut cells = path(points, frame)?;
    match [cells.first()?, cells.last()?].map(|end| bulbs.contains(end)) {
        [true, false] => {}
        [false, true] => cells.reverse(),
        _ => return None,
    }
    rules.thermos.push(cells);
    Some(())
}

fn diagonal(points: &[Point], frame: Frame) -> Option<Diagonal> {
    let side = frame.side() as f64;
    let spans = is_near((points.first()?[0] - points.last()?[0]).abs(), side);
    let follows = |x_of: &dyn Fn(f64) -> f64| points.iter().all(|&[y, x]| is_near(x, x_of(y)));
    match spans {
        true if follows(&|y| y) => Some(Diagonal::Falling),
        true if follows(&|y| side - y) => Some(Diagonal::Rising),
        _ => None,
    }
}

fn read_in_cell(
    shape: &Shape,
    cell: Cell,
    draft: &mut Draft,
    coloured: &mut Vec<Cell>,
) -> Option<()> {
    let rules = &mut draft.rules;
    let starts = |lines: &[Vec<Cell>]| lines.iter().any(|line| line[0] == cell);
    let is_square = !shape.is_round && shape.is_large();
    match shape.fill {
        _ if !shape.label.is_empty() => return None,
        Fill::White if shape.is_circle() && starts(&rules.arrows) => {}
        Fill::White => return None,
        _ if shape.is_circle() && starts(&rules.thermos) => {}
        _ if is_square && shape.size[0] >= FULL_CELL => coloured.push(cell),
        Fill::Grey if shape.is_circle() => rules.odd.push(cell),
        Fill::Grey if is_square => rules.even.push(cell),
        _ => return None,
    }
    Some(())
}

fn read_on_edge(shape: &Shape, draft: &mut Draft) -> Option<()> {
    let ([y, x], frame, rules) = (shape.centre, draft.frame, &mut draft.rules);
    let between = |a, b| Some([centre_of(a, frame)?, centre_of(b, frame)?]);
    let pair =
        between([y - 0.5, x], [y + 0.5, x]).or_else(|| between([y, x - 0.5], [y, x + 0.5]))?;
    let is_dot = shape.is_round && shape.size.iter().all(|&length| length <= WIDEST_DOT);
    match (&*shape.label.to_uppercase(), shape.fill) {
        ("X", _) => rules.x.push(pair),
        ("V", _) => rules.v.push(pair),
        _ if !is_dot => return None,
        ("" | "1", Fill::White) => rules.white_dots.push(pair),
        ("" | "2", Fill::Black) => rules.black_dots.push(pair),
        (label, Fill::White) => rules.differences.push(Dot::new(label.parse().ok()?, pair)),
        (label, Fill::Black) => rules.ratios.push(Dot::new(label.parse().ok()?, pair)),
        _ => return None,
    }
    Some(())
}

/// A number just left of a row, or just above a column.
fn read_sandwich(shape: &Shape, draft: &mut Draft) -> Option<()> {
    let ([y, x], frame, sum) = (shape.centre, draft.frame, shape.label.parse().ok()?);
    let none = || Sandwich::new(vec![None; frame.size()], vec![None; frame.size()]);
    let sums = draft.rules.sandwich.get_or_insert_with(none);
    let line = match centre_of([y, x + 1.0], frame) {
        Some(first) if x < 0.0 => &mut sums.rows[first.row()],
        _ => &mut sums.cols[centre_of([y + 1.0, x], frame).filter(|_| y < 0.0)?.col()],
    };
    line.replace(sum).is_none().then_some(())
}

impl Shape {
    fn of(json: &Value) -> Option<Self> {
        Some(Self {
            centre: point(&json["center"])?,
            size: ["width", "height"].map(|key| json[key].as_f64().unwrap_or(0.0)),
            is_round: is_set(&json["rounded"]),
            fill: Fill::of(&text(&json["backgroundColor"])),
            label: text(&json["text"]),
        })
    }

    /// As wide as high, and larger than a dot.
    fn is_large(&self) -> bool {
        self.size[0] > WIDEST_DOT && is_near(self.size[0], self.size[1])
    }

    fn is_circle(&self) -> bool {
        self.is_round && self.is_large()
    }
}

impl Fill {
    /// From `#rgb` or `#rrggbb`, perhaps with an opacity, as it looks on white.
    fn of(colour: &str) -> Self {
        let figures = colour.strip_prefix('#').unwrap_or("?").chars().map(|it| it.to_digit(16));
        let channels: Vec<u32> = match figures.collect::<Option<Vec<u32>>>() {
            Some(short) if short.len() <= 4 => short.iter().map(|figure| figure * 0x11).collect(),
            Some(long) => long.chunks_exact(2).map(|pair| pair[0] << 4 | pair[1]).collect(),
            None if ["", "none", "transparent", "white"].contains(&colour) => return Self::White,
            None => return if colour == "black" { Self::Black } else { Self::Coloured },
        };
        let (full, opacity) = (u32::from(u8::MAX), channels.get(3).copied());
        let ink =
            channels.iter().take(3).map(|level| (full - level) * opacity.unwrap_or(full) / full);
        let (least, most) = (ink.clone().min().unwrap_or(0), ink.max().unwrap_or(0));
        match u32::from(COLOUR_SLACK) {
            slack if most - least > slack => Self::Coloured,
            // The greys of bulbs are light, so white must be nearer to its end than black.
            slack if most < slack / 4 => Self::White,
            slack if least > full - slack => Self::Black,
            _ => Self::Grey,
        }
    }
}

fn point(json: &Value) -> Option<Point> {
    Some([json[0].as_f64()?, json[1].as_f64()?])
}

fn points(line: &Value) -> Vec<Point> {
    list(&line["wayPoints"]).iter().map_while(point).collect()
}

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= SLACK
}

fn cell_under([y, x]: Point, frame: Frame) -> Option<Cell> {
    let cell = Cell::new(y as usize, x as usize);
    (y >= 0.0 && x >= 0.0 && frame.contains(cell)).then_some(cell)
}

/// The cell whose centre this is.
fn centre_of(point: Point, frame: Frame) -> Option<Cell> {
    cell_under(point, frame).filter(|_| point.iter().all(|at| is_near(at.fract(), 0.5)))
}

/// The cells that a line passes, if it bends only at centres and runs straight or diagonally. Its
/// ends may stop short, at the rim of a circle or for the head of an arrow.
fn path(points: &[Point], frame: Frame) -> Option<Vec<Cell>> {
    let mut cells = vec![cell_under(*points.first()?, frame)?];
    for (index, &point) in points.iter().enumerate().skip(1) {
        let is_end = index + 1 == points.len();
        let to = if is_end { cell_under(point, frame) } else { centre_of(point, frame) }?;
        let from = cells[cells.len() - 1];
        let down = to.row() as isize - from.row() as isize;
        let right = to.col() as isize - from.col() as isize;
        if down != 0 && right != 0 && down.abs() != right.abs() {
            return None;
        }
        for step in 1..=down.abs().max(right.abs()) {
            cells.push(frame.step(from, (down.signum() * step, right.signum() * step))?);
        }
    }
    (cells.len() > 1).then_some(cells)
}

fn stranger(what: &str, line: &Value, frame: Frame) -> Fault {
    Fault::unknown_rule(format!("{what} {}", place(points(line).first().copied(), frame)))
}

fn place(point: Option<Point>, frame: Frame) -> String {
    let cell = point.and_then(|point| cell_under(point, frame));
    cell.map_or_else(|| "outside the grid".into(), |cell| format!("at {cell}"))
}
