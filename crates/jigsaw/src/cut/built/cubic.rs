//! Least squares for a cubic polynomial in x and y, which is supple enough for the light on a table
//! and for a lattice under tilt and lens distortion.

use nalgebra::{SMatrix, SVector};
use unpuzzle_vision::Point;

const TERMS: usize = 10;
const DEGREES: [usize; TERMS] = [0, 1, 1, 2, 2, 2, 3, 3, 3, 3];
type Terms = SVector<f64, TERMS>;

#[derive(Clone, Copy, Default)]
pub struct Cubic(Terms);

impl Cubic {
    pub fn at(&self, point: Point) -> f32 {
        self.0.dot(&terms(point)) as f32
    }
}

/// The normal equations so far, for `N` values at the same points.
#[derive(Clone)]
pub struct CubicFit<const N: usize = 1> {
    squares: SMatrix<f64, TERMS, TERMS>,
    targets: [Terms; N],
}

impl<const N: usize> CubicFit<N> {
    /// `usual` is the size that coefficients of each degree are expected to have. It keeps the
    /// polynomial tame where there is nothing to fit.
    pub fn new(usual: [f32; 4]) -> Self {
        let stiffness = Terms::from(DEGREES.map(|degree| f64::from(usual[degree]).powi(-2)));
        Self { squares: SMatrix::from_diagonal(&stiffness), targets: [Terms::zeros(); N] }
    }

    /// `error` is how far the `values` are expected to be off.
    pub fn add(&mut self, point: Point, values: [f32; N], error: f32) {
        let (terms, weight) = (terms(point), f64::from(error).powi(-2));
        for (column, factor) in self.squares.data.0.iter_mut().zip(terms.data.0[0]) {
            let factor = weight * factor;
            column.iter_mut().zip(terms.data.0[0]).for_each(|(sum, term)| *sum += term * factor);
        }
        for (target, value) in self.targets.iter_mut().zip(values) {
            *target += terms * (weight * f64::from(value));
        }
    }

    pub fn solved(&self) -> [Cubic; N] {
        let root = self.squares.cholesky();
        self.targets.map(|target| root.map(|root| Cubic(root.solve(&target))).unwrap_or_default())
    }
}

fn terms(point: Point) -> Terms {
    let (x, y) = (f64::from(point.x), f64::from(point.y));
    Terms::from([1.0, x, y, x * x, x * y, y * y, x * x * x, x * x * y, x * y * y, y * y * y])
}
