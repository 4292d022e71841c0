//! The partial assignment, in the order in which it was made.

use std::ops::Not;

/// A variable or its negation: twice the variable's number, plus 1 if negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Literal(u32);

impl Literal {
    /// Variable 0 always holds.
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub fn positive(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    pub fn variable(self) -> usize {
        self.index() / 2
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why a literal holds.
#[derive(Clone, Copy)]
pub(super) enum Reason {
    Decision,
    /// This other literal is false.
    Pair(Literal),
    /// All other literals of this clause are false.
    Clause(u32),
}

pub(super) struct Trail {
    pub literals: Vec<Literal>,
    /// Where each decision level starts in `literals`.
    pub level_starts: Vec<usize>,
    /// How many of `literals` have had their consequences drawn.
    pub propagated: usize,
    holds: Vec<bool>,
    levels: Vec<u32>,
    reasons: Vec<Reason>,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        Self {
            literals: Vec::with_capacity(variables),
            level_starts: Vec::new(),
            propagated: 0,
            holds: vec![false; 2 * variables],
            levels: vec![0; variables],
            reasons: vec![Reason::Decision; variables],
        }
    }

    pub fn holds(&self, literal: Literal) -> bool {
        self.holds[literal.index()]
    }

    pub fn is_open(&self, literal: Literal) -> bool {
        !self.holds(literal) && !self.holds(!literal)
    }

    pub fn is_complete(&self) -> bool {
        self.literals.len() == self.levels.len()
    }

    pub fn level(&self) -> usize {
        self.level_starts.len()
    }

    pub fn level_of(&self, literal: Literal) -> usize {
        self.levels[literal.variable()] as usize
    }

    pub fn reason_of(&self, literal: Literal) -> Reason {
        self.reasons[literal.variable()]
    }

    pub fn open_level(&mut self) {
        self.level_starts.push(self.literals.len());
    }

    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        self.holds[literal.index()] = true;
        self.levels[literal.variable()] = self.level() as u32;
        self.reasons[literal.variable()] = reason;
        self.literals.push(literal);
    }

    /// Undoes every level above this one.
    pub fn retreat(&mut self, level: usize, mut undone: impl FnMut(Literal)) {
        let Some(&start) = self.level_starts.get(level) else { return };
        for literal in self.literals.drain(start..) {
            self.holds[literal.index()] = false;
            undone(literal);
        }
        self.level_starts.truncate(level);
        self.propagated = start;
    }
}
