//! Looks for the lines that leave a crossing. Summing along a line finds one too faint for any
//! threshold.

use unpuzzle_vision::Point;
use unpuzzle_vision::stats::best_by;

use crate::pyramid::{Level, Pyramid};

/// Samples across a line, to a cell.
const STEPS: f32 = 28.0;
/// A line is compared with the paper this many samples to either side.
const FLANK: usize = 3;
/// How far a line is sought from where it is expected, in samples.
const REACH: usize = 7;
const WIDTH: usize = 2 * (REACH + FLANK) + 1;
/// A line must show in each of this many stretches, which a digit's stroke seldom does.
const STRETCHES: usize = 3;
const SAMPLES_PER_STRETCH: usize = 3;
/// In cells: where the first stretch starts, clear of the crossing line; the length of each; and
/// the step between its samples.
const ARM_START: f32 = 0.06;
const STRETCH: f32 = 0.2;
const SAMPLE_STEP: f32 = 0.067;
/// The middle of an arm, in cells, must be in the picture or at most this far outside.
const ARM_MIDDLE: f32 = 0.36;
const OUTSIDE: f32 = 0.1;
/// Lines are sought in a copy of the photo with at least this many pixels to a cell.
const CELL_PIXELS: f32 = 20.0;
/// Opposite arms further apart than this many cells are different lines.
const SAME_LINE: f32 = 0.12;
/// Levels of 255 added to the paper, so that noise in the dark does not pass for contrast.
const DARK_NOISE: f32 = 16.0;
/// What a line of the other polarity counts for.
const OTHER_POLARITY: f32 = 0.4;
/// A line this many cells from where it is expected counts a quarter.
const EXPECTED_WITHIN: f32 = 0.14;
/// Keeps a flat peak from dividing by zero.
const LEAST_CURVATURE: f32 = 1e-6;

/// The arms of a crossing as steps in columns and rows: right, down, left, up.
pub(super) const ARMS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// Whether lines are darker or lighter than cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Polarity {
    Dark,
    Light,
}

impl Polarity {
    pub const BOTH: [Self; 2] = [Self::Dark, Self::Light];

    pub fn sign(self) -> f32 {
        if self == Self::Dark { 1.0 } else { -1.0 }
    }
}

/// A crossing and the steps to its neighbours.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub at: Point,
    pub across: Point,
    pub down: Point,
}

impl Frame {
    pub fn side(&self) -> f32 {
        self.across.cross(self.down).abs().sqrt()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub at: Point,
    /// From where it was expected, in cells across and down.
    pub shift: Point,
    /// The contrast of each of [`ARMS`], as a share of the paper's brightness.
    pub strengths: [f32; 4],
}

#[derive(Clone, Copy, Default)]
struct Arm {
    /// Sideways from where it was expected, in cells.
    offset: f32,
    strength: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub pyramid: &'a Pyramid<'a>,
    pub polarity: Polarity,
    /// Arms weaker than this are noise.
    pub floor: f32,
}

impl<'a> Probe<'a> {
    /// One grey level on mid-grey paper.
    pub const LOWEST_FLOOR: f32 = 0.007;

    pub fn new(pyramid: &'a Pyramid, polarity: Polarity) -> Self {
        Self { pyramid, polarity, floor: Self::LOWEST_FLOOR }
    }

    pub fn crossing(&self, frame: Frame) -> Crossing {
        let Frame { at, across, down } = frame;
        let level = self.pyramid.nearest_at_hand(across.length().min(down.length()), CELL_PIXELS);
        let arms = [(across, down), (down, across), (-across, down), (-down, across)]
            .map(|(along, sideways)| self.arm(level, at, along, sideways));
        let (x, y) = (self.offset(arms[1], arms[3]), self.offset(arms[0], arms[2]));
        Crossing {
            at: at + across * x + down * y,
            shift: Point::new(x, y),
            strengths: arms.map(|arm| arm.strength),
        }
    }

    /// Where two opposite arms put their line; 0 if neither shows.
    fn offset(&self, a: Arm, b: Arm) -> f32 {
        let stronger = if a.strength > b.strength { a } else { b };
        if stronger.strength < self.floor {
            0.0
        } else if (a.offset - b.offset).abs() > SAME_LINE {
            stronger.offset
        } else {
            (a.offset * a.strength + b.offset * b.strength) / (a.strength + b.strength)
        }
    }

    fn arm(&self, level: Level, from: Point, along: Point, sideways: Point) -> Arm {
        if !self.pyramid.contains(from + along * ARM_MIDDLE, OUTSIDE * sideways.length()) {
            return Arm::default();
        }
        let (mut least, mut most) = ([f32::MAX; 2 * REACH + 1], [f32::MIN; 2 * REACH + 1]);
        for stretch in 0..STRETCHES {
            let profile = profile(
                level,
                from + along * (ARM_START + STRETCH * stretch as f32),
                along,
                sideways,
            );
            for (index, window) in profile.windows(2 * FLANK + 1).enumerate() {
                let (line, paper) = (window[FLANK], (window[0] + window[2 * FLANK]) / 2.0);
                let ridge = self.polarity.sign() * (paper - line) / (paper.max(line) + DARK_NOISE);
                (least[index], most[index]) = (least[index].min(ridge), most[index].max(ridge));
            }
        }
        // A line is even along its length, as text is not.
        let even = |least: f32, most: f32| {
            if least > 0.0 { least * (2.0 * least / most).min(1.0) } else { 0.0 }
        };
        // Some themes draw box lines and cell lines in opposite polarities.
        let strength = |index: usize| {
            even(least[index], most[index]).max(OTHER_POLARITY * even(-most[index], -least[index]))
        };
        let offset = |index: usize| (index as f32 - REACH as f32) / STEPS;
        let weighted = |index: &usize| {
            strength(*index) / (1.0 + (offset(*index) / EXPECTED_WITHIN).powi(2)).powi(2)
        };
        let mut peak = best_by(0..=2 * REACH, weighted).unwrap_or(REACH);
        // The weighting pulls the peak off a broad line's middle.
        while let Some(higher) = [peak.saturating_sub(1), (peak + 1).min(2 * REACH)]
            .into_iter()
            .find(|&next| strength(next) > strength(peak))
        {
            peak = higher;
        }
        if peak == 0 || peak == 2 * REACH {
            return Arm::default();
        }
        let (before, top, after) = (strength(peak - 1), strength(peak), strength(peak + 1));
        let between = 0.5 * (after - before) / (2.0 * top - before - after).max(LEAST_CURVATURE);
        Arm { offset: offset(peak) + between / STEPS, strength: top }
    }
}

/// Brightness across one stretch of a line, averaged along it and slightly smoothed.
fn profile(level: Level, from: Point, along: Point, sideways: Point) -> [f32; WIDTH] {
    let step = sideways / STEPS;
    let mut profile = [0.0; WIDTH + 2];
    for sample in 0..SAMPLES_PER_STRETCH {
        let start =
            from + along * (SAMPLE_STEP * sample as f32) - step * (REACH + FLANK + 1) as f32;
        level.add_line(start, step, 1.0 / SAMPLES_PER_STRETCH as f32, &mut profile);
    }
    std::array::from_fn(|index| {
        (profile[index] + 2.0 * profile[index + 1] + profile[index + 2]) / 4.0
    })
}
