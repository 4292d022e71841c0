//! Perspective transforms of the plane.

use std::array::from_fn;
use std::ops::Mul;

use serde::{Deserialize, Serialize};

use crate::point::Point;

/// A smaller pivot is rounding error: the points do not fix a homography.
const LEAST_PIVOT: f64 = 1e-10;

/// A perspective transform. In JSON it is its three rows.
///
/// Name one after both its frames, and products read right: `photo_from_grid * grid_from_cell`.
///
/// ```
/// use unpuzzle_vision::{Homography, Point};
///
/// let square = [[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0]].map(Point::from);
/// let seen = [[120.0, 80.0], [840.0, 110.0], [900.0, 790.0], [60.0, 820.0]].map(Point::from);
/// let photo_from_grid = Homography::fit(&square, &seen).unwrap();
/// assert!(photo_from_grid.apply(square[2]).distance(seen[2]) < 0.01);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Homography([[f64; 3]; 3]);

impl Homography {
    /// Leaves every point where it is.
    pub const IDENTITY: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);

    /// The transform with this matrix, which multiplies the column `(x, y, 1)`.
    pub const fn from_rows(rows: [[f64; 3]; 3]) -> Self {
        Self(rows)
    }

    /// The matrix, row by row.
    pub const fn rows(&self) -> [[f64; 3]; 3] {
        self.0
    }

    /// Moves by `offset`.
    pub fn translation(offset: Point) -> Self {
        Self([[1.0, 0.0, offset.x.into()], [0.0, 1.0, offset.y.into()], [0.0, 0.0, 1.0]])
    }

    /// Scales about the origin. A negative factor mirrors.
    pub fn scaling(x: f64, y: f64) -> Self {
        Self([[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, 1.0]])
    }

    /// Turns about the origin, clockwise on screen.
    pub fn rotation(radians: f64) -> Self {
        let (sin, cos) = radians.sin_cos();
        Self([[cos, -sin, 0.0], [sin, cos, 0.0], [0.0, 0.0, 1.0]])
    }

    /// Where `point` goes.
    #[inline]
    pub fn apply(&self, point: Point) -> Point {
        let [x, y] = self.project(point);
        Point::new(x as f32, y as f32)
    }

    #[inline]
    fn project(&self, point: Point) -> [f64; 2] {
        let [x, y, w] = self.0.map(|[a, b, c]| a * f64::from(point.x) + b * f64::from(point.y) + c);
        let scale = w.recip();
        [x * scale, y * scale]
    }

    /// The transform that undoes this one, unless this one flattens the plane.
    pub fn inverse(&self) -> Option<Self> {
        let m = &self.0;
        let cofactor = |row: usize, col: usize| {
            let [r1, r2, c1, c2] = [row + 1, row + 2, col + 1, col + 2].map(|index| index % 3);
            m[r1][c1] * m[r2][c2] - m[r1][c2] * m[r2][c1]
        };
        let determinant: f64 = (0..3).map(|col| m[0][col] * cofactor(0, col)).sum();
        let inverse: [[f64; 3]; 3] = from_fn(|row| from_fn(|col| cofactor(col, row) / determinant));
        inverse.as_flattened().iter().all(|value| value.is_finite()).then_some(Self(inverse))
    }

    /// The least-squares transform that takes each point of `from` to its partner in `to`; exact
    /// for four pairs.
    ///
    /// `None` when there are fewer than four pairs, the lengths differ, or the points lie on a
    /// line.
    pub fn fit(from: &[Point], to: &[Point]) -> Option<Self> {
        if from.len() < 4 || from.len() != to.len() {
            return None;
        }
        let (unit_from_source, unit_from_target) = (conditioner(from), conditioner(to));
        let mut normal_equations = [[0.0; 9]; 8];
        for (&source, &target) in from.iter().zip(to) {
            let ([x, y], [u, v]) =
                (unit_from_source.project(source), unit_from_target.project(target));
            let for_u = [x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y, u];
            let for_v = [0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y, v];
            for (row, sums) in normal_equations.iter_mut().enumerate() {
                for (col, sum) in sums.iter_mut().enumerate() {
                    *sum += for_u[row] * for_u[col] + for_v[row] * for_v[col];
                }
            }
        }
        let [a, b, c, d, e, f, g, h] = solve(normal_equations)?;
        let fitted = unit_from_target.inverse()?
            * Self([[a, b, c], [d, e, f], [g, h, 1.0]])
            * unit_from_source;
        fitted.inverse().map(|_| fitted)
    }
}

impl Default for Homography {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// `a * b` applies `b` first.
impl Mul for Homography {
    type Output = Self;
    fn mul(self, first: Self) -> Self {
        Self(from_fn(|row| from_fn(|col| (0..3).map(|k| self.0[row][k] * first.0[k][col]).sum())))
    }
}

/// Centres the points and scales them to unit spread, which keeps the equations well conditioned.
fn conditioner(points: &[Point]) -> Homography {
    let count = points.len() as f32;
    let centre = points.iter().copied().sum::<Point>() / count;
    let scale = f64::from(count / points.iter().map(|point| point.distance(centre)).sum::<f32>());
    Homography::scaling(scale, scale) * Homography::translation(-centre)
}

/// Gauss-Jordan elimination on an augmented matrix.
fn solve(mut rows: [[f64; 9]; 8]) -> Option<[f64; 8]> {
    for col in 0..8 {
        let best = (col..8).max_by(|&a, &b| rows[a][col].abs().total_cmp(&rows[b][col].abs()))?;
        rows.swap(col, best);
        let pivot = rows[col][col];
        if !pivot.is_finite() || pivot.abs() < LEAST_PIVOT {
            return None;
        }
        let pivot_row = rows[col].map(|value| value / pivot);
        rows = rows.map(|row| from_fn(|k| row[k] - row[col] * pivot_row[k]));
        rows[col] = pivot_row;
    }
    Some(rows.map(|row| row[8]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recovers_a_transform_and_its_inverse() {
        let truth = Homography::from_rows([
            [80.0, -9.0, 2500.0],
            [12.0, 75.0, 1400.0],
            [0.004, -0.01, 1.0],
        ]);
        let from: Vec<Point> =
            (0..100).map(|i| Point::new((i % 10) as f32, (i / 10) as f32)).collect();
        let to: Vec<Point> = from.iter().map(|&point| truth.apply(point)).collect();
        let fitted = Homography::fit(&from, &to).unwrap();
        for (&source, &target) in from.iter().zip(&to) {
            assert!(fitted.apply(source).distance(target) < 0.01);
            assert!(fitted.inverse().unwrap().apply(target).distance(source) < 0.001);
        }
    }

    #[test]
    fn refuses_points_on_a_line_or_in_one_place() {
        let square = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(Point::from);
        let line = [0.0, 1.0, 2.0, 3.0].map(|t| Point::new(t, 2.0 * t));
        assert_eq!(Homography::fit(&line, &square), None);
        assert_eq!(Homography::fit(&square, &line), None);
        assert_eq!(Homography::fit(&square, &[Point::ZERO; 4]), None);
    }

    #[test]
    fn a_product_applies_its_right_side_first() {
        let both = Homography::scaling(2.0, 2.0) * Homography::translation(Point::new(1.0, 0.0));
        assert_eq!(both.apply(Point::ZERO), Point::new(2.0, 0.0));
    }
}
