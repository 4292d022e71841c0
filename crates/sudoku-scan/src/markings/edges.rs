//! Measures what is drawn on and beside each line between two cells.

use unpuzzle_vision::Point;
use unpuzzle_vision::stats::{best_by, mean, quantile};

use crate::sheet::{Sheet, ink};

/// Samples across a line, to a cell, and how many of them lie to either side of it.
const STEPS: f32 = 80.0;
const REACH: usize = 22;
const WIDTH: usize = 2 * REACH + 1;
/// Lines are measured in a copy of the photo with at least this many pixels to a cell.
const DETAIL: f32 = 64.0;
/// An edge is averaged in three stretches, clear of its ends: where the first starts, and the step
/// between samples, in cells.
const START: f32 = 0.22;
const SAMPLE_STEP: f32 = 0.04;
const SAMPLES_PER_STRETCH: usize = 5;
/// The heaviest wall reaches this many samples from its middle.
const WALL_REACH: usize = 8;
/// A cage's outline lies this many samples inside its cells, and is this many wide at most.
const INSETS: std::ops::RangeInclusive<usize> = 4..=16;
const OUTLINE_WIDTH: usize = 5;
/// How many samples nearer or further than usual it may lie. A heavy line pushes it inwards.
const INSET_SLACK: (usize, usize) = (3, 3);
/// Each sample is moved on by a multiple of this share of a step, lest all fall between the dots of
/// an outline. The golden ratio is in time with no pattern.
const STAGGER: f32 = 0.618;

/// The line between two neighbouring cells.
pub(crate) struct Edge {
    /// The upper or left one first.
    pub cells: [usize; 2],
    /// Its end at the top or left, and the step to its other end.
    pub start: Point,
    pub along: Point,
    /// Ink across it, from the first cell to the second, as most of its length shows it.
    profile: [f32; WIDTH],
    /// The ink of its line against the darker side. A step from one tone to another has none.
    pub line: f32,
}

impl Edge {
    /// Every edge inside the grid: first those that run down, then those that run across.
    pub fn all(sheet: Sheet) -> Vec<Self> {
        let (size, cells) = (sheet.size(), 0..sheet.size().pow(2));
        let beside = cells.clone().filter(|cell| cell % size > 0).map(|cell| [cell - 1, cell]);
        let above = cells.skip(size).map(|cell| [cell - size, cell]);
        beside.chain(above).map(|cells| Self::between(sheet, cells)).collect()
    }

    fn between(sheet: Sheet, cells: [usize; 2]) -> Self {
        let start = sheet.corner(cells[1]);
        let across = start - sheet.corner(cells[0]);
        let (along, step) = (Point::new(across.y, across.x), across / STEPS);
        let stretches: [[f32; WIDTH]; 3] = std::array::from_fn(|stretch| {
            let mut light = [0.0; WIDTH];
            for sample in stretch * SAMPLES_PER_STRETCH..(stretch + 1) * SAMPLES_PER_STRETCH {
                let on_line = start
                    + along
                        * (START
                            + SAMPLE_STEP
                                * (sample as f32 + (STAGGER * sample as f32).fract() - 0.5));
                let weight = 1.0 / SAMPLES_PER_STRETCH as f32;
                sheet.add_line(on_line - step * REACH as f32, step, DETAIL, weight, &mut light);
            }
            light
        });
        let light: [f32; WIDTH] = std::array::from_fn(|at| {
            let [a, b, c] = stretches.map(|stretch| stretch[at]);
            a.min(b).max(a.max(b).min(c))
        });
        // Each side has its own paper, since cells may be coloured.
        let paper = |side: &[f32]| side.iter().copied().fold(0.0, f32::max);
        let papers = [paper(&light[..REACH - WALL_REACH]), paper(&light[REACH + WALL_REACH + 1..])];
        let profile = std::array::from_fn(|at| ink(papers[usize::from(at > REACH)], light[at]));
        let heart = light[REACH - WALL_REACH..=REACH + WALL_REACH].iter().copied();
        let line = ink(papers[0].min(papers[1]), heart.fold(f32::MAX, f32::min));
        Self { cells, start, along, profile, line }
    }

    pub fn runs_down(&self) -> bool {
        self.along.x == 0.0
    }

    /// The line's width in cells, times its darkness.
    pub fn weight(&self) -> f32 {
        self.profile[REACH - WALL_REACH..=REACH + WALL_REACH]
            .iter()
            .map(|ink| ink.abs())
            .sum::<f32>()
            / STEPS
    }

    /// How far a second line, `inset` samples into one of the cells, stands out from both sides.
    fn ridge(&self, side: usize, inset: usize) -> f32 {
        let at =
            |offset: usize| self.profile[if side == 0 { REACH - offset } else { REACH + offset }];
        let valley = |offsets: std::ops::Range<usize>| offsets.map(at).fold(f32::MAX, f32::min);
        let inner = valley(inset + 1..(inset + OUTLINE_WIDTH).min(REACH) + 1);
        (at(inset) - inner.max(valley(0..inset))).max(0.0)
    }
}

/// Lines that run beside the edges at one distance, as cages' outlines do.
pub(crate) struct Outlines {
    /// In cells.
    pub inset: f32,
    /// The share of the cells' sides that have a line beside them at any distance.
    pub busyness: f32,
    /// The ink of a typical one.
    pub ink: f32,
    /// For each edge, how fully one shows in either of its cells, from 0 to 1.
    pub sides: Vec<[f32; 2]>,
}

impl Outlines {
    /// The rank of a clear outline among all sides, and the share of it that is still an outline.
    const CLEAR: (f32, f32) = (0.95, 0.3);
    /// The least ink of an outline, averaged over its dashes and gaps.
    pub const LEAST_INK: f32 = 0.03;

    pub fn beside(edges: &[Edge]) -> Self {
        let support = |&inset: &usize| {
            mean(edges.iter().flat_map(|edge| [0, 1].map(|side| edge.ridge(side, inset))))
        };
        let inset = best_by(INSETS, support).unwrap_or(*INSETS.start());
        let near = (inset - INSET_SLACK.0).max(*INSETS.start() - 1)..=inset + INSET_SLACK.1;
        let ridge =
            |edge: &Edge, side| near.clone().map(|at| edge.ridge(side, at)).fold(0.0, f32::max);
        let ridges: Vec<[f32; 2]> =
            edges.iter().map(|edge| [0, 1].map(|side| ridge(edge, side))).collect();
        let all = ridges.as_flattened().iter().copied();
        let least = Self::CLEAR.1 * quantile(all.clone(), Self::CLEAR.0);
        let ink = quantile(all.filter(|&ridge| ridge > least), 0.5);
        let share = |ridge: f32| (ridge / ink.max(f32::MIN_POSITIVE)).min(1.0);
        let is_lined = |edge: &Edge, side| {
            f32::from(INSETS.into_iter().any(|at| edge.ridge(side, at) > Self::LEAST_INK))
        };
        let busyness = mean(edges.iter().flat_map(|edge| [0, 1].map(|side| is_lined(edge, side))));
        Self {
            inset: inset as f32 / STEPS,
            busyness,
            ink,
            sides: ridges.iter().map(|sides| sides.map(share)).collect(),
        }
    }
}
