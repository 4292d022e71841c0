//! Chooses the square of a lattice that is the grid. A lattice may stop short at a missing border,
//! or run on into a frame, a keypad or the next puzzle.

use std::collections::BTreeMap;

use unpuzzle_sudoku::Shape;
use unpuzzle_vision::stats::{best_by, mean, median, quantile};

use super::lattice::{Lattice, Place};

/// Box lines this many times as strong as cell lines mark a Sudoku.
const BOX_CONTRAST: f32 = 1.2;
/// The rank of a typical cell line among all arms that show.
const THIN_RANK: f32 = 0.35;
/// Shares of a typical line: one this strong is fully there, and one this weak is not.
const FULL_LINE: f32 = 0.6;
const NO_LINE: f32 = 0.2;
// How fully a window must be ruled, from 0 to 1. A 9x9 grid is likeliest, and gets the most benefit
// of the doubt; any square of nine panes passes for boxes, and gets the least.
const RULED_NINE: f32 = 0.55;
const RULED_BOXES: f32 = 0.85;
const RULED_OTHERS: f32 = 0.72;
/// The same for a grid of which a part is missing.
const RULED_PART: f32 = 0.35;
/// A row of cells is there if it is ruled this fully, and runs on outside if this fully.
const ROW_SHOWS: f32 = 0.25;
const ROW_RUNS_ON: f32 = 0.6;
/// Box lines break ties between windows: the weight of their contrast's logarithm, and its cap.
const BOX_BONUS: (f32, f32) = (0.15, 0.7);
/// Box lines weaker than this share of the cell lines are no worse than none.
const LEAST_BOX_CONTRAST: f32 = 0.5;
/// How many rows or columns of a part may lie beyond the lattice.
const MOST_MISSING: i32 = 5;

#[derive(Clone, Copy)]
pub(super) struct Window {
    pub origin: Place,
    pub size: usize,
    /// The boxes that heavier lines mark out, if any do.
    pub boxes: Option<Shape>,
}

/// The strength of the line from each place to its right (0) and its lower (1) neighbour.
pub(super) struct Edges {
    /// Column by column, from `least` to `most`.
    strengths: Vec<[f32; 2]>,
    /// That of a typical cell line.
    thin: f32,
    least: Place,
    most: Place,
}

impl Edges {
    pub fn of(lattice: &Lattice) -> Self {
        let places = || lattice.crossings.keys();
        let least =
            places().fold((0, 0), |least, place| (least.0.min(place.0), least.1.min(place.1)));
        let most = places().fold((0, 0), |most, place| (most.0.max(place.0), most.1.max(place.1)));
        // One more all round, where a grid with no border ends.
        let (least, most) = ((least.0 - 1, least.1 - 1), (most.0 + 1, most.1 + 1));
        let all = (least.0..=most.0).flat_map(|col| (least.1..=most.1).map(move |row| (col, row)));
        let arms: BTreeMap<Place, [f32; 4]> = all
            .clone()
            .filter_map(|place| Some((place, lattice.look_at(place)?.strengths)))
            .collect();
        let edge = |from: f32, to: Place, back: usize| {
            arms.get(&to).map_or(0.0, |to| (from * to[back]).sqrt())
        };
        let strengths = all.map(|(col, row)| {
            let from = arms.get(&(col, row)).copied().unwrap_or_default();
            [edge(from[0], (col + 1, row), 2), edge(from[1], (col, row + 1), 3)]
        });
        let found = lattice.crossings.values().flat_map(|crossing| crossing.strengths);
        let thin = quantile(found.filter(|&strength| strength > lattice.probe.floor), THIN_RANK);
        Self { strengths: strengths.collect(), thin, least, most }
    }

    fn at(&self, (col, row): Place) -> [f32; 2] {
        let (least, most) = (self.least, self.most);
        let inside = (least.0..=most.0).contains(&col) && (least.1..=most.1).contains(&row);
        if inside {
            self.strengths[((col - least.0) * (most.1 - least.1 + 1) + row - least.1) as usize]
        } else {
            [0.0; 2]
        }
    }

    /// The best window of this size, if it is ruled throughout and is no mere part of something
    /// larger.
    pub fn window(&self, size: usize) -> Option<Window> {
        let span = size as i32;
        let origins = (self.least.0..=self.most.0 - span)
            .flat_map(|col| (self.least.1..=self.most.1 - span).map(move |row| (col, row)));
        let least_ruled = match size {
            9 => RULED_NINE,
            3 => RULED_BOXES,
            _ => RULED_OTHERS,
        };
        let views = origins
            .map(|origin| View { edges: self, origin, span })
            .filter(|view| view.ruled() > least_ruled);
        let view = best_by(views, |view| {
            view.ruled() + view.boxes().map_or(0.0, |(_, contrast)| box_bonus(contrast))
        })?;
        let boxes =
            view.boxes().filter(|&(_, contrast)| contrast > BOX_CONTRAST).map(|(shape, _)| shape);
        let strip = |axis, index| view.strip(axis, index);
        let whole = (0..2).all(|axis| (0..span).all(|index| strip(axis, index) > ROW_SHOWS));
        let apart = !view.runs_on(1) || (size == 9 && (boxes.is_some() || !view.runs_on(2)));
        (whole && apart).then_some(Window { origin: view.origin, size, boxes })
    }

    /// The top left crossing of the 9x9 grid of which the lattice is a part, if box lines show.
    pub fn part_of_nine(&self) -> Option<Place> {
        let range = |least: i32, most: i32| least - MOST_MISSING..=most + MOST_MISSING - 9;
        let origins = range(self.least.0, self.most.0)
            .flat_map(|col| range(self.least.1, self.most.1).map(move |row| (col, row)));
        let views = origins.map(|origin| View { edges: self, origin, span: 9 });
        let fitting = views.filter(|view| {
            view.ruled() > RULED_PART && !view.runs_on(1) && view.visible_boxes() > BOX_CONTRAST
        });
        best_by(fitting, View::ruled).map(|view| view.origin)
    }
}

fn box_bonus(contrast: f32) -> f32 {
    BOX_BONUS.0 * contrast.ln().min(BOX_BONUS.1)
}

struct View<'a> {
    edges: &'a Edges,
    origin: Place,
    span: i32,
}

impl View<'_> {
    /// Of the `step`th edge along a line. Lines of axis 0 run across, those of axis 1 down.
    fn strength(&self, axis: usize, line: i32, step: i32) -> f32 {
        let (col, row) = if axis == 0 { (step, line) } else { (line, step) };
        self.edges.at((self.origin.0 + col, self.origin.1 + row))[axis]
    }

    /// How fully, 0 to 1, the lines of an axis cross one row or column of cells.
    fn strip(&self, axis: usize, step: i32) -> f32 {
        mean(
            (0..=self.span).map(|line| {
                (self.strength(axis, line, step) / (FULL_LINE * self.edges.thin)).min(1.0)
            }),
        )
    }

    fn ruled(&self) -> f32 {
        mean((0..2).flat_map(|axis| (0..self.span).map(move |step| self.strip(axis, step))))
    }

    /// Whether cells go on, this many rows or columns outside.
    fn runs_on(&self, by: i32) -> bool {
        let beyond = |axis| self.strip(axis, -by).max(self.strip(axis, self.span - 1 + by));
        (0..2).any(|axis| beyond(axis) > ROW_RUNS_ON)
    }

    /// How many times as strong as the cell lines the weakest box line of a 9x9 grid is, where
    /// lines show at all.
    fn visible_boxes(&self) -> f32 {
        let shows = |strength: &f32| *strength > NO_LINE * self.edges.thin;
        let contrast = |axis: usize| {
            let line = |line: i32| {
                let steps = (0..self.span).map(|step| self.strength(axis, line, step));
                let seen: Vec<f32> = steps.filter(shows).collect();
                (seen.len() >= 3).then(|| median(seen))
            };
            let lines =
                |of_boxes| (1..9).filter(move |at| (at % 3 == 0) == of_boxes).filter_map(line);
            quantile(lines(true), 0.0) / median(lines(false)).max(NO_LINE * self.edges.thin)
        };
        contrast(0).min(contrast(1))
    }

    /// The likeliest boxes, and how many times as strong as the cell lines their weakest line is.
    fn boxes(&self) -> Option<(Shape, f32)> {
        let usual = Shape::of_size(self.span as usize).ok()?;
        let contrast = |axis: usize, period: usize| {
            let line =
                |line: i32| median((0..self.span).map(|step| self.strength(axis, line, step)));
            let lines = |of_boxes| {
                (1..self.span).filter(move |line| (line % period as i32 == 0) == of_boxes).map(line)
            };
            quantile(lines(true), 0.0) / median(lines(false)).max(NO_LINE * self.edges.thin)
        };
        let shapes = [usual, usual.transposed()];
        let shapes = shapes
            .map(|shape| (shape, contrast(0, shape.box_rows()).min(contrast(1, shape.box_cols()))));
        best_by(shapes, |(_, contrast)| *contrast)
            .map(|(shape, contrast)| (shape, contrast.max(LEAST_BOX_CONTRAST)))
    }
}
