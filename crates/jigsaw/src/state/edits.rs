//! Every change that a person can make to a jigsaw. A change that fails leaves it as it was.

use unpuzzle_vision::Observer;

use super::built::{Lift, moved_pieces};
use super::error::ProjectError;
use super::jigsaw::{Jigsaw, View};
use super::names::Spot;
use crate::assemble::{Assembly, reassemble, turns_to_stand_up};
use crate::decision::Decision;
use crate::piece::Piece;

impl Jigsaw {
    /// Assembles the pieces, around any decisions. An earlier result is the starting point.
    pub fn solve(&mut self, observer: &dyn Observer) -> Result<(), ProjectError> {
        self.change(Lift::Allow, |jigsaw| jigsaw.assemble(observer))
    }

    /// Puts a piece in a spot, with side `turn` facing up or else the side that fits best.
    pub fn place(
        &mut self,
        piece: usize,
        spot: Spot,
        turn: Option<u8>,
        lift: Lift,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        self.check_piece(piece)?;
        let place = self.place_of(spot)?;
        let decision = self.with_ranker(|ranker| ranker.place(piece, place, turn))??;
        self.decide(decision, lift, observer)
    }

    /// Says that two pieces do not fit together.
    pub fn reject(
        &mut self,
        piece: usize,
        other: usize,
        lift: Lift,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        self.check_piece(piece)?;
        self.check_piece(other)?;
        let decision =
            self.with_ranker(|ranker| ranker.reject(piece.min(other), piece.max(other)))??;
        self.decide(decision, lift, observer)
    }

    /// Sets aside something that is not a piece of this puzzle. [`Self::undo`] brings it back.
    pub fn remove_piece(
        &mut self,
        piece: usize,
        lift: Lift,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        self.check_piece(piece)?;
        self.decide(Decision::SetAside { piece }, lift, observer)
    }

    /// Takes out a photo and its pieces for good. All other numbers stay as they are.
    pub fn remove_photo(
        &mut self,
        photo: usize,
        lift: Lift,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        self.change(lift, |jigsaw| {
            let present = jigsaw.state.photos.get_mut(photo).filter(|photo| !photo.removed);
            present.ok_or(ProjectError::NoSuchPhoto(photo))?.removed = true;
            jigsaw.solve_again(observer)
        })
    }

    /// Takes back the last decision, and returns it.
    pub fn undo(&mut self, lift: Lift, observer: &dyn Observer) -> Result<Decision, ProjectError> {
        self.change(lift, |jigsaw| {
            let decision = jigsaw.state.decisions.pop().ok_or(ProjectError::NothingToUndo)?;
            jigsaw.solve_again(observer)?;
            Ok(decision)
        })
    }

    /// Ticks pieces off as built on the table, or takes the ticks away.
    pub fn set_built(&mut self, pieces: &[usize], built: bool) -> Result<(), ProjectError> {
        if let Some(&piece) = pieces.iter().find(|&&piece| piece >= self.pieces().len()) {
            return Err(ProjectError::NoSuchPiece(piece));
        }
        for piece in pieces {
            self.state.lift.remove(piece);
            match built {
                true => self.state.built.insert(*piece),
                false => self.state.built.remove(piece),
            };
        }
        Ok(())
    }

    /// Says that the pieces [to lift](Self::to_lift) are off the table, which unticks them.
    pub fn acknowledge_lift(&mut self) {
        self.state.built = self.standing();
        self.state.lift.clear();
    }

    /// Records the count on the box. It does not steer the solver: a mismatch is only reported.
    pub fn set_expected_pieces(&mut self, count: Option<usize>) {
        self.state.expected_pieces = count;
    }

    /// Turns or mirrors how the puzzle is shown.
    pub fn set_view(&mut self, view: View) {
        let state = &mut self.state;
        let turns = 4 + view.turns_before_mirroring() - state.view.turns_before_mirroring();
        state.result = state.result.take().map(|result| turned(result, &state.pieces, turns));
        state.view = view;
    }

    fn decide(
        &mut self,
        decision: Decision,
        lift: Lift,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        if self.decisions().contains(&decision) {
            return Ok(());
        }
        self.change(lift, |jigsaw| {
            jigsaw.state.decisions.push(decision);
            jigsaw.solve_again(observer)
        })
    }

    /// Makes a change on a copy, and keeps it unless it moves built pieces without consent.
    fn change<T>(
        &mut self,
        lift: Lift,
        change: impl FnOnce(&mut Self) -> Result<T, ProjectError>,
    ) -> Result<T, ProjectError> {
        let mut changed = self.clone();
        let outcome = change(&mut changed)?;
        if let (Some(before), Some(after)) = (self.assembly(), changed.assembly()) {
            let moved = moved_pieces(&self.standing(), before, after);
            if lift == Lift::Refuse && !moved.is_empty() {
                return Err(ProjectError::WouldMoveBuilt(moved));
            }
            changed.state.lift.extend(moved);
        }
        *self = changed;
        Ok(outcome)
    }

    /// A puzzle that has not been solved yet stays unsolved: the person may still be adding photos.
    fn solve_again(&mut self, observer: &dyn Observer) -> Result<(), ProjectError> {
        if self.assembly().is_some() { self.assemble(observer) } else { Ok(()) }
    }

    fn assemble(&mut self, observer: &dyn Observer) -> Result<(), ProjectError> {
        let from = |previous: &Assembly| {
            reassemble(self.pieces(), previous, &self.all_decisions(), observer)
        };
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
}

fn turned(assembly: Assembly, pieces: &[Piece], quarter_turns: u8) -> Assembly {
    if quarter_turns.is_multiple_of(4) {
        assembly
    } else {
        assembly.turned(pieces, quarter_turns % 4)
    }
}
