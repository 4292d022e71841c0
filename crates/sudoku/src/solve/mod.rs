//! Solving and counting, by any method.

mod backtracking;
mod classic;
mod learning;
mod outcome;
mod search;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::time::Duration;

use fearless_simd::Level;
pub(crate) use outcome::outcome;
pub use outcome::{Count, Outcome};
use search::Search;
use web_time::Instant;

pub(crate) use crate::deadline::Deadline;
use crate::relaxation::{self, DEFAULT_SWEEPS, Sweep};
use crate::{BareGrids, Grid, Method, Shape};

/// A method and its limits. It holds no state, so one solver can serve many threads.
///
/// ```
/// use std::time::Duration;
/// use unpuzzle_sudoku::{Grid, Method, Shape, Solver};
///
/// let solver = Solver::new().method(Method::Backtracking).timeout(Duration::from_secs(5));
/// let empty = Grid::empty(Shape::of_size(4)?);
/// assert_eq!(solver.count(&empty, 1000).solutions, 288);
/// assert_eq!(solver.solve(&empty).status(), "multiple");
/// # Ok::<(), unpuzzle_sudoku::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    pub(crate) method: Method,
    pub(crate) timeout: Option<Duration>,
    steps: u64,
    pub(crate) sweeps: u64,
    pub(crate) seed: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            method: Method::Fast,
            timeout: None,
            steps: u64::MAX,
            sweeps: DEFAULT_SWEEPS,
            seed: 0,
        }
    }
}

impl Solver {
    /// The fast method, with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the method.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Bounds the time spent on one puzzle.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Bounds the steps of one search, rounded up to a multiple of 256. A step is about one guess.
    /// Unlike a timeout, this gives the same result on every machine.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Bounds the sweeps of a relaxation, over all its restarts.
    pub fn sweeps(self, sweeps: u64) -> Self {
        Self { sweeps, ..self }
    }

    /// Seeds the random starts of a relaxation.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Solves the puzzle. An exhaustive method also proves that the solution is the only one.
    pub fn solve(&self, puzzle: &Grid) -> Outcome {
        if !self.method.is_exhaustive() {
            return self.watch(puzzle, |_| ControlFlow::Continue(()));
        }
        let mut searches = [Search::solving(self.timeout)];
        self.search(&[puzzle], &mut searches);
        let [search] = searches;
        Outcome::of(search)
    }

    /// Solves by relaxation, and shows each sweep to the observer, which may end the run.
    /// A method that is not a relaxation stands for [`Method::Relaxation`].
    pub fn watch(
        &self,
        puzzle: &Grid,
        mut observer: impl FnMut(&Sweep) -> ControlFlow<()>,
    ) -> Outcome {
        if !puzzle.clashes().is_empty() {
            return Outcome::None;
        }
        let mut deadline = Deadline::new(self.timeout);
        let mut in_time = |sweep: &Sweep| observer(sweep).is_continue() && !deadline.check();
        match relaxation::run(puzzle, self.method, self.seed, self.sweeps, &mut in_time) {
            Some((solution, sweeps)) => Outcome::Solved { solution, sweeps },
            None => Outcome::GaveUp,
        }
    }

    /// Counts solutions, up to `limit`. A relaxation cannot count, so the fast method counts in its
    /// place.
    pub fn count(&self, puzzle: &Grid, limit: u64) -> Count {
        let mut searches = [Search::counting(limit, self.timeout)];
        self.search(&[puzzle], &mut searches);
        Count::of(&searches[0])
    }

    /// Solves many puzzles on this thread, with the same results as [`Solver::solve`].
    /// For easy 9x9 puzzles it is several times as fast, given a hundred or so at a time.
    pub fn solve_all(&self, puzzles: &[&Grid]) -> Vec<Outcome> {
        if self.method != Method::Fast {
            return puzzles.iter().map(|puzzle| self.solve(puzzle)).collect();
        }
        let mut searches: Vec<Search> =
            puzzles.iter().map(|_| Search::solving(self.timeout)).collect();
        self.search(puzzles, &mut searches);
        let outcome = |(search, puzzle): (Search, &&Grid)| match Outcome::of(search) {
            // Which two solutions the lanes find first depends on the rest of the batch.
            Outcome::Multiple(..) if puzzle.shape() == Shape::CLASSIC => self.solve(puzzle),
            outcome => outcome,
        };
        searches.into_iter().zip(puzzles).map(outcome).collect()
    }

    /// Counts the solutions of many puzzles on this thread, with the same gain as
    /// [`Solver::solve_all`].
    pub fn count_all(&self, puzzles: &[&Grid], limit: u64) -> Vec<Count> {
        let mut searches: Vec<Search> =
            puzzles.iter().map(|_| Search::counting(limit, self.timeout)).collect();
        self.search(puzzles, &mut searches);
        searches.iter().map(Count::of).collect()
    }

    /// [`Solver::count_all`] for puzzles in bulk.
    #[doc(hidden)]
    pub fn count_bare(&self, puzzles: &BareGrids, limit: u64) -> Vec<Count> {
        let mut searches: Vec<Search> =
            puzzles.digits.iter().map(|_| Search::counting(limit, self.timeout)).collect();
        let is_fast = self.method != Method::Backtracking;
        if is_fast {
            searches.iter_mut().for_each(|search| search.deadline.max_steps = self.steps);
            let puzzle = |index: usize| puzzles.digits.get(index);
            classic::search_in_lanes(Level::new(), &puzzle, &mut searches, Vec::new());
        }
        let count = |(index, search): (usize, &Search)| {
            let is_done = is_fast && !search.is_stalled();
            if is_done { Count::of(search) } else { self.count(&puzzles.get(index).0, limit) }
        };
        searches.iter().enumerate().map(count).collect()
    }

    pub(crate) fn deadline(&self) -> Deadline {
        let mut deadline = Deadline::new(self.timeout);
        deadline.max_steps = self.steps;
        deadline
    }

    /// The same limits, with a method that can prove things.
    pub(crate) fn exhaustive(&self) -> Self {
        self.clone().method(if self.method.is_exhaustive() { self.method } else { Method::Fast })
    }

    /// Gives solvers that share this one's time limit, for a job of many searches.
    pub(crate) fn starting_now(self) -> impl Fn() -> Self {
        let started = self.timeout.map(|timeout| (timeout, Instant::now()));
        move || {
            let timeout = started.map(|(timeout, start)| timeout.saturating_sub(start.elapsed()));
            Self { timeout, ..self.clone() }
        }
    }

    fn search(&self, puzzles: &[&Grid], searches: &mut [Search]) {
        searches.iter_mut().for_each(|search| search.deadline.max_steps = self.steps);
        if self.method == Method::Backtracking {
            return puzzles
                .iter()
                .zip(searches)
                .for_each(|(puzzle, search)| backtracking::search(puzzle, search));
        }
        classic::search_all(Level::new(), puzzles, searches);
        for (puzzle, search) in puzzles.iter().zip(searches) {
            if puzzle.shape() != Shape::CLASSIC || search.is_stalled() {
                search.start_over();
                learning::search(puzzle, search);
            }
        }
    }
}

impl Grid {
    /// Solves by the fast method, with no time limit. [`Solver`] has the choices.
    pub fn solve(&self) -> Outcome {
        Solver::new().solve(self)
    }

    /// Counts solutions up to `limit` by the fast method, with no time limit.
    pub fn count_solutions(&self, limit: u64) -> u64 {
        Solver::new().count(self, limit).solutions
    }
}
