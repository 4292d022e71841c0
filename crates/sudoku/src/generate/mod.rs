//! Puzzles made to order, each with exactly one solution.
//!
//! ```
//! use unpuzzle_sudoku::coach::Difficulty;
//! use unpuzzle_sudoku::generate::{Generator, Symmetry};
//!
//! let generator = Generator::new(2024).difficulty(Difficulty::Medium).symmetry(Symmetry::Mirror);
//! let puzzle = generator.puzzle(0)?;
//! assert_eq!(puzzle.grade.difficulty, Difficulty::Medium);
//! assert_eq!(puzzle.givens.solve().solution(), Some(&puzzle.solution));
//! # Ok::<(), unpuzzle_sudoku::generate::Error>(())
//! ```

mod caging;
mod climbing;
mod digging;
mod error;
mod full_grid;
mod goal;
mod houses;
mod patches;
mod symmetry;
#[cfg(test)]
mod tests;
mod variant;

use std::cell::RefCell;
use std::ops::Range;
use std::time::Duration;

use caging::Cager;
use climbing::{Climber, Proper};
use digging::Digger;
pub use error::Error;
use goal::Goal;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::Serialize;
pub use symmetry::Symmetry;
pub use variant::Variant;
use web_time::Instant;

use crate::coach::deduction::Search;
use crate::coach::layout::Layout;
use crate::coach::{Difficulty, Grade, Technique};
use crate::variant::engine::Engine;
use crate::variant::tally::Tally;
use crate::variant::{Rules, Sudoku};
use crate::{Grid, Method, Shape, Solver, relaxation};

/// How many attempts share one full grid. A relaxation's grids cost far more than an attempt.
const ATTEMPTS_PER_GRID: u64 = 16;

/// Small grids have few kinds of puzzle: what has not come up in this many attempts is not worth
/// waiting for.
const MOST_ATTEMPTS_4X4: u64 = 4_000;
const MOST_ATTEMPTS_6X6: u64 = 200_000;

/// For one puzzle. It is the same as the command line's.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// A generated puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// The puzzle.
    pub givens: Grid,
    /// Its only solution.
    pub solution: Grid,
    /// What [`Coach::rate`](crate::coach::Coach::rate) says of it.
    #[serde(flatten)]
    pub grade: Grade,
    /// The variant's rules; none for a classic puzzle.
    #[serde(flatten)]
    pub rules: Rules,
}

impl Puzzle {
    /// The givens together with the rules.
    ///
    /// # Panics
    /// If the fields were changed so that the rules no longer fit the givens.
    pub fn sudoku(&self) -> Sudoku {
        Sudoku::new(self.givens.clone().into(), self.rules.clone()).expect("generated rules fit")
    }
}

/// A numbered series of puzzles. The same settings and seed give the same series, on any number of
/// threads.
///
/// With neither a difficulty nor a technique, the puzzles are easy, medium or hard, as they come.
#[derive(Clone, Debug)]
pub struct Generator {
    seed: u64,
    shape: Shape,
    variant: Option<Variant>,
    difficulty: Option<Difficulty>,
    technique: Option<Technique>,
    symmetry: Symmetry,
    method: Method,
    timeout: Duration,
}

impl Generator {
    /// The series of 9x9 puzzles with this seed.
    pub fn new(seed: u64) -> Self {
        let (symmetry, method, timeout) = (Symmetry::default(), Method::default(), DEFAULT_TIMEOUT);
        Self {
            seed,
            shape: Shape::CLASSIC,
            variant: None,
            difficulty: None,
            technique: None,
            symmetry,
            method,
            timeout,
        }
    }

    /// Chooses the size of the grid and its boxes.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Asks for a variant. A Killer has no givens, and so no symmetry; and the full grids of the
    /// others are searched for, whatever the method.
    pub fn variant(self, variant: impl Into<Option<Variant>>) -> Self {
        Self { variant: variant.into(), ..self }
    }

    /// Asks for a level.
    pub fn difficulty(self, difficulty: impl Into<Option<Difficulty>>) -> Self {
        Self { difficulty: difficulty.into(), ..self }
    }

    /// Asks for puzzles whose solving path uses a technique. Unless a level is set too, it is their
    /// hardest step.
    pub fn technique(self, technique: impl Into<Option<Technique>>) -> Self {
        Self { technique: technique.into(), ..self }
    }

    /// Chooses the symmetry of the givens.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// A relaxation supplies the full grids. An exhaustive method is used to count solutions.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Bounds the time spent on one puzzle; a minute unless set.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// The levels that puzzles of this shape come in. Singles solve every 4x4.
    pub fn levels(shape: Shape) -> &'static [Difficulty] {
        if shape.size() == 4 { &[Difficulty::Easy] } else { Difficulty::ALL }
    }

    /// Refuses settings that contradict each other, without making a puzzle.
    pub fn check(&self) -> Result<(), Error> {
        Goal::new(self.shape, self.variant, self.difficulty, self.technique).map(drop)
    }

    /// The puzzle with this number in the series.
    pub fn puzzle(&self, number: u64) -> Result<Puzzle, Error> {
        let goal = Goal::new(self.shape, self.variant, self.difficulty, self.technique)?;
        let search =
            Search { deadline: Instant::now().checked_add(self.timeout), ..Search::default() };
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(number);
        let mut attempts = 0;
        while attempts < self.most_attempts() {
            let (rules, solution) = self.setting(&mut rng, search, attempts)?;
            let own_layout = (!rules.is_empty()).then(|| Layout::new(self.shape.into(), &rules));
            let layout = own_layout.as_ref().unwrap_or_else(|| Layout::of(self.shape));
            let is_unique = &self.uniqueness_test(layout);
            let (goal, symmetry) = (&goal, self.symmetry);
            let digger = Digger { solution: &solution, symmetry, goal, layout, is_unique, search };
            let cager = Cager { solution: &solution, goal, search };
            if let Some(technique) = self.technique_to_climb_to() {
                attempts += 1;
                let start = Proper { givens: digger.minimal(&mut rng), solution: solution.clone() };
                match (Climber { technique, goal, symmetry, search }).climb(start, &mut rng) {
                    _ if search.is_late() => return Err(Error::OutOfTime { attempts }),
                    Some((Proper { givens, solution }, grade)) => {
                        return Ok(Puzzle { givens, solution, grade, rules });
                    }
                    None => continue,
                }
            }
            for _ in 0..ATTEMPTS_PER_GRID {
                attempts += 1;
                let made = if self.variant == Some(Variant::Killer) {
                    cager
                        .attempt(&mut rng)
                        .map(|(rules, grade)| (Grid::empty(self.shape), grade, rules))
                } else {
                    digger.attempt(&mut rng).map(|(givens, grade)| (givens, grade, rules.clone()))
                };
                match made {
                    // A search that was cut short may have misjudged the puzzle.
                    _ if search.is_late() => return Err(Error::OutOfTime { attempts }),
                    Some((givens, grade, rules)) => {
                        return Ok(Puzzle { givens, solution, grade, rules });
                    }
                    None => {}
                }
            }
        }
        Err(Error::NotFound { attempts })
    }

    /// The puzzles with these numbers, made in parallel. It stops at the first failure.
    pub fn puzzles(&self, numbers: Range<u64>) -> Result<Vec<Puzzle>, Error> {
        numbers.into_par_iter().map(|number| self.puzzle(number)).collect()
    }

    /// Climbing changes the full grid, so it is not for one that has to come from a relaxation.
    fn technique_to_climb_to(&self) -> Option<Technique> {
        let is_plain =
            self.shape == Shape::CLASSIC && self.variant.is_none() && self.method.is_exhaustive();
        self.technique.filter(|&technique| is_plain && climbing::suits(technique))
    }

    fn most_attempts(&self) -> u64 {
        match self.shape.size() {
            4 => MOST_ATTEMPTS_4X4,
            6 => MOST_ATTEMPTS_6X6,
            _ => u64::MAX,
        }
    }

    /// The rules that are fixed before any digit is, and a full grid that keeps them.
    fn setting(
        &self,
        rng: &mut impl Rng,
        search: Search,
        attempts: u64,
    ) -> Result<(Rules, Grid), Error> {
        let mut rules = Rules::default();
        match self.variant {
            None | Some(Variant::Killer) => return Ok((rules, self.full_grid(rng, search)?)),
            Some(Variant::X) => rules.diagonals = true,
            Some(Variant::Windoku) => rules.windoku = true,
            Some(Variant::Jigsaw) => {}
        }
        while !search.is_late() {
            let found = if self.variant == Some(Variant::Jigsaw) {
                houses::jigsaw(self.shape, rng)
            } else {
                houses::full_grid(self.shape, &rules, rng).map(|grid| (rules.clone(), grid))
            };
            if let Some(found) = found {
                return Ok(found);
            }
        }
        Err(Error::OutOfTime { attempts })
    }

    fn uniqueness_test<'a>(&self, layout: &'a Layout) -> impl Fn(&Grid) -> bool + use<'a> {
        let solver = Solver::new().method(self.method);
        let engine = (!layout.is_classic).then(|| RefCell::new(Engine::new(&layout.model)));
        move |givens| {
            let Some(engine) = &engine else { return solver.count(givens, 2).solutions == 1 };
            let mut tally = Tally::new(&solver, 2);
            engine.borrow_mut().search(givens.digits(), &mut tally);
            tally.count().solutions == 1
        }
    }

    /// A relaxation that runs out of sweeps starts again, until the time is up.
    fn full_grid(&self, rng: &mut impl Rng, search: Search) -> Result<Grid, Error> {
        if self.method.is_exhaustive() {
            return Ok(full_grid::random(self.shape, rng));
        }
        loop {
            let (seed, in_time) = (rng.next_u64(), || !search.is_late());
            if let Some(grid) = relaxation::full_grid_while(self.shape, self.method, seed, in_time)
            {
                return Ok(grid);
            }
            // The cells have no random start, so a second run would be the first, relabelled.
            if !in_time() || self.method == Method::RelaxationCells {
                return Err(Error::NoFullGrid(self.method));
            }
        }
    }
}
