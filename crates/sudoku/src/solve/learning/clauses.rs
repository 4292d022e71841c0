//! The constraints, and unit propagation over them.

use std::ops::Range;

use super::trail::{Literal, Reason, Trail};

/// Learnt clauses that span no more decision levels than this are never forgotten.
const GLUE_KEPT: usize = 3;

struct Clause {
    literals: Range<usize>,
    /// Decision levels among its literals when it was learnt; 0 for a rule of the puzzle.
    glue: usize,
    /// Whether it took part in a conflict since clauses were last forgotten.
    used: bool,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another literal of the clause. While it holds, the clause need not be visited.
    blocker: Literal,
}

/// A constraint that is broken: this literal is false, though the reason implies it.
pub(super) type Conflict = (Literal, Reason);

/// "At least one" is a clause, watched at its first two literals. "At most one" is kept as the
/// group itself.
pub(super) struct Clauses {
    groups: Vec<Vec<u32>>,
    groups_of: Vec<[u32; 4]>,
    clauses: Vec<Clause>,
    literals: Vec<Literal>,
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    /// Each variable is in four groups, and exactly one variable of each group is true.
    pub fn new(groups: Vec<Vec<u32>>, groups_of: Vec<[u32; 4]>) -> Self {
        let watches = vec![Vec::new(); 2 * groups_of.len()];
        let mut this = Self {
            groups: Vec::new(),
            groups_of,
            clauses: Vec::new(),
            literals: Vec::new(),
            watches,
        };
        for group in groups.iter().filter(|group| group.len() > 1) {
            this.add(group.iter().map(|&variable| Literal::positive(variable as usize)), 0);
        }
        Self { groups, ..this }
    }

    /// Adds a clause of two or more literals.
    pub fn add(&mut self, literals: impl Iterator<Item = Literal>, glue: usize) -> Reason {
        let (clause, start) = (self.clauses.len() as u32, self.literals.len());
        self.literals.extend(literals);
        let (first, second) = (self.literals[start], self.literals[start + 1]);
        self.watches[first.index()].push(Watch { clause, blocker: second });
        self.watches[second.index()].push(Watch { clause, blocker: first });
        self.clauses.push(Clause { literals: start..self.literals.len(), glue, used: true });
        Reason::Clause(clause)
    }

    /// The false literals that make a reason imply its literal.
    pub fn causes<'a>(&'a self, reason: &'a Reason) -> &'a [Literal] {
        match reason {
            Reason::Decision => &[],
            Reason::Pair(other) => std::slice::from_ref(other),
            Reason::Clause(clause) => {
                &self.literals[self.clauses[*clause as usize].literals.clone()][1..]
            }
        }
    }

    pub fn mark_used(&mut self, reason: Reason) {
        if let Reason::Clause(clause) = reason {
            self.clauses[clause as usize].used = true;
        }
    }

    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        while let Some(&literal) = trail.literals.get(trail.propagated) {
            trail.propagated += 1;
            if literal.is_positive() {
                self.exclude_rivals(literal, trail)?;
            }
            if !self.watches[(!literal).index()].is_empty() {
                self.visit_watches(!literal, trail)?;
            }
        }
        Ok(())
    }

    fn exclude_rivals(&self, chosen: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        for group in self.groups_of[chosen.variable()] {
            for &rival in &self.groups[group as usize] {
                let rival = Literal::positive(rival as usize);
                if trail.holds(!rival) || rival == chosen {
                    continue;
                }
                if trail.holds(rival) {
                    return Err((!rival, Reason::Pair(!chosen)));
                }
                trail.assign(!rival, Reason::Pair(!chosen));
            }
        }
        Ok(())
    }

    fn visit_watches(&mut self, falsified: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let mut result = Ok(());
        watches.retain_mut(|watch| {
            if trail.holds(watch.blocker) || result.is_err() {
                return true;
            }
            let literals = &mut self.literals[self.clauses[watch.clause as usize].literals.clone()];
            if literals[0] == falsified {
                literals.swap(0, 1);
            }
            watch.blocker = literals[0];
            if trail.holds(literals[0]) {
                return true;
            }
            if let Some(other) = (2..literals.len()).find(|&i| !trail.holds(!literals[i])) {
                literals.swap(1, other);
                self.watches[literals[1].index()].push(*watch);
                return false;
            }
            if trail.holds(!literals[0]) {
                result = Err((literals[0], Reason::Clause(watch.clause)));
            } else {
                trail.assign(literals[0], Reason::Clause(watch.clause));
            }
            true
        });
        self.watches[falsified.index()] = watches;
        result
    }

    /// Forgets the less useful half of the learnt clauses. Only at level 0, fully propagated, where
    /// none is a reason.
    pub fn forget(&mut self, trail: &Trail) {
        let (mut clauses, literals) =
            (std::mem::take(&mut self.clauses), std::mem::take(&mut self.literals));
        self.watches.iter_mut().for_each(Vec::clear);
        clauses.sort_by_key(|clause| (clause.glue > GLUE_KEPT, !clause.used, clause.glue));
        let permanent = clauses.partition_point(|clause| clause.glue <= GLUE_KEPT);
        for clause in &clauses[..permanent.midpoint(clauses.len())] {
            let literals = literals[clause.literals.clone()].iter().copied();
            if !literals.clone().any(|literal| trail.holds(literal)) {
                self.add(literals.filter(|&literal| trail.is_open(literal)), clause.glue);
            }
        }
        self.clauses.iter_mut().for_each(|clause| clause.used = false);
    }
}
