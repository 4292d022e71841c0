//! The rows and columns that the sure pieces lie in. A place between them is less likely.

use std::f32::consts::TAU;

use unpuzzle_vision::Point;
use unpuzzle_vision::stats::{best_by, median};

use super::spots::Spot;

/// The least count of pieces times their squared coherence. Chance reaches it at one pitch in 400.
const PROOF: f32 = 6.0;
/// So many pitches are tried, within this share of the pieces' own width or height.
const PITCHES: usize = 120;
const PITCH_RANGE: f32 = 0.08;
/// How well the pieces must fall in line, from 0 to 1: a hand-drawn cut has no lines.
const LEAST_COHERENCE: f32 = 0.7;
/// The least scatter that is expected of the next piece, in pitches.
const LEAST_SCATTER: f32 = 0.07;
/// The share of pieces that are off the lines all the same, as when a corner is misjudged.
const STRAYS: f32 = 0.15;

/// Evenly spaced lines along one axis of the lid's plane.
struct Lines {
    pitch: f32,
    /// Where the lines are, and the pieces' scatter about them, in pitches.
    phase: f32,
    scatter: f32,
}

/// The lines for x and for y, where there are any.
#[derive(Default)]
pub struct Lattice([Option<Lines>; 2]);

impl Lattice {
    pub fn through(sure: &[Spot]) -> Self {
        Self([Point::new(1.0, 0.0), Point::new(0.0, 1.0)].map(|axis| Lines::through(sure, axis)))
    }

    /// The log-odds that a piece's centre is here, against anywhere.
    pub fn nats(&self, centre: Point) -> f32 {
        let density = |(lines, at): (&Option<Lines>, f32)| {
            let Lines { pitch, phase, scatter } = lines.as_ref()?;
            let off = (at / pitch - phase + 0.5).rem_euclid(1.0) - 0.5;
            Some((-(off / scatter).powi(2) / 2.0).exp() / (scatter * TAU.sqrt()))
        };
        let on_lines: f32 = self.0.iter().zip([centre.x, centre.y]).filter_map(density).product();
        (STRAYS + (1.0 - STRAYS) * on_lines).ln()
    }
}

impl Lines {
    fn through(sure: &[Spot], axis: Point) -> Option<Self> {
        let width = median(sure.iter().map(|spot| {
            spot.corners.iter().map(|&it| (it - spot.centre()).dot(axis).abs()).sum::<f32>() / 2.0
        }));
        let resultant = |step: usize| {
            let pitch = width * (1.0 + PITCH_RANGE * (2.0 * step as f32 / PITCHES as f32 - 1.0));
            let phases =
                sure.iter().map(|it| Point::from_angle(TAU * it.centre().dot(axis) / pitch));
            (pitch, phases.sum::<Point>() / sure.len() as f32)
        };
        let (pitch, sum) = best_by((0..=PITCHES).map(resultant), |(_, sum)| sum.length())?;
        (sure.len() as f32 * sum.length_squared() >= PROOF && sum.length() >= LEAST_COHERENCE).then(
            || Self {
                pitch,
                phase: sum.angle() / TAU,
                scatter: ((-2.0 * sum.length().ln()).sqrt() / TAU).max(LEAST_SCATTER),
            },
        )
    }
}
