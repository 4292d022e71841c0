//! Fits a pattern to the fine sheet near one place: Gauss-Newton on an affine pose, which takes up
//! the tilt of both photos.

use nalgebra::{Matrix6, Vector6};
use unpuzzle_vision::Point;

use super::pattern::{Colour, Pattern, Pose, mean_colour};
use super::scan::{NOISE, colour_miss, gain, unexplained};
use super::sheet::Sheet;
use crate::piece::polyline;

/// The coarse place is within a dot or two, which so many steps cover.
const STEPS: usize = 8;
/// A step that lowers the cost by less than this is the last.
const LEAST_GAIN: f32 = 0.02;
/// How far the centre is expected to move, in piece sides.
const SHIFT: f32 = 0.15;
/// Neighbouring dots err alike: a pattern's errors count as so many independent ones.
const INDEPENDENT_DOTS: f32 = 30.0;
/// The mean colour counts as so many more.
const INDEPENDENT_COLOURS: f32 = 6.0;
/// Glare fades across a piece. At so many grey levels of it, half of an even slope is forgiven.
const CLEAR_GLARE: f32 = 15.0;

/// A pattern in one place.
#[derive(Clone, Copy, Debug)]
pub struct Settled {
    pub pose: Pose,
    /// The logarithm of what is left unexplained, with the pose's strain and the error in colour.
    pub cost: f32,
    /// The lid's mean colour there.
    pub colour: Colour,
}

/// `slack` is how far the pose's scale and angle are expected to be off, as a share.
pub fn settle(sheet: &Sheet, pattern: &Pattern, start: Pose, slack: f32) -> Settled {
    let own = mean_colour(pattern.colours.iter().copied());
    let count = (3 * pattern.points.len()) as f32;
    let stiffness = Vector6::from([SHIFT, slack, slack, SHIFT, slack, slack].map(|by| by.powi(-2)));
    let (mut change, mut samples) = (Vector6::<f32>::zeros(), Vec::new());
    let mut best = Settled { pose: start, cost: f32::MAX, colour: own };
    for step in 0..=STEPS {
        let moved = |index: usize| Point::new(change[index], change[index + 3]);
        let axes = [start.axes[0] + moved(1), start.axes[1] + moved(2)];
        let pose = Pose { centre: start.centre + moved(0), axes };
        samples.clear();
        samples.extend(pattern.points.iter().map(|&point| sheet.sample(pose.apply(point))));
        let [colour, right, down] =
            [0, 1, 2].map(|part| mean_colour(samples.iter().map(|sample| sample[part])));
        let [mut piece_variance, mut lid_variance, mut covariance] = [0.0; 3];
        for (sample, dot) in samples.iter().zip(&pattern.colours) {
            for channel in 0..3 {
                let (a, b) = (dot[channel] - own[channel], sample[0][channel] - colour[channel]);
                piece_variance += a * a;
                lid_variance += b * b;
                covariance += a * b;
            }
        }
        let left = unexplained(piece_variance / count, lid_variance / count, covariance / count);
        let ((miss, glare), gain) = (colour_miss(own, colour), gain(lid_variance, covariance));
        let errors = samples.iter().zip(&pattern.colours).map(|(sample, dot)| {
            (0..3).map(|c| dot[c] - own[c] - gain * (sample[0][c] - colour[c])).sum::<f32>() / 3.0
        });
        let ramp = ramp_variance(&pattern.points, errors) * glare / (glare + CLEAR_GLARE);
        let left = (left - ramp).max(NOISE);
        let colour_cost = INDEPENDENT_COLOURS * (miss / sheet.frame.colour_error.powi(2)).ln_1p();
        let strain = change.dot(&change.component_mul(&stiffness));
        let cost = left.ln() + (strain + colour_cost) / INDEPENDENT_DOTS;
        let is_last = step == STEPS || cost > best.cost - LEAST_GAIN;
        if cost < best.cost {
            best = Settled { pose, cost, colour };
        }
        if is_last {
            break;
        }
        // For each pair of directions, and then for each direction's error, the moments in x and y.
        let mut moments = [[0.0_f32; 6]; 5];
        for ((sample, dot), point) in samples.iter().zip(&pattern.colours).zip(&pattern.points) {
            let mut sums = [0.0; 5];
            for c in 0..3 {
                let (x, y) = (gain * (sample[1][c] - right[c]), gain * (sample[2][c] - down[c]));
                let error = dot[c] - own[c] - gain * (sample[0][c] - colour[c]);
                let terms = [x * x, x * y, y * y, x * error, y * error];
                (0..5).for_each(|term| sums[term] += terms[term]);
            }
            let Point { x, y } = *point;
            let powers = [1.0, x, y, x * x, x * y, y * y];
            for (moments, sum) in moments.iter_mut().zip(sums) {
                (0..6).for_each(|power| moments[power] += sum * powers[power]);
            }
        }
        let weight = INDEPENDENT_DOTS / (count * left);
        let power = [[0, 1, 2], [1, 3, 4], [2, 4, 5]];
        let normal = Matrix6::from_fn(|i, j| weight * moments[i / 3 + j / 3][power[i % 3][j % 3]]);
        let pull = Vector6::from_fn(|i, _| weight * moments[3 + i / 3][i % 3]);
        let Some(solver) = (normal + Matrix6::from_diagonal(&stiffness)).cholesky() else { break };
        change += solver.solve(&(pull - change.component_mul(&stiffness)));
    }
    best
}

/// The variance of the `errors`, whose mean is 0, that an even slope accounts for.
fn ramp_variance(points: &[Point], errors: impl Iterator<Item = f32>) -> f32 {
    let middle = polyline::mean(points);
    let (mut slope, mut spread) = (Point::ZERO, Point::ZERO);
    for (offset, error) in points.iter().map(|&point| point - middle).zip(errors) {
        slope += offset * error;
        spread += Point::new(offset.x * offset.x, offset.y * offset.y);
    }
    (slope.x * slope.x / spread.x + slope.y * slope.y / spread.y) / points.len() as f32
}
