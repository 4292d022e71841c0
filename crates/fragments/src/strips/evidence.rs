//! What a short stretch of two sides says of their having been one: by the print that crosses the
//! cut, by the cut's own waves, and by colour where there is a picture.
//!
//! All evidence is a log-likelihood ratio, in nats.

use std::array::from_fn;

use super::network::FEATURES;
use super::track::channel::{COLOURS, COLOURS_SQUARED, EDGE, PAPER, SLOPE, SLOPE_SQUARED, TINT};
use super::track::{BLOCK, Encounter, RUN};

/// What the network's word counts for, and the most that a block says for or against, in nats.
const PRINT_WEIGHT: f32 = 1.0;
const MOST_FOR: f32 = 8.0;
const MOST_AGAINST: f32 = 5.0;
/// In a picture, the network's word loses this share.
const PICTORIAL_DISCOUNT: f32 = 0.7;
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

/// How far the two edges of a cut have the same waves. A sharp blade leaves only fibres, which
/// differ, and a blunt one half tears the paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cut {
    Clean,
    Wavering,
    Ragged,
}

impl Cut {
    pub const ALL: [Self; 3] = [Self::Clean, Self::Wavering, Self::Ragged];

    /// Nats for each cell whose waves agree in full, and the correlation that says nothing. They
    /// follow from Gaussian waves with a correlation of 0, 0.3 and 0.55, and one free value in
    /// three cells.
    fn worth(self) -> [f32; 2] {
        match self {
            Self::Clean => [0.0, 0.0],
            Self::Wavering => [0.11, 0.16],
            Self::Ragged => [0.25, 0.3],
        }
    }
}

/// What one block says at each of a run of offsets.
#[derive(Clone)]
pub struct Evidence {
    /// Of print and colour.
    surface: [f32; RUN],
    /// The cells whose waves stand out of the noise, and those times their correlation.
    wavy: [f32; RUN],
    agreeing: [f32; RUN],
}

impl Evidence {
    pub const NONE: Self = Self { surface: [0.0; RUN], wavy: [0.0; RUN], agreeing: [0.0; RUN] };

    pub fn of(encounter: &Encounter) -> Self {
        let cells = encounter.sums(&[[PAPER, PAPER]]);
        // The channel after the description takes away what two bare cells would give.
        let products = encounter.sums(&from_fn::<_, { FEATURES + 1 }, _>(|i| [i, i]));
        let mut surface = products.map(|sum| (PRINT_WEIGHT * sum).clamp(-MOST_AGAINST, MOST_FOR));
        if 2.0 * encounter.block[TINT].iter().sum::<f32>() > BLOCK as f32 {
            let (tints, colours) = (encounter.sums(&[[TINT, TINT]]), by_colour(encounter, &cells));
            for i in 0..RUN {
                let pictorial = (2.0 * tints[i] / cells[i].max(1.0) - 1.0).max(0.0);
                surface[i] += pictorial * (colours[i] - PICTORIAL_DISCOUNT * surface[i]);
            }
        }

        let shared = encounter.sums(&[[SLOPE, SLOPE]]);
        let energy = encounter.sums(&[[SLOPE_SQUARED, EDGE], [EDGE, SLOPE_SQUARED]]);
        let edges = encounter.sums(&[[EDGE, EDGE]]);
        let noise = 2.0 * BLOCK as f32 * WAVE_NOISE * WAVE_NOISE;
        let weights: [f32; RUN] = from_fn(|i| edges[i] / (energy[i] + noise));
        Self {
            surface,
            wavy: from_fn(|i| weights[i] * energy[i]),
            agreeing: from_fn(|i| weights[i] * 2.0 * shared[i]),
        }
    }

    /// All of it together, for cuts of one kind.
    pub fn total(&self, cut: Cut) -> [f32; RUN] {
        let [weight, neutral] = cut.worth();
        from_fn(|i| self.surface[i] + weight * (self.agreeing[i] - neutral * self.wavy[i]))
    }
}

/// Colours speak for a join where they miss each other by less than they vary along it.
fn by_colour(encounter: &Encounter, cells: &[f32; RUN]) -> [f32; RUN] {
    let rights = COLOURS.map(|colour| encounter.sums(&[[colour, PAPER]]));
    let lefts = COLOURS.map(|colour| encounter.sums(&[[PAPER, colour]]));
    let squares = encounter.sums(&[[COLOURS_SQUARED, PAPER], [PAPER, COLOURS_SQUARED]]);
    let products = encounter.sums(&COLOURS.map(|colour| [colour, colour]));
    from_fn(|i| {
        let count = cells[i].max(1.0);
        let means = [0, 1, 2].map(|c| [rights[c][i] / count, lefts[c][i] / count]);
        let brighter = means.iter().map(|[a, b]| a - b).sum::<f32>() / 3.0;
        let level = means.iter().map(|[a, b]| a * a + b * b).sum::<f32>() / 3.0;
        let spread = squares[i] / (3.0 * count) - level;
        let miss = (squares[i] - 2.0 * products[i]) / (3.0 * count)
            - LIGHT_SHARE * (2.0 - LIGHT_SHARE) * brighter * brighter;
        let folds = ((spread + LEAST_SPREAD) / (miss + LEAST_MISS)).ln();
        (COLOUR_WEIGHT * cells[i] * (folds - NEUTRAL_COLOUR)).max(-MOST_AGAINST)
    })
}
