//! The Fourier transform of a square whose side is a power of two.
//!
//! Whole rows are combined at a time, which vectorises by itself. Frequencies are left in the
//! scrambled order in which they fall, since they are only multiplied and transformed back.

use std::f32::consts::PI;

use fearless_simd::{Level, dispatch};

/// Complex values, row by row.
#[derive(Clone)]
pub struct Square {
    pub side: usize,
    pub real: Vec<f32>,
    pub imaginary: Vec<f32>,
}

impl Square {
    pub fn forward(&mut self) {
        self.columns(true);
        self.transpose();
        self.columns(true);
    }

    /// Undoes `forward`, but for a factor of the number of values.
    pub fn backward(&mut self) {
        self.columns(false);
        self.transpose();
        self.columns(false);
    }

    fn columns(&mut self, is_forward: bool) {
        let (side, stages) = (self.side, self.side.ilog2());
        for stage in 0..stages {
            let half = 1 << if is_forward { stages - 1 - stage } else { stage };
            for row in (0..side).filter(|row| row & half == 0) {
                let (sin, cos) = (PI * (row % half) as f32 / half as f32).sin_cos();
                let (ar, br) = self.real[row * side..].split_at_mut(half * side);
                let (ai, bi) = self.imaginary[row * side..].split_at_mut(half * side);
                let (ar, ai, br, bi) =
                    (&mut ar[..side], &mut ai[..side], &mut br[..side], &mut bi[..side]);
                dispatch!(Level::new(), _ => {
                    if is_forward {
                        for x in 0..side {
                            let (r, i) = (ar[x] - br[x], ai[x] - bi[x]);
                            (ar[x], ai[x]) = (ar[x] + br[x], ai[x] + bi[x]);
                            (br[x], bi[x]) = (r * cos + i * sin, i * cos - r * sin);
                        }
                    } else {
                        for x in 0..side {
                            let (r, i) = (br[x] * cos - bi[x] * sin, bi[x] * cos + br[x] * sin);
                            (br[x], bi[x]) = (ar[x] - r, ai[x] - i);
                            (ar[x], ai[x]) = (ar[x] + r, ai[x] + i);
                        }
                    }
                });
            }
        }
    }

    fn transpose(&mut self) {
        for values in [&mut self.real, &mut self.imaginary] {
            for y in 0..self.side {
                (0..y).for_each(|x| values.swap(y * self.side + x, x * self.side + y));
            }
        }
    }
}
