//! How much each measure of a seam counts, learnt from the puzzle in hand: on a plain one colour is
//! only noise, and on one cut by a repeated die shape says little.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use nalgebra::{SMatrix, SVector};

use super::fit::{Anvil, Fit};
use super::side::Side;
use super::{colour, shape};

const COUNT: usize = shape::MEASURES + colour::MEASURES;
/// Those of shape, then those of colour.
pub type Measures = SVector<f32, COUNT>;
/// How far a puzzle's weights usually are from the defaults, as a share of each and as a number.
const USUAL_CHANGE: (f32, f32) = (0.45, 0.1);
/// Keeps the odds within an `f32`.
const MOST_NATS: f32 = 30.0;
/// A contest that the true mate loses at these odds counts half.
const DAMAGED_ODDS: f32 = 1000.0;
/// Rivals less likely than this are left out, which saves most of the work.
const LEAST_CHANCE: f32 = 1e-3;
/// The share of each Newton step that is taken, since the curvature changes on the way.
const DAMPING: f32 = 0.7;
/// Few, because the defaults are close already.
const NEWTON_STEPS: usize = 4;
/// Passes over all weights within one step.
const SWEEPS: usize = 40;

/// The measures of side `first` with each of the `others`.
pub fn measure(sides: &[Side], first: usize, others: &[usize]) -> Vec<Measures> {
    dispatch!(Level::new(), simd => measure_all(simd, sides, &sides[first], others))
}

#[inline(always)]
fn measure_all<S: Simd>(simd: S, sides: &[Side], a: &Side, others: &[usize]) -> Vec<Measures> {
    let (anvil, print) = (Anvil::new(a), colour::Print::of_first(simd, a));
    let mut measures = Vec::with_capacity(others.len());
    for &other in others {
        let b = &sides[other];
        let fit = Fit::forgiving(simd, &anvil, b);
        measures.push(joined(shape::measures(a, b, &fit), colour::measures(simd, &print, b, &fit)));
    }
    measures
}

#[inline(always)]
fn joined(shape: [f32; shape::MEASURES], colour: [f32; colour::MEASURES]) -> Measures {
    let mut all = [0.0; COUNT];
    all[..shape::MEASURES].copy_from_slice(&shape);
    all[shape::MEASURES..].copy_from_slice(&colour);
    all.into()
}

/// The weights before any seam is known.
pub fn default_weights(sides: &[Side]) -> Measures {
    let colourfulness = colour::colourfulness(sides);
    joined(shape::WEIGHTS, colour::WEIGHTS.map(|weight| weight * colourfulness))
}

/// The score's shape part and colour part.
pub fn parts(weights: &Measures, measures: &Measures) -> [f32; 2] {
    let (weights, measures) = (&weights.data.0[0], &measures.data.0[0]);
    let part = |range: std::ops::Range<usize>| range.map(|i| weights[i] * measures[i]).sum();
    [part(0..shape::MEASURES), part(shape::MEASURES..COUNT)]
}

/// The weights that best pick each true mate from its rivals. A contest has each rival's measures
/// less the mate's.
pub fn learnt(defaults: Measures, contests: &[Vec<Measures>]) -> Measures {
    let stiffness = defaults.map(|weight| (USUAL_CHANGE.0 * weight + USUAL_CHANGE.1).powi(-2));
    let mut weights = defaults;
    for _ in 0..NEWTON_STEPS {
        let mut gradient = (weights - defaults).component_mul(&stiffness);
        let mut hessian = SMatrix::<f32, COUNT, COUNT>::from_diagonal(&stiffness);
        for rivals in contests {
            let odds: Vec<f32> =
                rivals.iter().map(|rival| weights.dot(rival).min(MOST_NATS).exp()).collect();
            let total = 1.0 + odds.iter().sum::<f32>();
            // A mate that loses badly has a damaged side, which teaches nothing about the rest.
            let belief = 1.0 / (1.0 + total / DAMAGED_ODDS);
            let mut expected = Measures::zeros();
            for (rival, chance) in rivals
                .iter()
                .zip(odds.iter().map(|odds| odds / total))
                .filter(|&(_, chance)| chance > LEAST_CHANCE)
            {
                expected += rival * chance;
                hessian.ger(belief * chance, rival, rival, 1.0);
            }
            gradient += expected * belief;
            hessian.ger(-belief, &expected, &expected, 1.0);
        }
        weights += newton_step(&weights, &gradient, &hessian) * DAMPING;
    }
    weights
}

/// The best step that leaves no weight negative, one weight at a time. Clipping a free step
/// afterwards would not do: the measures go together, so the other weights would still make up for
/// a negative one.
fn newton_step(
    weights: &Measures,
    gradient: &Measures,
    hessian: &SMatrix<f32, COUNT, COUNT>,
) -> Measures {
    let mut step = Measures::zeros();
    for index in (0..COUNT).cycle().take(SWEEPS * COUNT) {
        let slope = gradient[index] + hessian.column(index).dot(&step);
        step[index] = (step[index] - slope / hessian[(index, index)]).max(-weights[index]);
    }
    step
}
