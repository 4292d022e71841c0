//! The four-family method. One probability for each cell and digit is shared by four objects: the
//! cell, and the digit's row, column and box. No cell is ever fixed, and nothing backtracks.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::cells::DigitsInCells;
use super::engine::Labeling;
use super::formulation::{Formulation, Progress};
use super::stall::{Cause, Stall};
use crate::{Digits, Grid, Shape};

/// A 9x9 run that has not succeeded by now seldom does, so a new start pays better. Larger grids
/// get more.
const SWEEPS_A_START: usize = 300;
/// Testing the likeliest digits costs several sweeps, so it is not done after each.
const SWEEPS_BETWEEN_TESTS: usize = 25;
/// Keeps a label alive, so that it can come back.
const LEAST_PROBABILITY: f32 = 1e-25;
/// Bounds the support of a label that is all but certain.
const LEAST_DOUBT: f32 = 0.001;

/// Only labels that clash with no given are stored.
pub(super) struct Families {
    shape: Shape,
    /// Each label's cell and digit, as `cell index * size + digit - 1`.
    labels: Vec<usize>,
    /// For each family, the object to which each label belongs.
    objects: [Vec<u16>; 4],
    probabilities: Vec<f32>,
    support: Vec<f32>,
    /// Scratch: one sum for each object of a family.
    totals: Vec<f32>,
    sweeps: usize,
    random: ChaCha8Rng,
}

impl Families {
    pub fn new(puzzle: &Grid, random: ChaCha8Rng) -> Self {
        let (shape, size) = (puzzle.shape(), puzzle.size());
        let (mut labels, mut objects) = (Vec::new(), [const { Vec::new() }; 4]);
        for (index, cell) in shape.cells().enumerate() {
            let live = if puzzle.get(cell) == 0 {
                puzzle.allowed(cell)
            } else {
                Digits::only(puzzle.get(cell))
            };
            for digit in live.iter().map(|digit| usize::from(digit) - 1) {
                labels.push(index * size + digit);
                let [row, col, own_box] =
                    [cell.row(), cell.col(), shape.box_of(cell)].map(|house| house * size + digit);
                objects
                    .iter_mut()
                    .zip([index, row, col, own_box])
                    .for_each(|(family, at)| family.push(at as u16));
            }
        }
        let (ones, totals) = (vec![1.0; labels.len()], vec![0.0; shape.cell_count()]);
        Self {
            shape,
            labels,
            objects,
            probabilities: ones.clone(),
            support: ones,
            totals,
            sweeps: 0,
            random,
        }
    }

    fn normalise(&mut self) {
        for family in &self.objects {
            self.totals.fill(0.0);
            family
                .iter()
                .zip(&self.probabilities)
                .for_each(|(&object, p)| self.totals[usize::from(object)] += p);
            self.totals.iter_mut().for_each(|total| *total = total.recip());
            family
                .iter()
                .zip(&mut self.probabilities)
                .for_each(|(&object, p)| *p *= self.totals[usize::from(object)]);
        }
    }

    /// Moves each log-support three quarters of the way to -2 ln(1 - p), and applies only that
    /// change to p. Outside logarithms the step is s^(1/4) (1 - p)^(-3/2), which needs no more than
    /// square roots.
    fn reinforce(&mut self) {
        for (probability, support) in self.probabilities.iter_mut().zip(&mut self.support) {
            let doubt = (1.0 - *probability).max(LEAST_DOUBT);
            let moved = support.sqrt().sqrt() / (doubt * doubt.sqrt());
            *probability = (*probability * moved / *support).max(LEAST_PROBABILITY);
            *support = moved;
        }
    }

    fn likeliest(&self) -> Grid {
        let (size, cells) = (self.shape.size(), self.shape.cell_count());
        let (mut digits, mut best) = (vec![0; cells], vec![0.0; cells]);
        for (&label, &probability) in self.labels.iter().zip(&self.probabilities) {
            if probability > best[label / size] {
                (digits[label / size], best[label / size]) =
                    ((label % size) as u8 + 1, probability);
            }
        }
        Grid::from_valid_digits(self.shape, digits)
    }

    fn by_cells(&self) -> Labeling<DigitsInCells> {
        let weights = self.probabilities().into_iter().map(f64::from).collect();
        Labeling::new(DigitsInCells::new(self.shape), weights)
    }
}

/// By the Box-Muller transform.
fn standard_normal(random: &mut ChaCha8Rng) -> f32 {
    let radius = (-2.0 * (1.0 - random.random::<f32>()).ln()).sqrt();
    radius * (std::f32::consts::TAU * random.random::<f32>()).cos()
}

impl Formulation for Families {
    fn sweep(&mut self) -> Progress {
        self.normalise();
        self.reinforce();
        self.sweeps += 1;
        if !self.sweeps.is_multiple_of(SWEEPS_BETWEEN_TESTS) {
            return Progress::Running;
        }
        match self.likeliest() {
            grid if grid.is_solved() => Progress::Solved(grid),
            _ if self.sweeps
                >= SWEEPS_A_START
                    * self.shape.cell_count().div_ceil(Shape::CLASSIC.cell_count()) =>
            {
                Progress::Failed
            }
            _ => Progress::Running,
        }
    }

    fn stall(&self) -> Stall {
        let what = format!("This start has had its {} sweeps", self.sweeps);
        Stall::of_likeliest(Cause::Unsettled, &what, &self.likeliest())
    }

    fn restart(&mut self) -> bool {
        self.probabilities.fill_with(|| standard_normal(&mut self.random).exp());
        self.support.fill(1.0);
        self.sweeps = 0;
        true
    }

    /// Measured with the compatibilities of the cell formulation, so that the two curves can be
    /// compared.
    fn consistency(&self) -> f64 {
        self.by_cells().consistency()
    }

    fn probabilities(&self) -> Vec<f32> {
        let size = self.shape.size();
        let mut all = vec![0.0; self.shape.cell_count() * size];
        self.labels
            .iter()
            .zip(&self.probabilities)
            .for_each(|(&label, &probability)| all[label] = probability);
        for cell in all.chunks_mut(size) {
            let total = cell.iter().sum::<f32>().max(f32::MIN_POSITIVE);
            cell.iter_mut().for_each(|probability| *probability /= total);
        }
        all
    }
}
