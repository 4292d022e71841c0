//! Stage 4, the rotator: choosing two sides settles the quarter turn, and this finds the fine angle
//! and shift.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use unpuzzle_vision::Point;

use super::lanes::{SAMPLES, Samples, each, mean, steps_and_shares, sum, transposed};
use super::side::Side;
use crate::piece::SIDE_STEPS;
use crate::piece::polyline::turned;

/// Of point-to-line fitting. The start from equal lengths is close already.
const ROUNDS: usize = 3;
/// Gaps beyond this, in piece sides, pull ever less.
const USUAL_GAP: f32 = 0.012;
/// Springs against a difference in scale and an even gap, each about as strong as the seam's own
/// pull.
const SOME_GIVE: [f32; 2] = [2.0, 16.0];
const NO_GIVE: [f32; 2] = [1e6, 1e6];
/// In steps along the side, for one round: further, and a point could jump across a lock's neck.
const MOST_SLIDE: f32 = 3.0;
/// Holds still a straight seam, which could slide freely. A well-fitting point weighs 1.
const SHIFT_DAMPING: f32 = 0.2;
/// The same for the angle.
const TURN_DAMPING: f32 = 0.01;

/// A second side laid against a first.
pub struct Fit {
    /// The second piece's frame goes to the first's by this turn (with any scale) and then this
    /// shift.
    pub turn: Point,
    pub shift: Point,
    /// At each sample, in piece sides; negative where the pieces overlap.
    pub gaps: Samples,
    /// The point of the second side, as a fractional step, that lies opposite each sample.
    pub(super) opposite: Samples,
    /// The rms distance between points at equal shares of the two sides' lengths.
    pub(super) coarse_error: f32,
}

/// What fitting needs of the first side, which serves for many second ones.
pub struct Anvil<'a> {
    side: &'a Side,
    /// From the side's middle.
    x: Samples,
    y: Samples,
    /// How each gap changes with x, y, angle, scale and offset. The first two are the normal.
    slopes: [Samples; 5],
}

impl<'a> Anvil<'a> {
    #[inline(always)]
    pub fn new(side: &'a Side) -> Self {
        let x = each(|i| side.points[2 * i + 1].x - side.middle.x);
        let y = each(|i| side.points[2 * i + 1].y - side.middle.y);
        let out_x = each(|i| side.normals[2 * i + 1].x);
        let out_y = each(|i| side.normals[2 * i + 1].y);
        let by_angle = each(|i| x[i] * out_y[i] - y[i] * out_x[i]);
        let by_scale = each(|i| x[i] * out_x[i] + y[i] * out_y[i]);
        Self { side, x, y, slopes: [out_x, out_y, by_angle, by_scale, [1.0; SAMPLES]] }
    }
}

impl Fit {
    /// For measuring what calibration must mend.
    pub fn rigid(a: &Side, b: &Side) -> Self {
        dispatch!(Level::new(), simd => Self::new(simd, &Anvil::new(a), b, NO_GIVE))
    }

    /// For scoring, which forgives a little of what calibration has not mended.
    #[inline(always)]
    pub fn forgiving<S: Simd>(simd: S, a: &Anvil, b: &Side) -> Self {
        Self::new(simd, a, b, SOME_GIVE)
    }

    #[inline(always)]
    pub fn step_opposite(&self, sample: usize) -> usize {
        usize::from((self.opposite[sample] + 0.5) as u8)
    }

    pub fn first_from_second(&self, point: Point) -> Point {
        turned(point, self.turn) + self.shift
    }

    /// Robust point-to-line rounds, from the fit of equal lengths.
    #[inline(always)]
    fn new<S: Simd>(simd: S, anvil: &Anvil, b: &Side, springs: [f32; 2]) -> Self {
        let Anvil { side: a, x, y, slopes } = anvil;
        let (mut fit, out_x, out_y) = (Self::by_length(a, b), &slopes[0], &slopes[1]);
        let (mut scale, mut offset, steps_per_side) = (0.0, 0.0, 1.0 / b.step);
        for round in 0..=ROUNDS {
            let (steps, shares) = steps_and_shares(&fit.opposite);
            let mut ends = [[0.0; 4]; SAMPLES];
            for i in 0..SAMPLES {
                let step = steps[i] as usize % SIDE_STEPS;
                let (from, to) = (b.points[step], b.points[step + 1]);
                ends[i] = [from.x, from.y, to.x, to.y];
            }
            let [from_x, from_y, to_x, to_y] = transposed(simd, &ends);
            let there_x = each(|i| from_x[i] + (to_x[i] - from_x[i]) * shares[i]);
            let there_y = each(|i| from_y[i] + (to_y[i] - from_y[i]) * shares[i]);
            let (turn, shift) = (fit.turn, fit.shift - a.middle);
            let apart_x = each(|i| there_x[i] * turn.x - there_y[i] * turn.y + shift.x - x[i]);
            let apart_y = each(|i| there_x[i] * turn.y + there_y[i] * turn.x + shift.y - y[i]);
            fit.gaps = each(|i| apart_x[i] * out_x[i] + apart_y[i] * out_y[i] + offset);
            let slide = each(|i| {
                ((apart_y[i] * out_x[i] - apart_x[i] * out_y[i]) * steps_per_side)
                    .clamp(-MOST_SLIDE, MOST_SLIDE)
            });
            fit.opposite = each(|i| (fit.opposite[i] + slide[i]).clamp(0.0, SIDE_STEPS as f32));
            if round < ROUNDS {
                let change = best_change(slopes, &fit.gaps, springs, [scale, offset]);
                let by = Point::new(1.0 + change[3], change[2]);
                fit.turn = turned(turn, by);
                fit.shift = turned(shift, by) + a.middle + Point::new(change[0], change[1]);
                (scale, offset) = (scale + change[3], offset + change[4]);
            }
        }
        fit
    }

    #[inline(always)]
    pub(super) fn by_length(a: &Side, b: &Side) -> Self {
        let [here_x, here_y] = &a.even;
        let (x, y) = (each(|i| b.even[0][SAMPLES - 1 - i]), each(|i| b.even[1][SAMPLES - 1 - i]));
        let agreement = Point::new(
            mean(|i| x[i] * here_x[i] + y[i] * here_y[i]),
            mean(|i| x[i] * here_y[i] - y[i] * here_x[i]),
        );
        let spread = a.spread + b.spread;
        let turn = agreement.normalized();
        Self {
            turn,
            shift: a.middle - turned(b.middle, turn),
            gaps: [0.0; SAMPLES],
            opposite: each(|i| (SIDE_STEPS - 1 - 2 * i) as f32),
            coarse_error: (spread - 2.0 * agreement.length()).max(0.0).sqrt(),
        }
    }
}

/// The change in x, y, angle, scale and offset that closes the gaps best.
#[inline(always)]
fn best_change(
    slopes: &[Samples; 5],
    gaps: &Samples,
    springs: [f32; 2],
    stretched: [f32; 2],
) -> [f32; 5] {
    let weights = each(|i| 1.0 / (1.0 + gaps[i].abs() * (1.0 / USUAL_GAP)));
    let (stiffness, rest) = (
        [SHIFT_DAMPING, SHIFT_DAMPING, TURN_DAMPING, springs[0], springs[1]],
        [0.0, 0.0, 0.0, stretched[0], stretched[1]],
    );
    let mut equations = [[0.0; 6]; 5];
    for (row, equation) in equations.iter_mut().enumerate() {
        let weighted = each(|i| weights[i] * slopes[row][i]);
        for (term, other) in equation.iter_mut().zip(slopes).skip(row) {
            *term = sum(|i| weighted[i] * other[i]);
        }
        equation[row] += stiffness[row];
        equation[5] = -sum(|i| weighted[i] * gaps[i]) - stiffness[row] * rest[row];
    }
    solved(equations)
}

/// Elimination on the upper triangle of a positive definite system. Written out, so that it is
/// unrolled in place.
#[inline(always)]
#[expect(clippy::needless_range_loop)]
fn solved(mut equations: [[f32; 6]; 5]) -> [f32; 5] {
    for pivot in 0..4 {
        for row in pivot + 1..5 {
            let factor = equations[pivot][row] / equations[pivot][pivot];
            for column in row..6 {
                equations[row][column] -= factor * equations[pivot][column];
            }
        }
    }
    let mut unknowns = [0.0; 5];
    for row in (0..5).rev() {
        let known: f32 = (row + 1..5).map(|column| equations[row][column] * unknowns[column]).sum();
        unknowns[row] = (equations[row][5] - known) / equations[row][row];
    }
    unknowns
}
