//! A problem for the learner: true-or-false variables, and what must hold of them.

use super::trail::Literal;

/// Scales the first order of variables, so that one conflict, worth 1, outweighs it.
const TIGHTNESS_WEIGHT: f64 = 0.1;

/// Constants are dropped from groups and clauses as they come in.
pub(crate) struct Formula {
    /// For each variable, how early it is decided until conflicts say better. About 0 to 1.
    pub(super) urgency: Vec<f64>,
    pub(super) groups: Vec<Vec<Literal>>,
    /// The clauses' literals, end to end, and where each clause ends.
    pub(super) literals: Vec<Literal>,
    pub(super) ends: Vec<usize>,
}

impl Formula {
    pub fn new() -> Self {
        Self {
            urgency: vec![0.0],
            groups: Vec::new(),
            literals: vec![Literal::TRUE],
            ends: vec![1],
        }
    }

    /// A new variable. A guess at it makes it true.
    pub fn variable(&mut self) -> Literal {
        self.urgency.push(0.0);
        Literal::positive(self.urgency.len() - 1)
    }

    /// The literals in all clauses so far.
    pub fn size(&self) -> usize {
        self.literals.len()
    }

    pub fn at_least_one(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let start = self.literals.len();
        self.literals.extend(literals.into_iter().filter(|&literal| literal != Literal::FALSE));
        if self.literals[start..].contains(&Literal::TRUE) {
            self.literals.truncate(start);
        } else {
            self.ends.push(self.literals.len());
        }
    }

    pub fn exactly_one(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let group: Vec<Literal> = literals.into_iter().filter(|&it| it != Literal::FALSE).collect();
        if let Some(chosen) = group.iter().position(|&literal| literal == Literal::TRUE) {
            let others = group.iter().enumerate().filter(|&(index, _)| index != chosen);
            return others.for_each(|(_, &other)| self.at_least_one([!other]));
        }
        self.at_least_one(group.iter().copied());
        // Start where there is least choice.
        group
            .iter()
            .for_each(|it| self.urgency[it.variable()] += TIGHTNESS_WEIGHT / group.len() as f64);
        self.groups.push(group);
    }

    /// A literal that holds exactly if one of these does, of which no two may hold.
    pub fn one_of(&mut self, literals: impl IntoIterator<Item = Literal>) -> Literal {
        let open: Vec<Literal> = literals.into_iter().filter(|&it| it != Literal::FALSE).collect();
        if let [] | [_] = open[..] {
            return open.first().copied().unwrap_or(Literal::FALSE);
        }
        let any = if open.contains(&Literal::TRUE) { Literal::TRUE } else { self.variable() };
        self.exactly_one(open.into_iter().chain([!any]));
        any
    }
}
