//! The search itself: decide, propagate, learn from each conflict, and walk on past each solution.

use super::analysis::Analysis;
use super::clauses::{Clauses, Conflict};
use super::formula::Formula;
use super::order::Order;
use super::trail::{Literal, Reason, Trail};

/// Restarts are cheap, since what was learnt is kept. This is the customary interval.
const CONFLICTS_BETWEEN_RESTARTS: u64 = 100;
/// Clauses are first forgotten after this many conflicts, and then a little less often each time.
const FIRST_FORGETTING: u64 = 2000;
/// The conflicts by which each wait is longer than the one before.
const FORGETTING_STEP: u64 = 300;

/// Where one step of the search has left it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    Searching,
    /// At a solution that it has not been at before.
    Solution,
    Finished,
}

/// A decision that is held fixed while everything below it is searched.
struct Branch {
    literal: Literal,
    /// Whether the solutions on its other side have been counted.
    is_second: bool,
}

pub(crate) struct Learner {
    progress: Progress,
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
    /// `None` if the formula plainly has no solution.
    pub fn new(formula: Formula) -> Option<Self> {
        let (variables, order) = (formula.urgency.len(), Order::new(formula.urgency.clone()));
        let mut trail = Trail::new(variables);
        Some(Self {
            progress: Progress::Searching,
            clauses: Clauses::new(formula, &mut trail)?,
            trail,
            order,
            analysis: Analysis::new(variables),
            branches: Vec::new(),
            conflicts: 0,
            next_restart: CONFLICTS_BETWEEN_RESTARTS,
            forgettings: 0,
            next_forgetting: FIRST_FORGETTING,
        })
    }

    /// Whether the literal holds in the solution that the search is at.
    pub fn holds(&self, literal: Literal) -> bool {
        self.trail.holds(literal)
    }

    /// Takes one step: a decision, a conflict or a restart.
    pub fn advance(&mut self) -> Progress {
        let going_on = |more| if more { Progress::Searching } else { Progress::Finished };
        self.progress = match self.progress {
            Progress::Finished => Progress::Finished,
            Progress::Solution => going_on(self.leave_solution()),
            Progress::Searching => match self.clauses.propagate(&mut self.trail) {
                Err(conflict) => going_on(self.learn(conflict)),
                Ok(()) if self.conflicts >= self.next_restart => {
                    self.restart();
                    Progress::Searching
                }
                Ok(()) if self.trail.level() < self.branches.len() => {
                    going_on(self.follow_branch())
                }
                Ok(()) if self.trail.is_complete() => Progress::Solution,
                Ok(()) => {
                    self.decide();
                    Progress::Searching
                }
            },
        };
        self.progress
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
}
