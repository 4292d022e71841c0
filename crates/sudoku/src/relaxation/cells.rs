//! The first historical formulation: cells are objects, digits are labels, and peers may not share
//! a digit.

use super::engine::{Conflict, Labeling, Problem};
use super::formulation::{Formulation, Progress};
use super::stall::{Cause, Stall};
use crate::{Grid, Shape};

pub(super) struct DigitsInCells {
    size: usize,
    peers: Vec<Vec<usize>>,
}

impl DigitsInCells {
    pub fn new(shape: Shape) -> Self {
        let peers =
            shape.cells().map(|cell| shape.peers(cell).map(|peer| shape.index_of(peer)).collect());
        Self { size: shape.size(), peers: peers.collect() }
    }
}

impl Problem for DigitsInCells {
    fn objects(&self) -> usize {
        self.peers.len()
    }

    fn labels(&self) -> usize {
        self.size
    }

    fn conflicts(&self, cell: usize, label: usize) -> impl Iterator<Item = Conflict> {
        self.peers[cell].iter().map(move |&object| Conflict { object, label, compatibility: 0.0 })
    }
}

pub(super) struct Cells {
    shape: Shape,
    labeling: Labeling<DigitsInCells>,
}

impl Cells {
    pub fn new(puzzle: &Grid) -> Self {
        let shape = puzzle.shape();
        let weights = |&given: &u8| {
            shape.digits().iter().map(move |digit| f64::from(given == 0 || given == digit))
        };
        let weights = puzzle.digits().iter().flat_map(weights).collect();
        Self { shape, labeling: Labeling::new(DigitsInCells::new(shape), weights) }
    }

    fn likeliest(&self) -> Grid {
        let digits: Vec<u8> = self.labeling.likeliest().map(|label| label as u8 + 1).collect();
        Grid::from_valid_digits(self.shape, digits)
    }
}

impl Formulation for Cells {
    fn sweep(&mut self) -> Progress {
        if !self.labeling.sweep() {
            return Progress::Running;
        }
        let grid = self.likeliest();
        if grid.is_solved() { Progress::Solved(grid) } else { Progress::Failed }
    }

    fn stall(&self) -> Stall {
        let mut stall = Stall::of_likeliest(
            Cause::Settled,
            "The probabilities stopped moving",
            &self.likeliest(),
        );
        stall.text += " This method knows that a cell needs a digit, but not that a digit needs \
                       a cell.";
        stall
    }

    fn restart(&mut self) -> bool {
        false
    }

    fn consistency(&self) -> f64 {
        self.labeling.consistency()
    }

    fn probabilities(&self) -> Vec<f32> {
        self.labeling.probabilities().iter().map(|&probability| probability as f32).collect()
    }
}
