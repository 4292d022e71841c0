//! Learns a clause from a conflict, by resolving back to the first unique implication point.

use super::clauses::{Clauses, Conflict};
use super::order::Order;
use super::trail::{Literal, Reason, Trail};

/// How far back to look for proof that a literal of the learnt clause is implied by the others.
const MAX_DEPTH: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// In the clause, or implied by literals that are.
    Covered,
    NotCovered,
}

pub(super) struct Analysis {
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// The literal that it asserts comes first, and the one of the next highest level second.
    pub clause: Vec<Literal>,
}

impl Analysis {
    pub fn new(variables: usize) -> Self {
        Self { marks: vec![Mark::Unseen; variables], marked: Vec::new(), clause: Vec::new() }
    }

    /// Fills `clause`, and returns the number of decision levels in it.
    pub fn learn(
        &mut self,
        conflict: Conflict,
        trail: &Trail,
        clauses: &mut Clauses,
        order: &mut Order,
    ) -> usize {
        let asserted = self.resolve(conflict, trail, clauses, order);
        let mut clause = std::mem::take(&mut self.clause);
        clause.retain(|&literal| !self.is_implied(literal, 0, trail, clauses));
        clause.push(asserted);
        clause.sort_unstable_by_key(|&literal| std::cmp::Reverse(trail.level_of(literal)));
        self.clause = clause;
        self.marked.drain(..).for_each(|variable| self.marks[variable] = Mark::Unseen);
        self.clause.chunk_by(|&a, &b| trail.level_of(a) == trail.level_of(b)).count()
    }

    /// Collects the literals of earlier levels, and returns the last one left of the current level.
    fn resolve(
        &mut self,
        conflict: Conflict,
        trail: &Trail,
        clauses: &mut Clauses,
        order: &mut Order,
    ) -> Literal {
        self.clause.clear();
        let (broken, mut reason) = conflict;
        let mut unresolved = self.include(broken, trail, order);
        for &literal in trail.literals.iter().rev() {
            for &cause in clauses.causes(&reason) {
                unresolved += self.include(cause, trail, order);
            }
            clauses.mark_used(reason);
            reason = Reason::Decision;
            if self.marks[literal.variable()] == Mark::Covered {
                unresolved -= 1;
                if unresolved == 0 {
                    return !literal;
                }
                reason = trail.reason_of(literal);
            }
        }
        unreachable!("a level's decision is an implication point")
    }

    /// Returns 1 if the literal is new and of the current level, and so has yet to be resolved.
    fn include(&mut self, literal: Literal, trail: &Trail, order: &mut Order) -> usize {
        if self.marks[literal.variable()] != Mark::Unseen || trail.level_of(literal) == 0 {
            return 0;
        }
        self.mark(literal, Mark::Covered);
        order.bump(literal.variable());
        if trail.level_of(literal) < trail.level() {
            self.clause.push(literal);
        }
        usize::from(trail.level_of(literal) == trail.level())
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal.variable());
    }

    fn is_implied(
        &mut self,
        literal: Literal,
        depth: usize,
        trail: &Trail,
        clauses: &Clauses,
    ) -> bool {
        let reason = trail.reason_of(literal);
        let covered = |&cause: &Literal| match self.marks[cause.variable()] {
            Mark::Unseen if trail.level_of(cause) > 0 => {
                let implied = self.is_implied(cause, depth + 1, trail, clauses);
                self.mark(cause, if implied { Mark::Covered } else { Mark::NotCovered });
                implied
            }
            mark => mark != Mark::NotCovered,
        };
        !matches!(reason, Reason::Decision)
            && depth < MAX_DEPTH
            && clauses.causes(&reason).iter().all(covered)
    }
}
