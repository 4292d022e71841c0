//! What the rules of Sudoku, and the habits of setters, say about a set of givens.

use std::cell::RefCell;
use std::collections::BTreeMap;

use unpuzzle_sudoku::variant::{Outcome, Rules, Sudoku};
use unpuzzle_sudoku::{Cell, Grid, Shape, Solver};

/// Steps of the solver. A classic 9x9 puzzle takes a few hundred at most; this only keeps a freak
/// misreading from stalling the search.
const PATIENCE: u64 = 1024;
// Log-likelihoods, against a lopsided puzzle with one solution. Books do print a few with several.
const SEVERAL_SOLUTIONS: f32 = -5.0;
const NO_SOLUTION: f32 = -9.0;
const SYMMETRIC: f32 = 3.0;

/// Judges readings of the givens under one set of rules.
pub(crate) struct Referee {
    shape: Shape,
    /// With no digits.
    puzzle: Sudoku,
    /// The same givens are asked about at several stages.
    outcomes: RefCell<BTreeMap<Vec<u8>, Outcome>>,
}

impl Referee {
    /// `None` if the rules do not fit the grid.
    pub fn new(shape: Shape, rules: Rules) -> Option<Self> {
        Some(Self {
            shape,
            puzzle: Sudoku::new(Grid::empty(shape).into(), rules).ok()?,
            outcomes: RefCell::default(),
        })
    }

    pub fn rules(&self) -> &Rules {
        self.puzzle.rules()
    }

    /// Whether solving takes only microseconds, so that many readings can be tried.
    pub fn is_quick(&self) -> bool {
        self.rules().is_empty() && self.shape.size() <= 9
    }

    /// Fewer digits than this are not all the givens. No classic 9x9 puzzle has fewer than 17,
    /// which leaves room for a few to be misjudged; further houses need fewer, and cages none.
    pub fn fewest_givens(&self) -> usize {
        match self.rules() {
            rules if rules.is_empty() => self.shape.cell_count() / 6 + 1,
            rules if rules.cages.is_empty() => self.shape.size() - 1,
            _ => 0,
        }
    }

    pub fn grid(&self, digits: Vec<u8>) -> Option<Grid> {
        Grid::from_digits(self.shape, digits).ok()
    }

    /// `givens` come from [`Referee::grid`].
    pub fn puzzle(&self, givens: &Grid) -> Sudoku {
        self.puzzle.with_givens(givens.clone().into()).expect("the grid has the referee's shape")
    }

    pub fn solve(&self, givens: &Grid) -> Outcome {
        let solve = || self.puzzle(givens).solve(&Solver::new().steps(PATIENCE));
        self.outcomes.borrow_mut().entry(givens.digits().to_vec()).or_insert_with(solve).clone()
    }

    /// The log-likelihood that someone set these givens, against a lopsided puzzle with one
    /// solution.
    pub fn plausibility(&self, givens: &Grid) -> f32 {
        let solutions = match self.solve(givens) {
            Outcome::Unique(_) => 0.0,
            Outcome::None => NO_SOLUTION,
            _ => SEVERAL_SOLUTIONS,
        };
        solutions + if is_symmetric(givens) { SYMMETRIC } else { 0.0 }
    }
}

/// Whether the filled cells form a symmetric pattern. That of a nearly full grid says nothing.
fn is_symmetric(grid: &Grid) -> bool {
    let last = grid.size() - 1;
    let images = |cell: Cell| {
        let (row, col) = (cell.row(), cell.col());
        [
            (last - row, last - col),
            (row, last - col),
            (last - row, col),
            (col, row),
            (last - col, last - row),
        ]
    };
    let filled = |(row, col)| grid.get(Cell::new(row, col)) != 0;
    (1..grid.shape().cell_count() * 7 / 8).contains(&grid.filled_count())
        && (0..5).any(|symmetry| grid.filled().all(|given| filled(images(given.cell)[symmetry])))
}
