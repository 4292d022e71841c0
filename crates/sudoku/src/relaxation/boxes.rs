//! The second historical formulation: one run for each digit, in which boxes are objects and their
//! free cells labels. Early digits can leave no room for later ones, so it needs restarts.

use std::ops::Range;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::engine::{Conflict, Labeling, Problem};
use super::formulation::{Formulation, Progress};
use super::stall::{Cause, Stall};
use crate::{Cell, Grid, House, Shape, symbol_of_digit};

/// A free cell's starting weight. Equal weights would leave the run in a tie; any spread that
/// stays clear of 0 breaks it.
const START_WEIGHTS: Range<f64> = 0.5..1.5;

/// Two boxes may not put the digit in one row or column.
struct CellsInBoxes(Shape);

impl Problem for CellsInBoxes {
    fn objects(&self) -> usize {
        self.0.size()
    }

    fn labels(&self) -> usize {
        self.0.size()
    }

    fn conflicts(&self, own_box: usize, place: usize) -> impl Iterator<Item = Conflict> {
        let (rows, cols) = (self.0.box_rows(), self.0.box_cols());
        let (band, stack, row, col) = (own_box / rows, own_box % rows, place / cols, place % cols);
        let in_row =
            (0..rows).flat_map(move |s| (0..cols).map(move |c| (band * rows + s, row * cols + c)));
        let in_column =
            (0..cols).flat_map(move |b| (0..rows).map(move |r| (b * rows + stack, r * cols + col)));
        let elsewhere = in_row.chain(in_column).filter(move |&(object, _)| object != own_box);
        elsewhere.map(|(object, label)| Conflict { object, label, compatibility: 0.0 })
    }
}

pub(super) struct Boxes {
    puzzle: Grid,
    /// The givens, and the digits whose runs are over.
    grid: Grid,
    digit: u8,
    labeling: Labeling<CellsInBoxes>,
    random: ChaCha8Rng,
}

impl Boxes {
    pub fn new(puzzle: &Grid, mut random: ChaCha8Rng) -> Self {
        Self {
            labeling: start(puzzle, 1, &mut random),
            puzzle: puzzle.clone(),
            grid: puzzle.clone(),
            digit: 1,
            random,
        }
    }

    /// The grid with the digit where its run put it, if that is in no other digit's cell.
    fn with_digit(&self) -> Grid {
        let (mut grid, size) = (self.grid.clone(), self.grid.size());
        let cells: Vec<Cell> = cells_by_box(grid.shape()).collect();
        for (number, place) in self.labeling.likeliest().enumerate() {
            let cell = cells[number * size + place];
            if grid.get(cell) == 0 {
                grid.set(cell, self.digit);
            }
        }
        grid
    }

    /// Writes the digit where the run put it, if every row, column and box then has it.
    fn place_digit(&mut self) -> bool {
        let grid = self.with_digit();
        let fits = grid.shape().houses().all(|house| grid.digits_in(house).contains(self.digit));
        if fits {
            self.grid = grid;
        }
        fits
    }
}

fn cells_by_box(shape: Shape) -> impl Iterator<Item = Cell> {
    (0..shape.size()).flat_map(move |number| shape.cells_in(House::Box(number)))
}

/// A box that has the digit keeps it; in the others, random weights on the free cells break ties.
fn start(grid: &Grid, digit: u8, random: &mut ChaCha8Rng) -> Labeling<CellsInBoxes> {
    let shape = grid.shape();
    let weight = |cell| match grid.get(cell) {
        0 if !grid.digits_in(House::Box(shape.box_of(cell))).contains(digit) => {
            random.random_range(START_WEIGHTS)
        }
        held => f64::from(held == digit),
    };
    Labeling::new(CellsInBoxes(shape), cells_by_box(shape).map(weight).collect())
}

impl Formulation for Boxes {
    fn sweep(&mut self) -> Progress {
        if !self.labeling.sweep() {
            return Progress::Running;
        }
        if !self.place_digit() {
            return Progress::Failed;
        }
        if usize::from(self.digit) == self.grid.size() {
            return Progress::Solved(self.grid.clone());
        }
        self.digit += 1;
        self.labeling = start(&self.grid, self.digit, &mut self.random);
        Progress::Running
    }

    fn stall(&self) -> Stall {
        let (grid, digit) = (&self.grid, self.digit);
        let has_room = |cell| match grid.get(cell) {
            0 => grid.allowed(cell).contains(digit),
            held => held == digit,
        };
        let mut boxes = (0..grid.size()).map(House::Box);
        match boxes.find(|&house| !grid.shape().cells_in(house).any(has_room)) {
            Some(full) => Stall::of_full_box(grid, full, digit),
            None => {
                let what = format!("Each box settled on a cell for {}", symbol_of_digit(digit));
                Stall::of_clashes(Cause::Settled, &what, &self.with_digit().clashes())
            }
        }
    }

    fn restart(&mut self) -> bool {
        (self.grid, self.digit) = (self.puzzle.clone(), 1);
        self.labeling = start(&self.grid, 1, &mut self.random);
        true
    }

    fn consistency(&self) -> f64 {
        self.labeling.consistency()
    }

    /// Digits whose runs are still to come have no probability yet.
    fn probabilities(&self) -> Vec<f32> {
        let shape = self.grid.shape();
        let index = |cell, digit: u8| shape.index_of(cell) * shape.size() + usize::from(digit) - 1;
        let mut probabilities = vec![0.0; shape.cell_count() * shape.size()];
        for (cell, &probability) in cells_by_box(shape).zip(self.labeling.probabilities()) {
            probabilities[index(cell, self.digit)] = probability as f32;
        }
        self.grid.filled().for_each(|placed| probabilities[index(placed.cell, placed.digit)] = 1.0);
        probabilities
    }
}
