//! A classic puzzle in play.

use crate::{Cell, Digits, Error, Grid, Placement, Shape};

/// A puzzle in play: its givens, the player's entries and, if they were recorded, the pencil marks.
///
/// No cell holds both a given and an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    givens: Grid,
    entries: Option<Grid>,
    candidates: Option<Box<[Digits]>>,
}

impl Position {
    /// A puzzle that nobody has started.
    pub fn new(givens: Grid) -> Self {
        Self { givens, entries: None, candidates: None }
    }

    /// Sets the player's digits. Those that stand on a given are dropped.
    pub fn with_entries(mut self, mut entries: Grid) -> Result<Self, Error> {
        if entries.shape() != self.shape() {
            return Err(Error::ShapeMismatch);
        }
        self.givens.filled().for_each(|given| entries.set(given.cell, 0));
        self.entries = (entries.filled_count() > 0).then_some(entries);
        Ok(self)
    }

    /// Sets the pencil marks: one set for each cell, in reading order.
    pub fn with_candidates(mut self, candidates: Vec<Digits>) -> Result<Self, Error> {
        let shape = self.shape();
        if candidates.len() != shape.cell_count()
            || candidates.iter().any(|&set| !(set - shape.digits()).is_empty())
        {
            return Err(Error::ShapeMismatch);
        }
        self.candidates = Some(candidates.into());
        Ok(self)
    }

    /// The same digits in a grid of the same size with other boxes.
    pub fn with_shape(self, shape: Shape) -> Result<Self, Error> {
        let reshape = |grid: Grid| {
            Grid::from_digits(shape, grid.digits())
                .map_err(|_| Error::BoxSize(shape.size(), grid.size()))
        };
        Ok(Self {
            givens: reshape(self.givens)?,
            entries: self.entries.map(reshape).transpose()?,
            ..self
        })
    }

    /// The givens, the entries if there are any, and the pencil marks.
    pub(crate) fn into_parts(self) -> (Grid, Option<Grid>, Option<Box<[Digits]>>) {
        (self.givens, self.entries, self.candidates)
    }

    /// The grid's geometry.
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// The printed digits.
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The player's digits, blank wherever there is a given.
    pub fn entries(&self) -> Grid {
        self.entries.clone().unwrap_or_else(|| Grid::empty(self.shape()))
    }

    /// Givens and entries together.
    pub fn filled(&self) -> Grid {
        let mut grid = self.givens.clone();
        self.entries
            .iter()
            .flat_map(Grid::filled)
            .for_each(|entry| grid.set(entry.cell, entry.digit));
        grid
    }

    /// The pencil marks of each cell in reading order, if they were recorded. An empty set is an
    /// unmarked cell.
    pub fn candidates(&self) -> Option<&[Digits]> {
        self.candidates.as_deref()
    }

    /// Corrects what a cell holds. An entry stays an entry, a digit in any other cell is a given,
    /// and 0 empties the cell.
    pub fn correct(&mut self, placement: Placement) -> Result<(), Error> {
        let Placement { cell, .. } = placement;
        match self.entries.take_if(|entries| holds_digit(entries, cell)) {
            Some(mut entries) => {
                let placed = entries.place(placement);
                self.entries = (entries.filled_count() > 0).then_some(entries);
                placed
            }
            None => self.givens.place(placement),
        }
    }
}

fn holds_digit(grid: &Grid, cell: Cell) -> bool {
    grid.shape().contains(cell) && grid.get(cell) != 0
}

impl From<Grid> for Position {
    fn from(givens: Grid) -> Self {
        Self::new(givens)
    }
}
