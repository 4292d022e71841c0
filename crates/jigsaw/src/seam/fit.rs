//! Stage 4, the rotator: choosing two sides settles the quarter turn, and this finds the fine angle
//! and shift.

use unpuzzle_vision::Point;

use super::lanes::{SAMPLES, Samples, each, mean, sum};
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

impl Fit {
    /// For measuring what calibration must mend.
    pub fn rigid(a: &Side, b: &Side) -> Self {
        Self::new(a, b, NO_GIVE)
    }

    /// For scoring, which forgives a little of what calibration has not mended.
    #[inline(always)]
    pub fn forgiving(a: &Side, b: &Side) -> Self {
        Self::new(a, b, SOME_GIVE)
    }

    pub fn step_opposite(&self, sample: usize) -> usize {
        (self.opposite[sample] + 0.5) as usize
    }

    pub fn first_from_second(&self, point: Point) -> Point {
        turned(point, self.turn) + self.shift
    }

    /// Robust point-to-line rounds, from the fit of equal lengths.
    #[inline(always)]
    fn new(a: &Side, b: &Side, springs: [f32; 2]) -> Self {
        let mut fit = Self::by_length(a, b);
        let (x, y) = (
            each(|i| a.points[2 * i + 1].x - a.middle.x),
            each(|i| a.points[2 * i + 1].y - a.middle.y),
        );
        let (out_x, out_y) = (each(|i| a.normals[2 * i + 1].x), each(|i| a.normals[2 * i + 1].y));
        let slopes = [
            out_x,
            out_y,
            each(|i| x[i] * out_y[i] - y[i] * out_x[i]),
            each(|i| x[i] * out_x[i] + y[i] * out_y[i]),
            [1.0; SAMPLES],
        ];
        let (mut scale, mut offset) = (0.0, 0.0);
        for round in 0..=ROUNDS {
            let (mut there_x, mut there_y) = ([0.0; SAMPLES], [0.0; SAMPLES]);
            for i in 0..SAMPLES {
                let step = (fit.opposite[i] as usize).min(SIDE_STEPS - 1);
                let there = b.points[step]
                    + (b.points[step + 1] - b.points[step]) * (fit.opposite[i] - step as f32);
                (there_x[i], there_y[i]) = (there.x, there.y);
            }
            let (turn, shift) = (fit.turn, fit.shift - a.middle);
            let apart_x = each(|i| there_x[i] * turn.x - there_y[i] * turn.y + shift.x - x[i]);
            let apart_y = each(|i| there_x[i] * turn.y + there_y[i] * turn.x + shift.y - y[i]);
            fit.gaps = each(|i| apart_x[i] * out_x[i] + apart_y[i] * out_y[i] + offset);
            let slide = each(|i| {
                ((apart_y[i] * out_x[i] - apart_x[i] * out_y[i]) / b.step)
                    .clamp(-MOST_SLIDE, MOST_SLIDE)
            });
            fit.opposite = each(|i| (fit.opposite[i] + slide[i]).clamp(0.0, SIDE_STEPS as f32));
            if round < ROUNDS {
                let change = best_change(&slopes, &fit.gaps, springs, [scale, offset]);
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
        let opposite = |i: usize| b.even[SAMPLES - 1 - i];
        let agreement = Point::new(
            mean(|i| opposite(i).dot(a.even[i])),
            mean(|i| opposite(i).cross(a.even[i])),
        );
        let spread = mean(|i| a.even[i].dot(a.even[i]) + opposite(i).dot(opposite(i)));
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
    let weights = each(|i| 1.0 / (1.0 + gaps[i].abs() / USUAL_GAP));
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
