//! The coach for a [`Sudoku`]. One without rules gets exactly what a classic position gets.

use super::board::Board;
use super::layout::Layout;
use super::path::Path;
use super::{Coach, Error, Explanation, Grade, Hint};
use crate::variant::{Outcome, Sudoku};

impl Sudoku {
    /// [`Coach::hint`] under the puzzle's rules.
    ///
    /// Players of variants seldom mark every cell, so here the pencil marks are used if each cell
    /// that has some has its true digit among them.
    pub fn hint(&self, coach: &Coach) -> Result<Hint, Error> {
        match self.classic() {
            Some(position) => coach.hint(&position),
            None => Hint::new(self.path(&self.layout(), coach, true)?),
        }
    }

    /// [`Coach::explain`] under the puzzle's rules.
    pub fn explain(&self, coach: &Coach) -> Result<Explanation, Error> {
        match self.classic() {
            Some(position) => coach.explain(&position),
            None => Explanation::new(self.path(&self.layout(), coach, true)?),
        }
    }

    /// [`Coach::rate`] for the givens, under the puzzle's rules.
    pub fn rate(&self, coach: &Coach) -> Result<Grade, Error> {
        if let Some(givens) = self.classic_givens() {
            return coach.rate(givens);
        }
        let (layout, solver) = (self.layout(), coach.solver());
        let path = self.unplayed().path(&layout, coach, false)?;
        if !path.board.unique {
            let diagnosis = self.diagnose(&solver, &self.solve(&solver));
            return Err(diagnosis.map_or(Error::GaveUp, Error::SeveralSolutions));
        }
        path.grade()
    }

    fn layout(&self) -> Layout {
        Layout::new(self.frame(), self.rules())
    }

    fn path<'a>(
        &self,
        layout: &'a Layout,
        coach: &Coach,
        narrate: bool,
    ) -> Result<Path<'a>, Error> {
        let (search, solver) = (coach.search(narrate), coach.solver());
        match self.cleared(&solver) {
            (_, Some(cleared)) => {
                let board = Board::on(layout, cleared.filled.digits(), cleared.unique);
                Ok(Path::of(board, cleared, self.candidates(), search))
            }
            (outcome @ Outcome::None, None) => {
                Err(self.diagnose(&solver, &outcome).map_or(Error::GaveUp, Error::NoSolution))
            }
            (_, None) => Err(Error::GaveUp),
        }
    }
}
