//! What a technique finds, and the collector that it hands its findings to.

use web_time::Instant;

use super::Technique;
use super::bits::{Mask, members};
use super::board::{Board, Mark, marks_at};
use super::layout::Layout;
use super::placings;

/// More houses than a jellyfish has are no place to look, so only the first is then named.
const MOST_SHOWN: usize = 4;
/// Reading the clock can cost as much as following one assumption.
const TURNS_BETWEEN_CLOCKS: usize = 64;

/// A fact about the marks that a deduction rests on: one of these is true.
///
/// Premises say what to highlight, and which earlier eliminations a step needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Premise {
    /// The cell holds one of these digits.
    Cell { cell: usize, digits: Mask },
    /// The digit is at one of these positions of the house.
    Places { house: usize, digit: usize, positions: Mask },
}

impl Premise {
    /// The cell holds one of the digits that it has now.
    pub fn cell(board: &Board, cell: usize) -> Self {
        Self::Cell { cell, digits: board.digits(cell) }
    }

    /// The cell holds some digit, which needs no elimination to be true.
    pub fn any(board: &Board, cell: usize) -> Self {
        Self::Cell { cell, digits: board.all_digits() }
    }

    /// The digit is at one of the places that it has now.
    pub fn places(board: &Board, house: usize, digit: usize) -> Self {
        Self::Places { house, digit, positions: board.places(house, digit) }
    }

    /// The marks of which one is true.
    pub fn options(self, layout: &Layout) -> Vec<Mark> {
        match self {
            Self::Cell { cell, digits } => marks_at(cell, digits).collect(),
            Self::Places { house, digit, positions } => members(positions)
                .map(|position| Mark { cell: layout.houses[house][position], digit })
                .collect(),
        }
    }

    /// The marks that had to go before this premise held.
    pub fn ruled_out(self, layout: &Layout) -> Vec<Mark> {
        let all = (1 << layout.size) - 1;
        match self {
            Self::Cell { cell, digits } => Self::Cell { cell, digits: all & !digits },
            Self::Places { house, digit, positions } => {
                Self::Places { house, digit, positions: all & !positions }
            }
        }
        .options(layout)
    }
}

/// An inference between two marks. Strong: if `from` is false, `to` is true. Weak: if `from` is
/// true, `to` is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Inference {
    pub from: Mark,
    pub to: Mark,
    pub strong: bool,
}

/// One application of a technique.
#[derive(Clone, Debug)]
pub(crate) struct Deduction {
    pub technique: Technique,
    pub cost: Cost,
    pub place: Option<Mark>,
    pub eliminate: Vec<Mark>,
    /// The first is where a player should look.
    pub premises: Vec<Premise>,
    pub inferences: Vec<Inference>,
    /// The model's clues to look at, if the premises do not tell.
    pub clues: Vec<usize>,
    /// The argument in words, without its conclusion. Empty unless words were asked for.
    pub why: String,
}

/// How hard a deduction is: its rating in tenths, then its number of nodes, which breaks ties.
pub(crate) type Cost = (u8, usize);

impl Deduction {
    pub fn placing(technique: Technique, mark: Mark) -> Self {
        Self { place: Some(mark), ..Self::removing(technique, []) }
    }

    pub fn removing(technique: Technique, marks: impl IntoIterator<Item = Mark>) -> Self {
        let mut eliminate: Vec<Mark> = marks.into_iter().collect();
        eliminate.sort_unstable();
        eliminate.dedup();
        let (premises, inferences, clues, why) = Default::default();
        Self {
            technique,
            cost: (technique.base_tenths(), 0),
            place: None,
            eliminate,
            premises,
            inferences,
            clues,
            why,
        }
    }

    /// Sets a rating, in tenths, other than the technique's lowest.
    pub fn rated(self, tenths: u8) -> Self {
        self.costing((tenths, 0))
    }

    pub fn costing(self, cost: Cost) -> Self {
        Self { cost, ..self }
    }

    pub fn given(mut self, premises: impl IntoIterator<Item = Premise>) -> Self {
        self.premises.extend(premises);
        self
    }

    pub fn within(mut self, clues: impl IntoIterator<Item = usize>) -> Self {
        self.clues.extend(clues);
        self
    }

    pub fn linked(mut self, inferences: impl IntoIterator<Item = Inference>) -> Self {
        self.inferences.extend(inferences);
        self
    }

    pub fn tenths(&self) -> u8 {
        self.cost.0
    }

    /// The few houses or other clues at which to look for this deduction, by their numbers in the
    /// model.
    pub fn focus(&self, layout: &Layout) -> Vec<usize> {
        if !self.clues.is_empty() {
            return self.clues.clone();
        }
        self.houses(layout).into_iter().map(|house| layout.clues[house]).collect()
    }

    fn houses(&self, layout: &Layout) -> Vec<usize> {
        let (mut cells, mut houses) = (Vec::new(), Vec::new());
        for &premise in &self.premises {
            match premise {
                Premise::Cell { cell, .. } => cells.push(cell),
                Premise::Places { house, .. } if !houses.contains(&house) => houses.push(house),
                Premise::Places { .. } => {}
            }
        }
        match self.premises[0] {
            Premise::Cell { cell, .. } => {
                vec![layout.shared_houses(&cells).next().unwrap_or(layout.homes[cell][0].house)]
            }
            Premise::Places { house, .. } if !cells.is_empty() || houses.len() > MOST_SHOWN => {
                vec![house]
            }
            Premise::Places { .. } => houses,
        }
    }

    pub fn apply(&self, board: &mut Board) {
        self.eliminate.iter().for_each(|&mark| board.remove(mark));
        self.place.into_iter().for_each(|mark| board.place(mark));
    }
}

/// How a search is run.
#[derive(Clone, Copy, Default)]
pub(crate) struct Search {
    /// Whether to put deductions into words.
    pub narrate: bool,
    /// Whether the techniques that are kept for hints may be used.
    pub is_hint: bool,
    /// When the slow techniques stop looking.
    pub deadline: Option<Instant>,
    /// Whether to look everywhere, with no memory and no sieve. Tests hold the quick way to this.
    pub is_plain: bool,
}

impl Search {
    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The same for one of many small turns, of which few look at the clock.
    pub fn is_late_at(&self, turn: usize) -> bool {
        (turn + 1).is_multiple_of(TURNS_BETWEEN_CLOCKS) && self.is_late()
    }
}

/// Collects either the easiest deduction on offer (the first among equals), or all of them.
pub(crate) struct Findings {
    pub search: Search,
    keep_all: bool,
    kept: Vec<Deduction>,
}

impl Findings {
    pub fn easiest(search: Search) -> Self {
        Self { search, keep_all: false, kept: Vec::new() }
    }

    pub fn all(search: Search) -> Self {
        Self { search, keep_all: true, kept: Vec::new() }
    }

    /// Whether a deduction of this cost would be kept. Techniques ask so as to stop early.
    pub fn wants(&self, cost: Cost) -> bool {
        self.keep_all || self.kept.first().is_none_or(|best| cost < best.cost)
    }

    /// Whether even the easiest use of `technique` would be dropped.
    pub fn is_done_with(&self, technique: Technique) -> bool {
        !self.wants((technique.base_tenths(), 0))
    }

    /// Runs a finder that looks at each digit by itself, and is known by its easiest technique. It
    /// is given the digits for which it may find something.
    pub fn by_digit(
        &mut self,
        board: &Board,
        easiest: Technique,
        find: impl FnOnce(Mask, &mut Self),
    ) {
        let digits = self.digits_for(board, easiest);
        if digits != 0 {
            find(digits, self);
        }
        if self.kept.is_empty() {
            members(digits).for_each(|digit| board.barren_digits.note(digit, easiest));
        }
    }

    /// The digits for which a technique that looks at one at a time may find something.
    pub fn digits_for(&self, board: &Board, technique: Technique) -> Mask {
        if self.search.is_plain {
            return board.all_digits();
        }
        // The easier techniques are quicker than a survey, and also run under false assumptions.
        let is_worth_a_survey = technique.base_tenths() >= Technique::Swordfish.base_tenths();
        if is_worth_a_survey && board.layout.is_classic && board.layout.fits_cell_set() {
            for digit in 0..board.size() {
                board.barren_digits.survey(digit, || placings::use_every_mark(board, digit));
            }
        }
        let is_open = |digit: usize| Mask::from(!board.barren_digits.has(digit, technique));
        (0..board.size()).fold(0, |digits, digit| digits | is_open(digit) << digit)
    }

    /// Runs a finder on each house in which it may find something, if it looks at no other marks.
    pub fn by_house(&mut self, board: &Board, easiest: Technique, find: impl Fn(usize, &mut Self)) {
        for house in board.layout.all_houses() {
            if self.search.is_plain || !board.barren_houses.has(house, easiest) {
                find(house, self);
                if self.kept.is_empty() {
                    board.barren_houses.note(house, easiest);
                } else if self.is_done_with(easiest) {
                    return;
                }
            }
        }
    }

    /// Keeps the deduction if it changes something and is wanted. `why` runs only if words are
    /// wanted too.
    pub fn offer(&mut self, mut deduction: Deduction, why: impl FnOnce() -> String) {
        if (deduction.place.is_none() && deduction.eliminate.is_empty())
            || !self.wants(deduction.cost)
        {
            return;
        }
        if self.search.narrate {
            deduction.why = why();
        }
        if !self.keep_all {
            self.kept.clear();
        }
        self.kept.push(deduction);
    }

    pub fn pop(&mut self) -> Option<Deduction> {
        self.kept.pop()
    }

    pub fn into_vec(self) -> Vec<Deduction> {
        self.kept
    }
}
