//! What it says for a seam that its two sides show these values of a cue: the logarithm of the
//! ratio of their likelihood across a true seam to that by chance.
//!
//! Across a true seam both sides are noisy readings of one value, drawn from all the values of the
//! job, so rare agreements count for more than common ones. The noise is the one free number of
//! each cue, and is chosen to fit the job's best seams.

use nalgebra::DMatrix;
use rayon::prelude::*;

use super::cues::{BINS, BINS_PER_UNIT, Bins, COUNT, CUES, Cue, Kind};
use super::edge::Edge;

/// The noises to choose from, in bins. The last makes a cue say nothing.
const NOISES: [f32; 9] = [0.6, 0.9, 1.3, 1.8, 2.5, 3.5, 5.0, 8.0, 16.0];
/// The noise of a level in light that is not known.
const LOOSE: usize = 3;
/// What it costs, in nats, to choose a noise one place from the usual; it grows with the square.
const COST_OF_UNUSUAL: f32 = 0.3;
/// The share of a true seam's points at which a cue agrees no better than by chance.
const SPOILT: f32 = 0.06;
/// By chance too, rough meets rough and plain meets plain: sizes agree to about this many bins.
const SIZES_AGREE: f32 = 0.7 * BINS_PER_UNIT;
/// Roughness lasts along an edge and shows in every cue, so each gets only this share of it.
const SHARE_OF_SIZE: f32 = 0.15;

/// Nats for each point, by the bins of the two sides.
pub type Table = [[f32; BINS]; BINS];

pub struct Odds {
    /// For each cue, for each noise.
    tables: Vec<Vec<Table>>,
    pub noises: [usize; COUNT],
}

fn usual_noise(cue: &Cue) -> usize {
    match cue.kind {
        Kind::Bend if cue.span <= 2 => 5,
        Kind::Bend if cue.span <= 4 => 4,
        Kind::Bend => 3,
        Kind::Change(_) if cue.span <= 2 => 7,
        Kind::Change(_) => 6,
        Kind::Level(_) => 3,
    }
}

impl Odds {
    pub fn new(edges: &[Edge]) -> Self {
        let tables_of = |index: usize| {
            let cue = &CUES[index];
            let mut counts = [0.5; BINS];
            for bin in edges.iter().flat_map(|edge| &edge.bins).map(|bins| usize::from(bins[index]))
            {
                counts[bin] += 1.0;
                counts[BINS - 1 - bin] += f32::from(cue.is_signed());
            }
            let total: f32 = counts.iter().sum();
            tables(cue, &counts.map(|count| count / total))
        };
        let tables = (0..COUNT).into_par_iter().map(tables_of).collect();
        Self { tables, noises: CUES.each_ref().map(usual_noise) }
    }

    #[inline]
    pub fn table(&self, cue: usize) -> &Table {
        &self.tables[cue][self.noises[cue]]
    }

    /// For a level, when the two sides may lie in different light.
    #[inline]
    pub fn loose_table(&self, cue: usize) -> &Table {
        &self.tables[cue][self.noises[cue].max(LOOSE)]
    }

    /// The noises that explain these readings best, and the nats that they then give. A reading is
    /// a cue and the two sides.
    pub fn best_noises(&self, readings: &[(usize, &Bins, &Bins)]) -> ([usize; COUNT], f32) {
        let mut nats: [[f32; NOISES.len()]; COUNT] = CUES.each_ref().map(|cue| {
            std::array::from_fn(|k| -COST_OF_UNUSUAL * k.abs_diff(usual_noise(cue)).pow(2) as f32)
        });
        for &(cue, a, b) in readings {
            for (sum, table) in nats[cue].iter_mut().zip(&self.tables[cue]) {
                *sum += table[usize::from(a[cue])][usize::from(b[cue])];
            }
        }
        let best = nats.map(|sums| {
            unpuzzle_vision::stats::best_by(0..NOISES.len(), |&k| sums[k]).unwrap_or_default()
        });
        (best, (0..COUNT).map(|cue| nats[cue][best[cue]]).sum())
    }
}

/// A matrix whose column `from` is the distribution of what `from` leads to.
fn spread(weight: impl Fn(usize, usize) -> f32) -> DMatrix<f32> {
    let mut matrix = DMatrix::from_fn(BINS, BINS, weight);
    for mut column in matrix.column_iter_mut() {
        column /= column.sum();
    }
    matrix
}

/// One table for each noise, given how common each bin is.
fn tables(cue: &Cue, shares: &[f32; BINS]) -> Vec<Table> {
    let size = |bin: usize| (bin as f32 - (BINS - 1) as f32 / 2.0).abs();
    let same = DMatrix::from_fn(BINS, BINS, |a, b| if a == b { shares[a] } else { 0.0 });
    let of_like_size = spread(|to, from| {
        shares[to] * (-0.5 * ((size(to) - size(from)) / SIZES_AGREE).powi(2)).exp()
    });
    let alike = &of_like_size * &same * of_like_size.transpose();
    let table = |noise: f32| -> Table {
        // Student's t with five degrees of freedom.
        let read =
            spread(|to, from| (1.0 + (to.abs_diff(from) as f32 / noise).powi(2) / 5.0).powi(-3));
        let both_read = |values: &DMatrix<f32>| &read * values * read.transpose();
        let (seam, chance) = (both_read(&same), both_read(&alike));
        let alone: [f32; BINS] = std::array::from_fn(|bin| seam.column(bin).sum());
        let nats = |ratio: f32| (SPOILT + (1.0 - SPOILT) * ratio).ln();
        let entry = |a: usize, b: usize| {
            if !cue.is_signed() {
                return nats(seam[(a, b)] / (alone[a] * alone[b]));
            }
            let b = BINS - 1 - b;
            let nats = nats(seam[(a, b)] / chance[(a, b)])
                + SHARE_OF_SIZE * nats(chance[(a, b)] / (alone[a] * alone[b]));
            // Blank paper agrees with blank paper for any length, and that is no evidence.
            let salience = (size(a).max(size(b)) / BINS_PER_UNIT).min(1.0);
            let is_colour = cue.kind != Kind::Bend;
            if is_colour && nats > 0.0 { nats * salience } else { nats }
        };
        std::array::from_fn(|a| std::array::from_fn(|b| entry(a, b) * cue.weight()))
    };
    NOISES.into_iter().map(table).collect()
}
