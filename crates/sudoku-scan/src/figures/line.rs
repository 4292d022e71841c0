//! Finds the line on which a grid's figures stand in their cells, and reads one or two along it.

use std::iter;
use std::ops::Range;

use unpuzzle_vision::Point;
use unpuzzle_vision::stats::{best_by, mean};

use super::network::{self, FIGURE, Figure, HEIGHT, KINDS, WIDTH};
use crate::sheet::Sheet;

// The network forgives a pixel and an eighth of the height either way, which sets these steps.
const HEIGHT_STEP: f32 = 1.18;
const COARSE_STEP: usize = 2;
/// Lines that score this share of the best one, and lie within a quarter of its height of it, are
/// the same line seen a little off.
const NEARLY_BEST: f32 = 0.8;
/// From the middle of one figure to that of the next, in the window's pixels.
const PITCHES: Range<usize> = 5..14;
/// A lone figure keeps this share of its likelihood even if it seems to have a neighbour.
const MISSED_NEIGHBOUR: f32 = 0.01;
/// A height is given up if no line of it scores this much in the first few cells.
const PROMISING: f32 = 0.35;
const TRIAL_CELLS: usize = 3;

/// Where in a cell to look, in cells from its top left corner.
pub(crate) struct Area {
    pub heights: Range<f32>,
    /// Of a figure's middle.
    pub across: Range<f32>,
    /// Of the middle of a figure of this height.
    pub down: fn(f32) -> Range<f32>,
}

/// In cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub height: f32,
    /// Of the figures' middles, from the top of the cell.
    pub level: f32,
}

/// What stands along a line in one cell.
pub(crate) struct Spotted {
    /// For each pixel along the line.
    figures: Vec<Figure>,
    /// The place of the first, and the step, in cells.
    start: f32,
    step: f32,
}

impl Area {
    /// The line on which most of these cells show a figure, and the share of them that do.
    pub fn find_line(&self, sheet: Sheet, cells: &[usize]) -> Option<(Line, f32)> {
        let heights =
            iter::successors(Some(self.heights.start), |height| Some(height * HEIGHT_STEP));
        let score = |height: f32, cells: &[usize]| self.lines_of_height(sheet, cells, height);
        let is_promising = |&height: &f32| {
            cells.len() <= TRIAL_CELLS
                || score(height, &cells[..TRIAL_CELLS]).iter().any(|line| line.1 > PROMISING)
        };
        let lines: Vec<(Line, f32)> = heights
            .take_while(|height| self.heights.contains(height))
            .filter(is_promising)
            .flat_map(|height| score(height, cells))
            .collect();
        let &(best, score) = best_by(&lines, |(_, score)| *score)?;
        let alike = lines.iter().filter(|(line, other)| {
            *other >= NEARLY_BEST * score && (line.level - best.level).abs() < best.height / 4.0
        });
        let height = mean(alike.clone().map(|(line, _)| line.height));
        Some((Line { height, level: mean(alike.map(|(line, _)| line.level)) }, score))
    }

    fn lines_of_height(&self, sheet: Sheet, cells: &[usize], height: f32) -> Vec<(Line, f32)> {
        let (detail, down) = (FIGURE / height, (self.down)(height));
        let [columns, rows] = [&self.across, &down].map(|span| pixels(span, detail));
        let mut scores = vec![0.0; rows.div_ceil(COARSE_STEP)];
        for &cell in cells {
            let first = sheet.corner(cell) + Point::new(self.across.start, down.start);
            let patch =
                sheet.patch(first - half_window(detail), detail, columns + WIDTH, rows + HEIGHT);
            for (top, score) in (0..).step_by(COARSE_STEP).zip(&mut scores) {
                let lefts = (0..columns).step_by(COARSE_STEP);
                let windows: Vec<_> =
                    lefts.map(|left| network::window(&patch, left, top)).collect();
                // Any upright stroke is a little like a 1, and round ones like small letters.
                let telling =
                    |figure: &Figure| figure[2..10].iter().fold(figure[1] / 2.0, |a, &b| a.max(b));
                *score += network::run(&windows).iter().map(telling).fold(0.0, f32::max);
            }
        }
        let line = |(row, score): (usize, f32)| {
            let level = down.start + (row * COARSE_STEP) as f32 / detail;
            (Line { height, level }, score / cells.len().max(1) as f32)
        };
        scores.into_iter().enumerate().map(line).collect()
    }

    /// Looks along a line, and a pixel above and below it.
    pub fn spot(&self, sheet: Sheet, cell: usize, line: Line) -> Spotted {
        let detail = FIGURE / line.height;
        let columns = pixels(&self.across, detail);
        let first = sheet.corner(cell) + Point::new(self.across.start, line.level - 1.0 / detail);
        let patch = sheet.patch(first - half_window(detail), detail, columns + WIDTH, HEIGHT + 2);
        let windows: Vec<_> =
            (0..3 * columns).map(|at| network::window(&patch, at / 3, at % 3)).collect();
        let views = network::run(&windows);
        let averaged = |views: &[Figure]| {
            std::array::from_fn(|kind| mean(views.iter().map(|view| view[kind])))
        };
        Spotted {
            figures: views.chunks(3).map(averaged).collect(),
            start: self.across.start,
            step: 1.0 / detail,
        }
    }
}

fn pixels(span: &Range<f32>, detail: f32) -> usize {
    ((span.end - span.start) * detail) as usize + 1
}

pub(crate) fn half_window(detail: f32) -> Point {
    Point::new(WIDTH as f32, HEIGHT as f32) / (2.0 * detail)
}

impl Spotted {
    /// The likelihood that this kind of figure stands alone.
    pub fn single(&self, kind: usize) -> f32 {
        let alone = |at: usize| {
            let neighbours = self
                .figures
                .iter()
                .enumerate()
                .filter(|(other, _)| PITCHES.contains(&other.abs_diff(at)));
            let likeliest =
                neighbours.map(|(_, figure)| figure[..10].iter().sum()).fold(0.0, f32::max);
            self.figures[at][kind] * (1.0 - likeliest).max(MISSED_NEIGHBOUR)
        };
        (0..self.figures.len()).map(alone).fold(0.0, f32::max)
    }

    /// The likelihood of a number below 100.
    pub fn number(&self, number: usize) -> f32 {
        if number < 10 {
            return self.single(number);
        }
        let pair = |(at, tens): (usize, &Figure)| {
            let next = self.figures.iter().take(at + PITCHES.end).skip(at + PITCHES.start);
            tens[number / 10] * next.map(|units| units[number % 10]).fold(0.0, f32::max)
        };
        self.figures.iter().enumerate().map(pair).fold(0.0, f32::max)
    }

    /// The likelihood that any of the first `kinds` stands on the line.
    pub fn any(&self, kinds: usize) -> f32 {
        self.figures
            .iter()
            .map(|figure| figure[..kinds.min(KINDS)].iter().sum())
            .fold(0.0, f32::max)
    }

    /// Where the last digit's middle is, in cells from the left.
    pub fn last_digit(&self) -> Option<f32> {
        let last =
            self.figures.iter().rposition(|figure| figure[..10].iter().sum::<f32>() > 0.5)?;
        Some(self.start + last as f32 * self.step)
    }
}
