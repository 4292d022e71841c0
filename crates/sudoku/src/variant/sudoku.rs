//! A puzzle in play, with any rules or none.

use std::sync::Arc;

use super::clue::Demand;
use super::error::Error;
use super::filling::Filling;
use super::frame::Frame;
use super::model::Model;
use super::rules::Rules;
use crate::{Area, Breach, Cell, Digits, Grid, Placement, Position};

static NO_RULES: Rules = Rules::NONE;

/// A [`Position`] with rules: givens, the player's entries and, if recorded, the pencil marks.
///
/// Its rules are known to fit its frame, and no cell holds both a given and an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sudoku {
    /// `None` for a classic puzzle, of which a batch may hold millions.
    rules: Option<Arc<Rules>>,
    givens: Filling,
    entries: Option<Filling>,
    candidates: Option<Box<[Digits]>>,
}

impl Sudoku {
    /// A puzzle that nobody has started, or what is wrong with the way that its rules are written.
    ///
    /// Regions are lettered afresh from `A`, and dropped if they are the frame's boxes. A Samurai
    /// frame sets the layout.
    pub fn new(givens: Filling, rules: Rules) -> Result<Self, Error> {
        let rules = rules.checked(givens.frame())?;
        let rules = (!rules.is_empty()).then(|| Arc::new(rules));
        Ok(Self { rules, givens, entries: None, candidates: None })
    }

    /// The same digits and pencil marks under other rules.
    pub fn with_rules(self, rules: Rules) -> Result<Self, Error> {
        let (entries, candidates) = (self.entries, self.candidates);
        Ok(Self { entries, candidates, ..Self::new(self.givens, rules)? })
    }

    /// The same rules with other givens, and nothing entered.
    pub fn with_givens(&self, givens: Filling) -> Result<Self, Error> {
        if givens.frame() != self.frame() {
            return Err(crate::Error::ShapeMismatch.into());
        }
        Ok(Self { rules: self.rules.clone(), givens, entries: None, candidates: None })
    }

    /// The same digits, pencil marks and rules in another frame with as many cells, such as one
    /// with other boxes.
    pub fn in_frame(&self, frame: Frame) -> Result<Self, Error> {
        let moved = |filling: &Filling| Filling::from_digits(frame, filling.digits());
        let sudoku = Self::new(moved(&self.givens)?, self.rules().clone())?;
        let sudoku = sudoku.with_entries(moved(&self.entries())?)?;
        match self.candidates() {
            Some(candidates) => sudoku.with_candidates(candidates.to_vec()),
            None => Ok(sudoku),
        }
    }

    /// Sets the player's digits. Those that stand on a given are dropped.
    pub fn with_entries(mut self, mut entries: Filling) -> Result<Self, Error> {
        if entries.frame() != self.frame() {
            return Err(crate::Error::ShapeMismatch.into());
        }
        self.givens.filled().for_each(|given| entries.set(given.cell, 0));
        self.entries = (entries.filled_count() > 0).then_some(entries);
        Ok(self)
    }

    /// Sets the pencil marks: [`Frame::cell_count`] sets, in reading order.
    pub fn with_candidates(mut self, candidates: Vec<Digits>) -> Result<Self, Error> {
        let frame = self.frame();
        let fits = |&set: &Digits| (set - frame.digits()).is_empty();
        if candidates.len() != frame.cell_count() || !candidates.iter().all(fits) {
            return Err(crate::Error::ShapeMismatch.into());
        }
        self.candidates = Some(candidates.into());
        Ok(self)
    }

    /// Which cells there are.
    pub fn frame(&self) -> Frame {
        self.givens.frame()
    }

    /// The rules beyond the classic ones.
    pub fn rules(&self) -> &Rules {
        self.rules.as_deref().unwrap_or(&NO_RULES)
    }

    /// The printed digits.
    pub fn givens(&self) -> &Filling {
        &self.givens
    }

    /// The player's digits, blank wherever there is a given.
    pub fn entries(&self) -> Filling {
        self.entries.clone().unwrap_or_else(|| Filling::empty(self.frame()))
    }

    /// Givens and entries together.
    pub fn filled(&self) -> Filling {
        let mut filled = self.givens.clone();
        let entries = self.entries.iter().flat_map(Filling::filled);
        entries.for_each(|entry| filled.set(entry.cell, entry.digit));
        filled
    }

    /// The pencil marks of each cell in reading order, if they were recorded. An empty set is an
    /// unmarked cell.
    pub fn candidates(&self) -> Option<&[Digits]> {
        self.candidates.as_deref()
    }

    /// Corrects what a cell holds. An entry stays an entry, a digit in any other cell is a given,
    /// and 0 empties the cell.
    pub fn correct(&mut self, placement: Placement) -> Result<(), Error> {
        match self.entries.take_if(|entries| entries.get(placement.cell) != 0) {
            Some(mut entries) => {
                let placed = entries.place(placement);
                self.entries = (entries.filled_count() > 0).then_some(entries);
                placed
            }
            None => self.givens.place(placement),
        }
    }

    /// The givens as a grid, if the puzzle has no rules but the classic ones.
    pub fn classic_givens(&self) -> Option<&Grid> {
        self.givens.as_grid().filter(|_| self.rules.is_none())
    }

    /// The puzzle as a position, if it has no rules but the classic ones.
    pub fn classic(&self) -> Option<Position> {
        let mut position = Position::new(self.classic_givens()?.clone());
        if let Some(entries) = &self.entries {
            position = position.with_entries(entries.as_grid()?.clone()).ok()?;
        }
        match &self.candidates {
            Some(candidates) => position.with_candidates(candidates.to_vec()).ok(),
            None => Some(position),
        }
    }

    /// The same without a copy, or the puzzle back if it has other rules.
    #[inline]
    pub(crate) fn into_classic(self) -> Result<Position, Self> {
        match self {
            Self { rules: None, givens, entries: None, candidates: None } => {
                givens.into_grid().map(Position::new).map_err(Self::without_rules)
            }
            _ => self.classic().ok_or(self),
        }
    }

    fn without_rules(givens: Filling) -> Self {
        Self { rules: None, givens, entries: None, candidates: None }
    }

    /// The groups that hold each digit once: rows, columns, boxes or regions, then diagonals and
    /// windows.
    pub fn houses(&self) -> Vec<Area> {
        let (frame, model) = (self.frame(), self.model(true));
        let mut houses = Vec::new();
        for (clue, words) in model.clues.into_iter().zip(model.words) {
            if let Demand::House(kind) = clue.demand {
                let cells = clue.cells.into_iter().map(|cell| frame.cell_at(cell)).collect();
                houses.push((kind, Area { name: words.name, cells }));
            }
        }
        houses.sort_by_key(|&(kind, _)| kind);
        houses.into_iter().map(|(_, house)| house).collect()
    }

    /// For each cell in reading order, the others that may not repeat its digit: by a house, a
    /// cage, a thermometer, or a knight's or king's move.
    pub fn peers(&self) -> Vec<Vec<Cell>> {
        let frame = self.frame();
        let cells = |cells: Vec<usize>| cells.into_iter().map(|cell| frame.cell_at(cell)).collect();
        self.model(false).peers().into_iter().map(cells).collect()
    }

    /// For each cell in reading order, the digits that none of its peers holds. A filled cell has
    /// none. These are the candidates that the coach starts from.
    pub fn plain_candidates(&self) -> Vec<Digits> {
        let (frame, filled) = (self.frame(), self.filled());
        let left = |(index, peers): (usize, Vec<usize>)| {
            let is_open = filled.digits()[index] == 0 && frame.contains(frame.cell_at(index));
            let seen = peers.into_iter().map(|peer| filled.digits()[peer]).collect();
            if is_open { frame.digits() - seen } else { Digits::NONE }
        };
        self.model(false).peers().into_iter().enumerate().map(left).collect()
    }

    /// The rules that givens and entries break outright, in reading order.
    pub fn clashes(&self) -> Vec<Breach> {
        self.model(true).breaches(self.filled().digits())
    }

    /// Whether every cell holds a digit and no rule is broken.
    pub fn is_solved(&self) -> bool {
        self.filled().filled_count() == self.frame().cells().count() && self.clashes().is_empty()
    }

    /// The givens and the rules alone.
    pub(crate) fn unplayed(&self) -> Self {
        Self { entries: None, candidates: None, ..self.clone() }
    }

    pub(crate) fn model(&self, is_worded: bool) -> Model {
        self.rules().model(self.frame(), is_worded)
    }
}

impl From<Grid> for Sudoku {
    fn from(givens: Grid) -> Self {
        Self { rules: None, givens: givens.into(), entries: None, candidates: None }
    }
}

impl From<Position> for Sudoku {
    fn from(position: Position) -> Self {
        let (givens, entries, candidates) = position.into_parts();
        Self { entries: entries.map(Filling::from), candidates, ..givens.into() }
    }
}
