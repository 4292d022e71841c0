//! Reads the small digits that a player has typed into blank cells, wherever in the cell they
//! stand.
//!
//! A cell is read whole or not at all: an unmarked cell only costs a hint some steps, but a set
//! that lacks a digit would mislead it.

use unpuzzle_sudoku::Digits;
use unpuzzle_vision::Point;
use unpuzzle_vision::stats::{best_by, median};

use crate::figures::line::half_window;
use crate::figures::network::{self, FIGURE, HEIGHT, WIDTH};
use crate::sheet::{Sheet, ink};

/// A cell is searched at this many pixels to its side, leaving out a rim where the lines are.
const PIXELS: usize = 56;
const RIM: usize = 3;
/// A patch that lies wholly within this many cells of the left or right line is a part of it.
const SLIVER: f32 = 0.1;
/// The least ink of a mark's darkest pixel, and the share of that which still belongs to it.
const LEAST_INK: f32 = 0.2;
const EDGE_INK: f32 = 0.42;
/// A mark's height in cells. Lower patches are dust, or broken-off bits of a mark.
const HEIGHTS: std::ops::Range<f32> = 0.08..0.4;
/// A patch that is wider than this, against its height, is several marks that touch.
const WIDEST: f32 = 1.1;
/// A mark is read if its likeliest digit has this probability.
const CLEAR: f32 = 0.85;
/// Marks are kept only if this share of the marked cells is legible, and there are this many of
/// them. Otherwise they are handwriting, in which small 4s pass for 9s, or print that shows
/// through.
const LEGIBLE: f32 = 0.85;
const FEWEST_CELLS: usize = 2;
/// After this many cells, that share decides whether to go on.
const TRIAL_CELLS: usize = 5;

pub(crate) struct PencilMarks {
    candidates: Vec<Digits>,
    /// The share of the marked cells that could be read.
    legible: f32,
}

impl PencilMarks {
    /// The marks of each cell, if they can be trusted.
    pub fn trusted(self) -> Option<Vec<Digits>> {
        (self.legible >= LEGIBLE).then_some(self.candidates)
    }
}

/// A patch of ink, in cells of the sheet.
struct Mark {
    middle: Point,
    width: f32,
    height: f32,
}

/// The marks of each cell, or `None` if there are none to be read. Only `cells` are looked at, and
/// no place in them for which `is_clutter` holds.
pub(crate) fn read(
    sheet: Sheet,
    cells: impl Iterator<Item = usize>,
    is_clutter: &dyn Fn(usize, Point) -> bool,
) -> Option<PencilMarks> {
    let mut candidates = vec![Digits::NONE; sheet.size().pow(2)];
    let (mut marked, mut legible) = (0, 0);
    for cell in cells {
        let marks = marks_in(sheet, cell, is_clutter);
        let digits: Option<Digits> = marks.iter().map(|mark| digit_of(sheet, mark)).collect();
        // No digit is noted twice.
        candidates[cell] =
            digits.filter(|digits| digits.len() == marks.len()).unwrap_or(Digits::NONE);
        marked += usize::from(!marks.is_empty());
        legible += usize::from(!candidates[cell].is_empty());
        if marked >= TRIAL_CELLS && (legible as f32) < LEGIBLE / 2.0 * marked as f32 {
            return None;
        }
    }
    (legible >= FEWEST_CELLS)
        .then(|| PencilMarks { candidates, legible: legible as f32 / marked as f32 })
}

fn marks_in(sheet: Sheet, cell: usize, is_clutter: &dyn Fn(usize, Point) -> bool) -> Vec<Mark> {
    let light = sheet.patch(sheet.corner(cell), PIXELS as f32, PIXELS, PIXELS).light;
    let paper = median(light.iter().copied().step_by(5));
    let place = |at: usize| Point::new((at % PIXELS) as f32, (at / PIXELS) as f32);
    let is_inside =
        |at: usize| [at % PIXELS, at / PIXELS].iter().all(|at| (RIM..PIXELS - RIM).contains(at));
    let seen = |(at, &light): (usize, &f32)| {
        let counts = is_inside(at) && !is_clutter(cell, place(at) / PIXELS as f32);
        if counts { ink(paper, light) } else { 0.0 }
    };
    let mut inks: Vec<f32> = light.iter().enumerate().map(seen).collect();
    let mut marks = Vec::new();
    // Each patch is traced from its darkest pixel, so that faint marks count beside strong ones.
    let mut seeds: Vec<usize> = (0..inks.len()).filter(|&at| inks[at] > LEAST_INK).collect();
    seeds.sort_unstable_by(|&a, &b| inks[b].total_cmp(&inks[a]).then(a.cmp(&b)));
    for seed in seeds {
        let least = EDGE_INK * inks[seed].max(LEAST_INK);
        let (mut patch, mut waiting) =
            (Vec::new(), Vec::from_iter((inks[seed] > 0.0).then_some(seed)));
        while let Some(at) = waiting.pop() {
            // The blurred edge is wiped too, lest it seed a patch of its own.
            if std::mem::take(&mut inks[at]) > least {
                patch.push(place(at));
                waiting.extend(
                    [at - PIXELS, at, at + PIXELS].into_iter().flat_map(|at| at - 1..=at + 1),
                );
            }
        }
        let (low, high) = unpuzzle_vision::polygon::bounds(&patch);
        let (low, high) = (low / PIXELS as f32, (high + Point::new(1.0, 1.0)) / PIXELS as f32);
        let Point { x: width, y: height } = high - low;
        // The side of a heavy line may reach past the rim, whole or in slivers.
        let is_sliver = high.x < SLIVER || low.x > 1.0 - SLIVER;
        let is_line = is_sliver || width.max(height) > 1.0 - 2.0 * HEIGHTS.start;
        if height >= HEIGHTS.start && !is_line {
            marks.push(Mark { middle: sheet.corner(cell) + low.lerp(high, 0.5), width, height });
        }
    }
    marks
}

fn digit_of(sheet: Sheet, mark: &Mark) -> Option<u8> {
    if !HEIGHTS.contains(&mark.height) || mark.width > WIDEST * mark.height {
        return None;
    }
    let detail = FIGURE / mark.height;
    let typed = sheet.patch(mark.middle - half_window(detail), detail, WIDTH, HEIGHT);
    let typed = network::run(&[network::window(&typed, 0, 0)]);
    let digit = best_by(1..=sheet.size().min(9), |&digit| typed[0][digit])?;
    (typed[0][digit] > CLEAR).then_some(digit as u8)
}
