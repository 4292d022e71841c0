//! How much each measure of a seam counts, learnt from the puzzle in hand: on a plain one colour is
//! only noise, and on one cut by a repeated die shape says little.

use nalgebra::{SMatrix, SVector};

use super::fit::Fit;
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

#[inline(always)]
pub fn measure(a: &Side, b: &Side) -> Measures {
    let fit = Fit::forgiving(a, b);
    joined(shape::measures(a, b, &fit), colour::measures(a, b, &fit))
}

#[inline(always)]
fn joined(shape: [f32; shape::MEASURES], colour: [f32; colour::MEASURES]) -> Measures {
    Measures::from_iterator(shape.into_iter().chain(colour))
}

/// The weights before any seam is known.
pub fn default_weights(sides: &[Side]) -> Measures {
    let colourfulness = colour::colourfulness(sides);
    joined(shape::WEIGHTS, colour::WEIGHTS.map(|weight| weight * colourfulness))
}

/// The score's shape part and colour part.
pub fn parts(weights: &Measures, measures: &Measures) -> [f32; 2] {
    let terms = weights.component_mul(measures);
    let (shape, colour) = terms.as_slice().split_at(shape::MEASURES);
    [shape.iter().sum(), colour.iter().sum()]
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
