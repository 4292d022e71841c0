//! Stage 6, the colour descriptor: measures how well the print runs on across a fitted seam.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;
use unpuzzle_vision::stats::{median, quantile};

use super::fit::Fit;
use super::lab::Lab;
use super::lanes::{SAMPLES, Samples, each, ln, mean, steps_and_shares, transposed};
use super::side::Side;
use crate::piece::{COLOUR_DEPTHS, SIDE_STEPS};

pub const MEASURES: usize = 9;
/// Nats for one unit of each measure, before the puzzle has taught us better.
pub const WEIGHTS: [f32; MEASURES] = [3.2, 3.0, 1.7, 0.7, 0.3, 2.5, 2.4, 1.2, 1.6];
/// A puzzle is as colourful as its most colourful fifth.
const COLOURFUL_QUANTILE: f32 = 0.8;
/// In Lab units: how far true neighbours differ where the print is plain.
const PLAIN_DIFFERENCE: f32 = 1.5;
/// How much more for each Lab unit by which the print changes nearby.
const DIFFERENCE_PER_BUSYNESS: f32 = 0.3;
/// In Lab units: a camera's noise, below which closer hues prove no more.
const HUE_FLOOR: f32 = 0.7;
/// The same for how busy the print is.
const BUSYNESS_FLOOR: f32 = 2.0;
/// The variance along a plain seam, in squared Lab units: of hue,
const HUE_NOISE: f32 = 2.0;
/// of lightness,
const LIGHTNESS_NOISE: f32 = 4.0;
/// and of the steps from sample to sample.
const CHANGE_NOISE: f32 = 2.0;

/// How much colour can say about a puzzle, up to 1. On white pieces and on backs, what differs is
/// mostly the light.
pub fn colourfulness(sides: &[Side]) -> f32 {
    // In Lab units. Plain card varies by up to 6, and pale or dark print by 11 and more.
    const PLAIN: f32 = 5.0;
    const PRINTED: f32 = 10.0;
    const LEAST: f32 = 0.1;
    let sample = |side: &Side, step: usize| side.colours[COLOUR_DEPTHS.len() - 1][step];
    let hue_apart = |a: Lab, b: Lab| (a[1] - b[1]).hypot(a[2] - b[2]);
    let within = sides.iter().map(|side| {
        let (a, b) = (sample(side, SIDE_STEPS / 4), sample(side, SIDE_STEPS / 2));
        (a[0] - b[0]).abs() / 2.0 + hue_apart(a, b)
    });
    // A smooth gradient differs only from piece to piece.
    let middles: Vec<Lab> = sides.iter().map(|side| sample(side, SIDE_STEPS / 2)).collect();
    let usual = std::array::from_fn(|c| median(middles.iter().map(|colour| colour[c])));
    let between = middles.iter().map(|&colour| hue_apart(colour, usual));
    ((quantile(within, COLOURFUL_QUANTILE).max(quantile(between, COLOURFUL_QUANTILE)) - PLAIN)
        / (PRINTED - PLAIN))
        .clamp(LEAST, 1.0)
}

/// L*, a* and b* at each sample of a seam.
type Strip = [Samples; 3];

/// The print along one side of a seam.
pub struct Print {
    /// For each depth.
    strips: [Strip; COLOUR_DEPTHS.len()],
    busyness: Samples,
}

impl Print {
    /// At the samples of a seam's first side.
    #[inline(always)]
    pub fn of_first<S: Simd>(simd: S, side: &Side) -> Self {
        Self::at(simd, side, &each(|i| (2 * i + 1) as f32))
    }

    /// At fractional steps.
    #[inline(always)]
    fn at<S: Simd>(simd: S, side: &Side, along: &Samples) -> Self {
        let (steps, shares) = steps_and_shares(along);
        let mut strips = [[[0.0; SAMPLES]; 3]; COLOUR_DEPTHS.len()];
        for (strip, colours) in strips.iter_mut().zip(&side.colours) {
            let mut labs = [[0.0; 4]; SAMPLES];
            for (i, lab) in labs.iter_mut().enumerate() {
                let step = steps[i] as usize % SIDE_STEPS;
                let before = f32x4::from_slice(simd, &colours[step]);
                let after = f32x4::from_slice(simd, &colours[step + 1]);
                (after - before).mul_add(shares[i], before).store_slice(lab);
            }
            let [lightness, a, b, _] = transposed(simd, &labs);
            *strip = [lightness, a, b];
        }
        Self { busyness: busyness(&strips), strips }
    }
}

/// Larger is better: closeness at each depth, of hue and of mean lightness; whether both sides are
/// equally busy; and how alike the changes along the seam are.
#[inline(always)]
pub fn measures<S: Simd>(simd: S, first: &Print, b: &Side, fit: &Fit) -> [f32; MEASURES] {
    let Print { strips: here, busyness: busy_here } = first;
    let Print { strips: there, busyness: busy_there } = &Print::at(simd, b, &fit.opposite);
    // Where the print changes quickly, even true neighbours differ.
    let usual = each(|i| {
        1.0 / (PLAIN_DIFFERENCE + DIFFERENCE_PER_BUSYNESS * (busy_here[i] + busy_there[i]))
    });
    let mut closeness = [0.0; COLOUR_DEPTHS.len()];
    for (depth, closeness) in closeness.iter_mut().enumerate() {
        let apart = distances(&here[depth], &there[depth]);
        *closeness = -mean(|i| ln(1.0 + apart[i] * usual[i]));
    }
    let (here, there) = (&here[1], &there[1]);
    [
        closeness[0],
        closeness[1],
        closeness[2],
        -ln(mean(|i| hue_distance(here, there, i)) + HUE_FLOOR),
        -ln(mean(|i| here[0][i] - there[0][i]).abs() + 1.0),
        -mean(|i| (ln(BUSYNESS_FLOOR + busy_here[i]) - ln(BUSYNESS_FLOOR + busy_there[i])).abs()),
        correlation(&here[1..], &there[1..], HUE_NOISE),
        correlation(&here[..1], &there[..1], LIGHTNESS_NOISE),
        correlation(&changes(here), &changes(there), CHANGE_NOISE),
    ]
}

#[inline(always)]
fn hue_distance(a: &Strip, b: &Strip, i: usize) -> f32 {
    ((a[1][i] - b[1][i]).powi(2) + (a[2][i] - b[2][i]).powi(2)).sqrt()
}

/// Lightness counts half, as it suffers most from uneven light.
#[inline(always)]
fn distances(a: &Strip, b: &Strip) -> Samples {
    each(|i| (a[0][i] - b[0][i]).abs() / 2.0 + hue_distance(a, b, i))
}

/// How much the colour changes at each sample, into the piece and along its edge.
#[inline(always)]
fn busyness([outer, _, inner]: &[Strip; COLOUR_DEPTHS.len()]) -> Samples {
    let (mut before, mut after) = (*outer, *outer);
    for c in 0..3 {
        before[c].copy_within(..SAMPLES - 1, 1);
        after[c].copy_within(1.., 0);
    }
    let (inwards, along) = (distances(outer, inner), distances(&before, &after));
    each(|i| inwards[i] + along[i])
}

#[inline(always)]
fn changes(channels: &Strip) -> Strip {
    let change = |row: &Samples| each(|i| row[(i + 1).min(SAMPLES - 1)] - row[i]);
    [change(&channels[0]), change(&channels[1]), change(&channels[2])]
}

/// Variation below `noise`, a variance in Lab units, counts for little: plain print proves nothing.
#[inline(always)]
fn correlation(first: &[Samples], second: &[Samples], noise: f32) -> f32 {
    let (mut both, mut of_first, mut of_second) = (0.0, noise, noise);
    for (a, b) in first.iter().zip(second) {
        let (mean_a, mean_b) = (mean(|i| a[i]), mean(|i| b[i]));
        both += mean(|i| (a[i] - mean_a) * (b[i] - mean_b));
        of_first += mean(|i| (a[i] - mean_a).powi(2));
        of_second += mean(|i| (b[i] - mean_b).powi(2));
    }
    both / (of_first * of_second).sqrt()
}
