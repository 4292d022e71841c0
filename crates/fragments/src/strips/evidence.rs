//! What a short stretch of two sides says of their having been one: by the print that crosses the
//! cut, by the cut's own waves, and by colour where there is a picture.
//!
//! All evidence is a log-likelihood ratio, in nats.

use std::ops::Range;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};

use super::network;
use super::side::Track;

static BARE_PRODUCT: LazyLock<f32> = LazyLock::new(network::bare_product);

/// What the network's word counts for, and the most that a stretch says for or against, in nats.
const PRINT_WEIGHT: f32 = 0.8;
const MOST_FOR: f32 = 8.0;
const MOST_AGAINST: f32 = 6.0;
/// In a picture, the network's word loses this share.
const PICTORIAL_DISCOUNT: f32 = 0.7;
/// Nats for each cell whose waves agree in full, and the correlation that says nothing.
const WAVE_WEIGHT: f32 = 0.25;
const NEUTRAL_WAVES: f32 = 0.35;
/// The slope that tracing alone gives an edge.
const WAVE_NOISE: f32 = 0.03;
/// Nats for each cell and each e-fold by which colours miss less than they vary, beyond the first
/// `NEUTRAL_COLOUR` e-folds.
const COLOUR_WEIGHT: f32 = 0.16;
const NEUTRAL_COLOUR: f32 = 0.4;
/// The least variance of a miss, and of the colours along a side.
const LEAST_MISS: f32 = 0.15;
const LEAST_SPREAD: f32 = 0.5;
/// Of a difference in brightness, the share that is put down to the light.
const LIGHT_SHARE: f32 = 0.7;

/// Compares stretches of sides.
pub struct Judge {
    level: Level,
    bare_product: f32,
}

impl Judge {
    pub fn new() -> Self {
        Self { level: Level::new(), bare_product: *BARE_PRODUCT }
    }

    /// The evidence that some cells of a right side meet a left side's cells from `first` on.
    #[inline(never)]
    pub fn weigh(&self, right: &Track, cells: Range<usize>, left: &Track, first: usize) -> f32 {
        let (others, count) = (first..first + cells.len(), cells.len() as f32);
        let (a, b) =
            (right.print[cells.clone()].as_flattened(), left.print[others.clone()].as_flattened());
        let product = dispatch!(self.level, simd => dot(simd, a, b));
        let bare: f32 = right.bare[cells.clone()]
            .iter()
            .zip(&left.bare[others.clone()])
            .map(|(a, b)| a * b)
            .sum();
        let print =
            (PRINT_WEIGHT * (product - bare * self.bare_product)).clamp(-MOST_AGAINST, MOST_FOR);

        let (mut shared, mut energy) = (0.0, 0.0);
        for (a, b) in right.slopes[cells.clone()].iter().zip(&left.slopes[others.clone()]) {
            shared += 2.0 * a * b;
            energy += a * a + b * b;
        }
        let waves = WAVE_WEIGHT * count * (shared - NEUTRAL_WAVES * energy)
            / (energy + 2.0 * count * WAVE_NOISE.powi(2));

        let tints = right.tints[cells.clone()].iter().zip(&left.tints[others.clone()]);
        let tint = tints.map(|(a, b)| a * b).sum::<f32>() / count;
        if tint <= 0.5 {
            return print + waves;
        }
        let pictorial = 2.0 * tint - 1.0;
        let (a, b) = (&right.colours[cells], &left.colours[others]);
        let mean = |c: &[[f32; 3]]| [0, 1, 2].map(|i| c.iter().map(|c| c[i]).sum::<f32>() / count);
        let (mean_a, mean_b) = (mean(a), mean(b));
        let light = LIGHT_SHARE * (0..3).map(|i| mean_a[i] - mean_b[i]).sum::<f32>() / 3.0;
        let (mut spread, mut miss) = (0.0, 0.0);
        for (a, b) in a.iter().zip(b) {
            for i in 0..3 {
                spread += (a[i] - mean_a[i]).powi(2) + (b[i] - mean_b[i]).powi(2);
                miss += (a[i] - b[i] - light).powi(2);
            }
        }
        let n = 3.0 * count;
        let colour = COLOUR_WEIGHT
            * count
            * (((spread / n + LEAST_SPREAD) / (miss / n + LEAST_MISS)).ln() - NEUTRAL_COLOUR);
        print * (1.0 - PICTORIAL_DISCOUNT * pictorial)
            + waves
            + pictorial * colour.max(-MOST_AGAINST)
    }
}

/// Of slices whose length is a multiple of 16.
#[inline(always)]
fn dot<S: Simd>(simd: S, a: &[f32], b: &[f32]) -> f32 {
    let [mut low, mut high] = [f32x8::splat(simd, 0.0); 2];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        low += f32x8::from_slice(simd, &a[..8]) * f32x8::from_slice(simd, &b[..8]);
        high += f32x8::from_slice(simd, &a[8..]) * f32x8::from_slice(simd, &b[8..]);
    }
    let mut lanes = [0.0; 8];
    (low + high).store_slice(&mut lanes);
    lanes.iter().sum()
}
