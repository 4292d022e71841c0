//! Least squares for `P` parameters a photo, each the sum of a part that all photos share and a
//! part of its own.

use std::collections::BTreeMap;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use nalgebra::{SMatrix, SVector};

type Vector<const P: usize> = SVector<f64, P>;
type Block<const P: usize> = SMatrix<f64, P, P>;

/// Says that `first · θ[a] + second · θ[b]` is `target`, scaled so that its error is about 1.
#[derive(Clone, Copy)]
pub struct Row<const P: usize> {
    pub first: [f32; P],
    pub second: [f32; P],
    pub target: f32,
}

/// The most terms in a [`Row`]: both photos' and the target.
const MOST_TERMS: usize = 32;

/// The products of some rows' terms with each other, summed. Only the upper triangle is sure to be
/// filled in.
pub struct Sums<const P: usize>([[f32; MOST_TERMS]; MOST_TERMS]);

impl<const P: usize> Sums<P> {
    pub fn of(rows: &[Row<P>]) -> Self {
        let terms = |row: &Row<P>| {
            let mut terms = [0.0; MOST_TERMS];
            terms[..P].copy_from_slice(&row.first);
            terms[P..2 * P].copy_from_slice(&row.second);
            terms[2 * P] = row.target;
            terms
        };
        let rows: Vec<_> = rows.iter().map(terms).collect();
        dispatch!(Level::new(), simd => Self::of_terms(simd, &rows))
    }

    #[inline(always)]
    fn of_terms<S: Simd>(simd: S, rows: &[[f32; MOST_TERMS]]) -> Self {
        let mut all = [[0.0; MOST_TERMS]; MOST_TERMS];
        for top in (0..2 * P).step_by(4) {
            for left in (top / 8 * 8..=2 * P).step_by(8) {
                let mut sums = [f32x8::splat(simd, 0.0); 4];
                for row in rows {
                    let terms = f32x8::from_slice(simd, &row[left..left + 8]);
                    for (sum, &factor) in sums.iter_mut().zip(&row[top..top + 4]) {
                        *sum = terms.mul_add(factor, *sum);
                    }
                }
                for (sum, line) in sums.iter().zip(&mut all[top..]) {
                    sum.store_slice(&mut line[left..left + 8]);
                }
            }
        }
        Self(all)
    }
}

/// How large a parameter's shared part and own parts usually are.
#[derive(Clone, Copy)]
pub struct Prior {
    pub shared: f32,
    pub own: f32,
}

/// The normal equations, which are sparse: a seam joins only two photos.
pub struct Ridge<const P: usize> {
    within: Vec<Block<P>>,
    between: BTreeMap<(usize, usize), Block<P>>,
    targets: Vec<Vector<P>>,
}

impl<const P: usize> Ridge<P> {
    pub fn new(photos: usize) -> Self {
        Self {
            within: vec![Block::zeros(); photos],
            between: BTreeMap::new(),
            targets: vec![Vector::zeros(); photos],
        }
    }

    /// Takes in rows about photos `a` and `b`.
    pub fn add(&mut self, a: usize, b: usize, Sums(sums): &Sums<P>) {
        for (photo, start) in [(a, 0), (b, P)] {
            let (within, targets) = (&mut self.within[photo].data.0, &mut self.targets[photo]);
            for i in 0..P {
                targets[i] += f64::from(sums[start + i][2 * P]);
                for j in i..P {
                    within[i][j] += f64::from(sums[start + i][start + j]);
                    within[j][i] = within[i][j];
                }
            }
        }
        let mut both = Block::<P>::zeros();
        for (j, column) in both.data.0.iter_mut().enumerate() {
            column.iter_mut().zip(sums).for_each(|(sum, line)| *sum = f64::from(line[P + j]));
        }
        if a == b {
            self.within[a] += both + both.transpose();
        } else {
            *self.between.entry((a, b)).or_insert_with(Block::zeros) += both;
        }
    }

    /// Conjugate gradients, preconditioned photo by photo.
    pub fn solve(&self, priors: &[Prior; P]) -> Vec<[f32; P]> {
        let count = self.within.len();
        let stiffness = Vector::from(priors.map(|prior| f64::from(prior.own).powi(-2)));
        let sharing = Vector::from(
            priors.map(|prior| 1.0 / (f64::from(prior.own / prior.shared).powi(2) + count as f64)),
        );
        let times = |x: &[Vector<P>]| {
            let shared = x.iter().sum::<Vector<P>>().component_mul(&sharing);
            let own = |(block, x): (&Block<P>, &Vector<P>)| {
                block * x + (x - shared).component_mul(&stiffness)
            };
            let mut product: Vec<_> = self.within.iter().zip(x).map(own).collect();
            for (&(a, b), block) in &self.between {
                product[a] += block * x[b];
                product[b] += block.tr_mul(&x[a]);
            }
            product
        };
        let invert = |block: &Block<P>| {
            (block + Block::from_diagonal(&stiffness))
                .cholesky()
                .map_or(Block::zeros(), |c| c.inverse())
        };
        let inverses: Vec<_> = self.within.iter().map(invert).collect();
        let eased = |r: &[Vector<P>]| {
            inverses.iter().zip(r).map(|(inverse, r)| inverse * r).collect::<Vec<_>>()
        };
        let dot =
            |a: &[Vector<P>], b: &[Vector<P>]| a.iter().zip(b).map(|(a, b)| a.dot(b)).sum::<f64>();

        let (mut solution, mut residual) = (vec![Vector::zeros(); count], self.targets.clone());
        let mut direction = eased(&residual);
        let mut error = dot(&residual, &direction);
        for _ in 0..100 {
            if error.is_nan() || error < 1e-4 {
                break;
            }
            let pushed = times(&direction);
            let length = error / dot(&direction, &pushed);
            for photo in 0..count {
                solution[photo] += direction[photo] * length;
                residual[photo] -= pushed[photo] * length;
            }
            let (downhill, before) = (eased(&residual), error);
            error = dot(&residual, &downhill);
            direction
                .iter_mut()
                .zip(downhill)
                .for_each(|(old, new)| *old = new + *old * (error / before));
        }
        solution.iter().map(|theta| std::array::from_fn(|i| theta[i] as f32)).collect()
    }
}

/// The factor on a least-squares row that makes its loss heavy-tailed.
pub fn robust(residual: f32, usual: f32) -> f32 {
    1.0 / (1.0 + (residual / (2.0 * usual)).powi(2)).sqrt()
}
