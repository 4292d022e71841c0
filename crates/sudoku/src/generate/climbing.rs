//! 9x9 puzzles for the patterns that are hardly ever the hardest step.
//!
//! About one fresh puzzle in ten thousand needs a jellyfish. But a near miss is likely to have a
//! nearer one a given or two away. So the search keeps one puzzle, changes it a little, and keeps
//! each change that leaves it about as near or nearer.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::goal::Goal;
use super::symmetry::Symmetry;
use crate::coach::board::Board;
use crate::coach::deduction::Search;
use crate::coach::{Grade, Technique, ladder};
use crate::{Cell, Grid, Outcome, Shape};

/// Changes without coming nearer after which a fresh puzzle is the better bet; and the same once
/// the pattern is there, which is the hard part.
const PATIENCE: usize = 1000;
const PATIENCE_WITH_PATTERN: usize = 5000;
/// The chance that a change may lose one more point of nearness.
const SLACK: f64 = 0.6;
// The chances of the kinds of change: that the solution is kept; that nothing is then taken out;
// and that nothing is put in or, for a new solution, other digits in the same cells.
const KEEPS_SOLUTION: f64 = 0.5;
const ONLY_ADDS: f64 = 0.125;
const NO_NEW_CELL: f64 = 0.25;
/// Few changes leave one solution, but the solver is far quicker than the coach.
const MOST_TRIES: usize = 1000;

// Nearness comes in three bands.
/// Easier techniques strike all that the pattern does: points for each rung up to the one needed.
const FOR_A_RUNG: usize = 4;
/// It strikes what they cannot, but they come first: and a point for each rung that it outlasts.
const HAS_PATTERN: usize = 1000;
/// The path takes it, but needs something harder: and a point for each cell that is filled.
const IS_TAKEN: usize = 2000;

/// Whether climbing finds the technique sooner than fresh puzzles do.
pub(super) fn suits(technique: Technique) -> bool {
    use Technique::*;
    matches!(technique, NakedQuad | Jellyfish | HiddenQuad | AlignedPairExclusion)
}

/// A puzzle and its only solution.
#[derive(Clone)]
pub(super) struct Proper {
    pub givens: Grid,
    pub solution: Grid,
}

enum Verdict {
    Met(Grade),
    /// With its nearness.
    Missed(usize),
}

pub(super) struct Climber<'a> {
    pub technique: Technique,
    pub goal: &'a Goal,
    pub symmetry: Symmetry,
    pub search: Search,
}

impl Climber<'_> {
    /// Changes the puzzle until it meets the goal, or has not come nearer for a long time.
    pub fn climb(&self, mut puzzle: Proper, rng: &mut impl Rng) -> Option<(Proper, Grade)> {
        let (mut nearness, mut best, mut patience) = (0, 0, PATIENCE);
        while patience > 0 && !self.search.is_late() {
            patience -= 1;
            let changed = (0..MOST_TRIES).find_map(|_| self.changed(&puzzle, rng))?;
            let slack = (0..).take_while(|_| rng.random_bool(SLACK)).count();
            match self.judge(&changed.givens) {
                Verdict::Met(grade) => return Some((changed, grade)),
                Verdict::Missed(new) if new + slack < nearness => {}
                Verdict::Missed(new) => (puzzle, nearness) = (changed, new),
            }
            if nearness > best {
                best = nearness;
                patience = if best < HAS_PATTERN { PATIENCE } else { PATIENCE_WITH_PATTERN };
            }
        }
        None
    }

    /// The puzzle with a given taken out, put in or both, each with its images by the symmetry, if
    /// that leaves one solution.
    fn changed(&self, puzzle: &Proper, rng: &mut impl Rng) -> Option<Proper> {
        let (shape, mut givens) = (Shape::CLASSIC, puzzle.givens.clone());
        let (given, blank): (Vec<Cell>, Vec<Cell>) =
            shape.cells().partition(|&cell| givens.get(cell) != 0);
        let keeps_solution = rng.random_bool(KEEPS_SOLUTION);
        let only_adds = keeps_solution && rng.random_bool(ONLY_ADDS);
        let out = given.choose(rng).filter(|_| !only_adds);
        let into = if rng.random_bool(NO_NEW_CELL) {
            out.filter(|_| !keeps_solution)
        } else {
            blank.choose(rng)
        };
        let orbit = |&cell: &Cell| self.symmetry.orbit(cell, shape);
        out.into_iter().flat_map(orbit).for_each(|cell| givens.set(cell, 0));
        for cell in into.into_iter().flat_map(orbit) {
            let digit = if keeps_solution {
                puzzle.solution.get(cell)
            } else {
                *givens.allowed(cell).iter().collect::<Vec<u8>>().choose(rng)?
            };
            givens.set(cell, digit);
        }
        match (givens != puzzle.givens).then(|| givens.solve())? {
            Outcome::Unique(solution) => Some(Proper { givens, solution }),
            _ => None,
        }
    }

    /// The pattern is looked for each time that the path needs a higher rung than before.
    fn judge(&self, givens: &Grid) -> Verdict {
        let (mut board, mut nearness) = (Board::new(givens, true), 0);
        let (own, mut highest) =
            (ladder::height(self.technique), ladder::height(Technique::Pointing));
        let ceiling = self.technique.base_tenths();
        while !board.is_full() {
            let step = ladder::easiest(&board, self.search, ceiling);
            let height = step.as_ref().map_or(own, |step| ladder::height(step.technique));
            if step.is_some() && height == own {
                return self.judge_the_rest(givens, board);
            }
            if height > highest {
                highest = height;
                match ladder::height_to_replace(self.technique, &board, self.search, height) {
                    Some(needed) if needed == own => nearness = HAS_PATTERN + height,
                    needed => {
                        return Verdict::Missed(nearness.max(FOR_A_RUNG * needed.unwrap_or(0)));
                    }
                }
            }
            let Some(step) = step else { break };
            step.apply(&mut board);
        }
        Verdict::Missed(nearness)
    }

    /// From where the path takes the technique.
    fn judge_the_rest(&self, givens: &Grid, mut board: Board) -> Verdict {
        self.goal.walk(&mut board, self.search);
        let filled = givens.shape().cell_count() - board.empty_cells().count();
        let grade = board.is_full().then(|| self.goal.grade(givens, board.layout, self.search));
        // A path that ends but misses the goal, as one that is too easy does, is no nearer for it.
        let nearness = IS_TAKEN + if board.is_full() { 0 } else { filled };
        grade.flatten().map_or(Verdict::Missed(nearness), Verdict::Met)
    }
}
