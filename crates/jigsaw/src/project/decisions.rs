//! Solving, and solving again around what the person says.

use unpuzzle_vision::Observer;

use super::jigsaw::turned;
use super::upright::turns_to_stand_up;
use super::{Jigsaw, ProjectError};
use crate::guide::Spot;
use crate::{Assembly, Decision, Place, Ranker, reassemble};

impl Jigsaw {
    /// Assembles the pieces, around any decisions. An earlier result is the starting point.
    pub fn solve(&mut self, observer: &dyn Observer) -> Result<(), ProjectError> {
        let from =
            |previous: &Assembly| reassemble(self.pieces(), previous, &self.rules(), observer);
        self.state.result =
            Some(match self.assembly().filter(|previous| !previous.groups.is_empty()) {
                // Groups keep the way they lie, so only a first result needs turning.
                Some(previous) => from(previous)?,
                None => {
                    let first = from(&Assembly::default())?;
                    let turns = turns_to_stand_up(&first, self.pieces())
                        + self.view().turns_before_mirroring();
                    turned(first, self.pieces(), turns)
                }
            });
        Ok(())
    }

    /// A puzzle that has not been solved yet stays unsolved: the person may still be adding photos.
    pub(super) fn solve_again(&mut self, observer: &dyn Observer) -> Result<(), ProjectError> {
        if self.assembly().is_some() { self.solve(observer) } else { Ok(()) }
    }

    pub(super) fn decide(
        &mut self,
        decision: Decision,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        if self.decisions().contains(&decision) {
            return Ok(());
        }
        self.state.decisions.push(decision);
        self.solve_again(observer)
    }

    /// The decisions, and one that sets aside each piece of a removed photo and each repeat.
    fn rules(&self) -> Vec<Decision> {
        let left_out = self.taken_out().into_iter().chain(self.repeats().into_keys());
        self.decisions()
            .iter()
            .copied()
            .chain(left_out.map(|piece| Decision::SetAside { piece }))
            .collect()
    }

    pub(super) fn with_ranker<T>(&self, ask: impl FnOnce(&Ranker) -> T) -> Result<T, ProjectError> {
        Ok(ask(&Ranker::new(self.pieces(), self.solved()?, &self.rules())))
    }

    fn solved(&self) -> Result<&Assembly, ProjectError> {
        self.assembly().ok_or(ProjectError::NotSolved)
    }

    pub(super) fn check_piece(&self, piece: usize) -> Result<(), ProjectError> {
        let is_present = piece < self.pieces().len() && !self.removed_pieces().contains(&piece);
        if is_present { Ok(()) } else { Err(ProjectError::NoSuchPiece(piece)) }
    }

    /// The solver's place for a spot of the pictures.
    pub(super) fn place_of(&self, spot: Spot) -> Result<Place, ProjectError> {
        let group =
            self.solved()?.groups.get(spot.group).ok_or(ProjectError::NoSuchGroup(spot.group))?;
        let cell = spot.cell.mirrored_if(self.view().face_down, group.cols);
        Ok(Place { group: spot.group, row: cell.row, col: cell.col })
    }
}
