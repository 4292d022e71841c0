//! The fast method for any size: conflict-driven clause learning, with one variable for each cell
//! and digit.
//!
//! Plain search repeats the same mistakes all over a 16x16 or 25x25 grid; a learnt clause rules
//! each out once.

mod analysis;
mod clauses;
mod order;
mod trail;

use analysis::Analysis;
use clauses::{Clauses, Conflict};
use order::Order;
use trail::{Literal, Reason, Trail};

use super::search::Search;
use crate::{Digits, Grid, Placement};

/// Restarts are cheap, since what was learnt is kept. This is the customary interval.
const CONFLICTS_BETWEEN_RESTARTS: u64 = 100;
/// Clauses are first forgotten after this many conflicts, and then a little less often each time.
const FIRST_FORGETTING: u64 = 2000;
/// The conflicts by which each wait is longer than the one before.
const FORGETTING_STEP: u64 = 300;
/// Scales the first order of variables, so that one conflict, worth 1, outweighs it.
const TIGHTNESS_WEIGHT: f64 = 0.1;

pub(super) fn search(puzzle: &Grid, search: &mut Search) {
    if let Some(mut solver) = Learner::new(puzzle) {
        solver.enumerate(puzzle, search);
    }
}

/// A decision that is held fixed while everything below it is searched.
struct Branch {
    literal: Literal,
    /// Whether the solutions on its other side have been counted.
    is_second: bool,
}

struct Learner {
    /// What each variable stands for.
    candidates: Vec<Placement>,
    clauses: Clauses,
    trail: Trail,
    order: Order,
    analysis: Analysis,
    /// One for each of the first decision levels. Walking this tree counts solutions without
    /// storing them.
    branches: Vec<Branch>,
    conflicts: u64,
    next_restart: u64,
    forgettings: u64,
    next_forgetting: u64,
}

impl Learner {
    /// `None` if the givens already break a rule, or leave a cell or a digit no place.
    fn new(puzzle: &Grid) -> Option<Self> {
        let (shape, size, cells) = (puzzle.shape(), puzzle.size(), puzzle.shape().cell_count());
        let used: Vec<Digits> = shape.houses().map(|house| puzzle.digits_in(house)).collect();
        if used.iter().map(|digits| digits.len()).sum::<usize>() != 3 * puzzle.filled_count() {
            return None;
        }
        let (mut candidates, mut groups_of, mut groups) =
            (Vec::new(), Vec::new(), vec![Vec::new(); 4 * cells]);
        for (index, cell) in shape.cells().enumerate().filter(|&(_, cell)| puzzle.get(cell) == 0) {
            let houses = [cell.row(), size + cell.col(), 2 * size + shape.box_of(cell)];
            for digit in
                houses.iter().fold(shape.digits(), |left, &house| left - used[house]).iter()
            {
                let [row, col, own_box] =
                    houses.map(|house| cells + house * size + usize::from(digit) - 1);
                let own = [index, row, col, own_box];
                own.iter().for_each(|&group| groups[group].push(candidates.len() as u32));
                groups_of.push(own.map(|group| group as u32));
                candidates.push(Placement { cell, digit });
            }
        }
        let open_groups = groups.iter().filter(|group| !group.is_empty()).count();
        (open_groups == 4 * (cells - puzzle.filled_count()))
            .then(|| Self::of_groups(candidates, groups, groups_of))
    }

    fn of_groups(
        candidates: Vec<Placement>,
        groups: Vec<Vec<u32>>,
        groups_of: Vec<[u32; 4]>,
    ) -> Self {
        let mut trail = Trail::new(candidates.len());
        for group in groups.iter().filter(|group| group.len() == 1) {
            let only = Literal::positive(group[0] as usize);
            if trail.is_open(only) {
                trail.assign(only, Reason::Decision);
            }
        }
        // Until conflicts say better, start where there is least choice.
        let tightness = |own: &[u32; 4]| {
            own.iter().map(|&group| TIGHTNESS_WEIGHT / groups[group as usize].len() as f64).sum()
        };
        Self {
            order: Order::new(groups_of.iter().map(tightness).collect()),
            analysis: Analysis::new(candidates.len()),
            clauses: Clauses::new(groups, groups_of),
            candidates,
            trail,
            branches: Vec::new(),
            conflicts: 0,
            next_restart: CONFLICTS_BETWEEN_RESTARTS,
            forgettings: 0,
            next_forgetting: FIRST_FORGETTING,
        }
    }

    fn enumerate(&mut self, puzzle: &Grid, search: &mut Search) {
        let mut more = true;
        while more && !search.should_stop() {
            more = match self.clauses.propagate(&mut self.trail) {
                Err(conflict) => self.learn(conflict),
                Ok(()) if self.conflicts >= self.next_restart => {
                    self.restart();
                    true
                }
                Ok(()) if self.trail.level() < self.branches.len() => self.follow_branch(),
                Ok(()) if self.trail.is_complete() => {
                    search.record(puzzle.shape(), || self.solution(puzzle));
                    self.leave_solution()
                }
                Ok(()) => {
                    self.decide();
                    true
                }
            };
        }
    }

    fn decide(&mut self) {
        let mut by_activity = std::iter::from_fn(|| self.order.pop()).map(Literal::positive);
        let literal = by_activity
            .find(|&literal| self.trail.is_open(literal))
            .expect("open variables are in the heap");
        self.trail.open_level();
        self.trail.assign(literal, Reason::Decision);
    }

    /// Learns from a conflict and jumps back. Tells whether any solution can be left.
    fn learn(&mut self, conflict: Conflict) -> bool {
        if self.trail.level() == 0 {
            return false;
        }
        let glue = self.analysis.learn(conflict, &self.trail, &mut self.clauses, &mut self.order);
        self.retreat(
            self.analysis.clause.get(1).map_or(0, |&literal| self.trail.level_of(literal)),
        );
        let clause = &self.analysis.clause;
        let reason = if clause.len() > 1 {
            self.clauses.add(clause.iter().copied(), glue)
        } else {
            Reason::Decision
        };
        self.trail.assign(clause[0], reason);
        self.order.decay();
        self.conflicts += 1;
        true
    }

    fn restart(&mut self) {
        self.retreat(0);
        self.next_restart = self.conflicts + CONFLICTS_BETWEEN_RESTARTS;
        if self.conflicts >= self.next_forgetting {
            self.clauses.forget(&self.trail);
            self.forgettings += 1;
            self.next_forgetting =
                self.conflicts + FIRST_FORGETTING + FORGETTING_STEP * self.forgettings;
        }
    }

    fn retreat(&mut self, level: usize) {
        self.trail.retreat(level, |literal| self.order.insert(literal.variable()));
    }

    /// Makes the next fixed decision, or leaves its branch if that is already ruled out.
    fn follow_branch(&mut self) -> bool {
        let literal = self.branches[self.trail.level()].literal;
        if self.trail.holds(!literal) {
            self.branches.truncate(self.trail.level() + 1);
            return self.next_branch();
        }
        self.trail.open_level();
        if self.trail.is_open(literal) {
            self.trail.assign(literal, Reason::Decision);
        }
        true
    }

    fn leave_solution(&mut self) -> bool {
        let decisions = self.trail.level_starts[self.branches.len()..]
            .iter()
            .map(|&start| self.trail.literals[start]);
        self.branches.extend(decisions.map(|literal| Branch { literal, is_second: false }));
        self.next_branch()
    }

    /// Turns to the other side of the deepest decision that has one left, if any has.
    fn next_branch(&mut self) -> bool {
        let Some(deepest) = self.branches.iter().rposition(|branch| !branch.is_second) else {
            return false;
        };
        self.branches.truncate(deepest + 1);
        self.branches[deepest] =
            Branch { literal: !self.branches[deepest].literal, is_second: true };
        self.retreat(deepest);
        true
    }

    fn solution(&self, puzzle: &Grid) -> Vec<u8> {
        let mut digits = puzzle.digits().to_vec();
        for literal in self.trail.literals.iter().filter(|literal| literal.is_positive()) {
            let Placement { cell, digit } = self.candidates[literal.variable()];
            digits[puzzle.shape().index_of(cell)] = digit;
        }
        digits
    }
}
