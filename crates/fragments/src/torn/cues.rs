//! What is compared across a seam: how the edge bends and how the colour changes, at several
//! scales, and the colour itself.
//!
//! Neighbouring points of an edge say nearly the same thing, so their evidence cannot be added up.
//! Differences over spans that double are nearly independent, like wavelet coefficients.

use unpuzzle_vision::Point;

use super::patch::{Colour, brightness};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The turn of the edge.
    Bend,
    /// The change along the edge of brightness (0), red against green (1) or blue against both (2).
    Change(usize),
    /// One of those three itself.
    Level(usize),
}

#[derive(Clone, Copy)]
pub struct Cue {
    pub kind: Kind,
    /// Steps to each side that it is measured over.
    pub span: usize,
    /// A value below this is mostly noise: in radians, or in natural logarithms of colour.
    floor: f32,
}

const fn cue(kind: Kind, span: usize, floor: f32) -> Cue {
    Cue { kind, span, floor }
}

pub const COUNT: usize = 17;
pub const CUES: [Cue; COUNT] = [
    cue(Kind::Bend, 2, 0.10),
    cue(Kind::Bend, 4, 0.08),
    cue(Kind::Bend, 8, 0.07),
    cue(Kind::Bend, 16, 0.06),
    cue(Kind::Change(0), 1, 0.03),
    cue(Kind::Change(0), 2, 0.03),
    cue(Kind::Change(0), 4, 0.03),
    cue(Kind::Change(0), 8, 0.03),
    cue(Kind::Change(1), 2, 0.02),
    cue(Kind::Change(1), 4, 0.02),
    cue(Kind::Change(1), 8, 0.02),
    cue(Kind::Change(2), 2, 0.03),
    cue(Kind::Change(2), 4, 0.03),
    cue(Kind::Change(2), 8, 0.03),
    cue(Kind::Level(0), 2, 0.0),
    cue(Kind::Level(1), 2, 0.06),
    cue(Kind::Level(2), 2, 0.08),
];

/// Values are kept as one of this many bins, evenly spaced in the inverse hyperbolic sine, since
/// large values are measured less exactly than small ones.
pub const BINS: usize = 48;
/// Bins to one unit of that function. They reach 18 times the floor.
pub const BINS_PER_UNIT: f32 = 6.7;
/// Added to each channel before its logarithm, so that the noise of dark print stays small.
const DARK: f32 = 40.0;
/// Steps over which a colour stays much the same, and so counts once.
const LEVEL_LASTS: f32 = 24.0;

/// A point's bin for each cue.
pub type Bins = [u8; COUNT];

impl Cue {
    /// The share of one independent measurement that each point holds.
    pub fn weight(&self) -> f32 {
        match self.kind {
            Kind::Bend => 0.5 / self.span as f32,
            Kind::Change(0) => 0.4 / self.span as f32,
            // The three colour channels mostly change together.
            Kind::Change(_) => 0.25 / self.span as f32,
            Kind::Level(_) => 1.0 / LEVEL_LASTS,
        }
    }

    /// Whether fraying can spoil it.
    pub fn is_fine(&self) -> bool {
        self.span <= 4
    }

    /// Whether the two sides of a seam have it with opposite signs.
    pub fn is_signed(&self) -> bool {
        !matches!(self.kind, Kind::Level(_))
    }

    fn bin(&self, value: f32) -> u8 {
        let share = if self.kind == Kind::Level(0) {
            (value - DARK.ln()) / (255.0 / DARK).ln_1p()
        } else {
            (value / self.floor).asinh() * BINS_PER_UNIT / BINS as f32 + 0.5
        };
        ((share * BINS as f32) as u8).min(BINS as u8 - 1)
    }
}

/// The turn of a closed outline at a point, in radians: positive where it is convex.
pub fn bend(points: &[Point], index: usize, span: usize) -> f32 {
    let count = points.len();
    let before = points[index] - points[(index + count - span % count) % count];
    let after = points[(index + span) % count] - points[index];
    before.cross(after).atan2(before.dot(after))
}

/// Brightness, red against green, and blue against both. In logarithms, so that a change is the
/// same under any light.
pub fn tones(colour: Colour) -> [f32; 3] {
    let [red, green, blue] = colour.map(|value| (value + DARK).ln());
    [(brightness(colour) + DARK).ln(), red - green, blue - (red + green) / 2.0]
}

/// The cues at each point of a closed outline. `tint` is taken off the tones.
pub fn measure(points: &[Point], colours: &[Colour], tint: [f32; 3]) -> Vec<Bins> {
    let count = points.len();
    let untinted = |tones: [f32; 3]| std::array::from_fn(|c| tones[c] - tint[c]);
    let tones: Vec<[f32; 3]> = colours.iter().copied().map(tones).map(untinted).collect();
    let value = |cue: &Cue, index: usize| {
        let sum = |channel: usize, sign: f32| -> f32 {
            let pair = |by: usize| {
                tones[(index + by) % count][channel]
                    + sign * tones[(index + count - by % count) % count][channel]
            };
            (1..=cue.span).map(pair).sum()
        };
        match cue.kind {
            Kind::Bend => bend(points, index, cue.span),
            Kind::Change(channel) => sum(channel, -1.0) / cue.span as f32,
            Kind::Level(channel) => {
                (sum(channel, 1.0) + tones[index][channel]) / (2 * cue.span + 1) as f32
            }
        }
    };
    (0..count).map(|index| CUES.each_ref().map(|cue| cue.bin(value(cue, index)))).collect()
}
