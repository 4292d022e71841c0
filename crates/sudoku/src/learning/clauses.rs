//! The constraints, and unit propagation over them.

use std::ops::Range;

use super::formula::Formula;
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

/// A list for each literal, all in one allocation.
struct Lists<T> {
    items: Vec<T>,
    starts: Vec<u32>,
}

impl<T: Copy> Lists<T> {
    fn new(literals: usize, pairs: &[(Literal, T)]) -> Self {
        let mut starts = vec![0; literals + 1];
        pairs.iter().for_each(|(literal, _)| starts[literal.index()] += 1);
        (0..literals).for_each(|index| starts[index + 1] += starts[index]);
        let mut items: Vec<T> = pairs.iter().map(|&(_, item)| item).collect();
        for &(literal, item) in pairs.iter().rev() {
            starts[literal.index()] -= 1;
            items[starts[literal.index()] as usize] = item;
        }
        Self { items, starts }
    }

    fn of(&self, literal: Literal) -> &[T] {
        &self.items
            [self.starts[literal.index()] as usize..self.starts[literal.index() + 1] as usize]
    }
}

/// "At least one" is a clause, watched at its first two literals, or with only two is kept as what
/// each implies. "At most one" is kept as the group itself.
pub(super) struct Clauses {
    groups: Vec<Vec<Literal>>,
    groups_of: Lists<u32>,
    implied: Lists<Literal>,
    clauses: Vec<Clause>,
    literals: Vec<Literal>,
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    /// Puts the formula's clauses of one literal on the trail. `None` if they cannot all hold.
    pub fn new(formula: Formula, trail: &mut Trail) -> Option<Self> {
        let (literals, mut members, mut implied) = (2 * formula.urgency.len(), vec![], vec![]);
        for (number, group) in formula.groups.iter().enumerate() {
            members.extend(group.iter().map(|&literal| (literal, number as u32)));
        }
        let (mut long, mut start) = (Vec::new(), 0);
        for &end in &formula.ends {
            match formula.literals[std::mem::replace(&mut start, end)..end] {
                [] => return None,
                [only] if trail.holds(!only) => return None,
                [only] if trail.holds(only) => {}
                [only] => trail.assign(only, Reason::Decision),
                [a, b] => implied.extend([(!a, b), (!b, a)]),
                ref clause => long.push(clause),
            }
        }
        let mut this = Self {
            groups: formula.groups,
            groups_of: Lists::new(literals, &members),
            implied: Lists::new(literals, &implied),
            clauses: Vec::new(),
            literals: Vec::new(),
            watches: vec![Vec::new(); literals],
        };
        for clause in long {
            this.add(clause.iter().copied(), 0);
        }
        Some(this)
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

    /// Draws all consequences of pairs before it visits a longer clause: they are cheaper, and make
    /// shorter reasons.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        let mut paired = trail.propagated;
        while let Some(&literal) = trail.literals.get(trail.propagated) {
            while let Some(&literal) = trail.literals.get(paired) {
                paired += 1;
                self.follow_pairs(literal, trail)?;
            }
            trail.propagated += 1;
            if !self.watches[(!literal).index()].is_empty() {
                self.visit_watches(!literal, trail)?;
            }
        }
        Ok(())
    }

    fn follow_pairs(&self, chosen: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        let mut imply = |literal: Literal| {
            if !trail.holds(literal) {
                if trail.holds(!literal) {
                    return Err((literal, Reason::Pair(!chosen)));
                }
                trail.assign(literal, Reason::Pair(!chosen));
            }
            Ok(())
        };
        for &group in self.groups_of.of(chosen) {
            let mut rivals = self.groups[group as usize].iter().filter(|&&it| it != chosen);
            rivals.try_for_each(|&rival| imply(!rival))?;
        }
        self.implied.of(chosen).iter().try_for_each(|&literal| imply(literal))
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
