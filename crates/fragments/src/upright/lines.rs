//! Finds the direction of lines of text: the one along which the ink piles up most unevenly.

use std::f32::consts::PI;

use unpuzzle_pieces::raster::Raster;
use unpuzzle_vision::{Point, stats};

/// Print differs from its paper by at least this many grey levels.
const FAINTEST_INK: f32 = 25.0;
/// On a page of text most cells are paper: they differ from it by less than this share of what the
/// ink does.
const PLAIN: f32 = 0.2;
/// Directions are first tried this many times in half a turn, on this many cells of ink.
const DIRECTIONS: usize = 120;
const SAMPLE: usize = 5000;
/// Text is this many times more uneven along its lines than along most directions.
const LEAST_CLARITY: f32 = 4.0;
/// The body of a line has at least this share of the ink of the fullest rows, and so many rows.
const BODY: f32 = 0.45;
const FEWEST_ROWS: usize = 3;

/// The ink of a page or a fragment that has lines of text.
pub struct Lines {
    /// Of unit length. It may as well point the other way.
    pub along: Point,
    /// The centres of the cells that have ink, and how much each has.
    pub ink: Vec<(Point, f32)>,
    /// Further than any cell is from the origin.
    reach: f32,
}

impl Lines {
    /// `brightness` is from 0 to 255, or NaN where there is no paper.
    pub fn find(brightness: &Raster<f32>) -> Option<Self> {
        let seen = || brightness.pixels.iter().step_by(3).copied().filter(|value| !value.is_nan());
        let paper = stats::median(seen());
        let contrasts = || seen().map(|value| (value - paper).abs());
        let full = stats::quantile(contrasts(), 0.99);
        if full < FAINTEST_INK || stats::median(contrasts()) > PLAIN * full {
            return None;
        }
        let cells = (0..brightness.pixels.len()).map(|k| (k, (brightness[k] - paper).abs() / full));
        let inked = cells.filter(|&(_, ink)| ink > PLAIN);
        let ink: Vec<_> = inked.map(|(k, ink)| (brightness.centre(k), ink.min(1.0))).collect();
        let reach = (brightness.width + brightness.height) as f32;

        // By the golden ratio, since every so many cells would make lines of their own.
        let is_sampled =
            |k: usize| (k as f64 * 0.618_033_988_75).fract() * (ink.len() as f64) < SAMPLE as f64;
        let sample: Vec<_> = (0..ink.len()).filter(|&k| is_sampled(k)).map(|k| ink[k]).collect();
        let step = PI / DIRECTIONS as f32;
        let coarse: Vec<f32> =
            (0..DIRECTIONS).map(|k| unevenness(&sample, k as f32 * step, reach)).collect();
        let best = stats::best_by(0..DIRECTIONS, |&k| coarse[k])?;
        if coarse[best] < LEAST_CLARITY * stats::median(coarse.iter().copied()) {
            return None;
        }
        let near = (-8..=8).map(|k| (best as f32 + k as f32 / 8.0) * step);
        let angle = stats::best_by(near, |&angle| unevenness(&sample, angle, reach))?;
        Some(Self { along: Point::from_angle(angle), ink, reach })
    }

    /// The ink in each row, where rows are a cell apart.
    pub fn profile(&self) -> Vec<f32> {
        profile(&self.ink, self.along, self.reach)
    }

    /// For each line, from 1 if all the ink beside its body is above it to -1 if below, when read
    /// `along`. In Latin script more strokes rise above the small letters than hang below them.
    pub fn votes(&self) -> Vec<f32> {
        let rows = self.profile();
        let full = stats::quantile(rows.iter().copied().filter(|&ink| ink > 0.0), 0.85);
        let ink = |from: usize, count: usize| rows.iter().skip(from).take(count).sum::<f32>();
        let (mut votes, mut top) = (Vec::new(), 0);
        for run in rows.chunk_by(|a, b| (*a > BODY * full) == (*b > BODY * full)) {
            // The row next to the body holds its blur.
            let depth = run.len() / 3;
            if run[0] > BODY * full && run.len() >= FEWEST_ROWS && top > depth {
                let (above, below) = (ink(top - 1 - depth, depth), ink(top + run.len() + 1, depth));
                votes.push((above - below) / (above + below + 0.1 * full));
            }
            top += run.len();
        }
        votes
    }

    /// The row of the profile that a point is in.
    pub fn row_of(&self, at: Point) -> usize {
        (self.along.cross(at) + self.reach + 0.5) as usize
    }
}

fn profile(ink: &[(Point, f32)], along: Point, reach: f32) -> Vec<f32> {
    let mut rows = vec![0.0; 2 * reach as usize + 2];
    for &(at, amount) in ink {
        let place = along.cross(at) + reach;
        let row = place as u32;
        let beyond = (place - row as f32) * amount;
        rows[row as usize] += amount - beyond;
        rows[row as usize + 1] += beyond;
    }
    rows
}

fn unevenness(ink: &[(Point, f32)], angle: f32, reach: f32) -> f32 {
    let rows = profile(ink, Point::from_angle(angle), reach);
    rows.windows(5).map(|five| (five[0] + five[1] - five[3] - five[4]).powi(2)).sum()
}
