//! Every change that a person can make to a jigsaw. A change that fails leaves it as it was.

use unpuzzle_vision::Observer;

use super::built::{Lift, moved_pieces};
use super::check::check_assembly;
use super::error::ProjectError;
use super::history::Earlier;
use super::jigsaw::{Jigsaw, View};
use super::names::Spot;
use crate::assemble::{Assembly, Basis, mend, reassemble, turns_to_stand_up};
use crate::decision::{Constraints, Decision};
use crate::piece::Piece;

impl Jigsaw {
    /// Assembles the pieces, around any decisions. An earlier result is kept unless another is
    /// clearly better. Built pieces stay together as they lie; those that seem wrong are then
    /// [misbuilt](Self::misbuilt).
    pub fn solve(&mut self, observer: &dyn Observer) -> Result<(), ProjectError> {
        let mut free = self.clone();
        free.rearrange(Lift::Allow, observer)?;
        if free.state.lift == self.state.lift {
            *self = free;
            return Ok(());
        }
        self.change(Lift::Allow, |jigsaw| {
            jigsaw.assemble(&jigsaw.constraints().with_built(jigsaw.standing()), observer)
        })?;
        self.state.misbuilt = moved_pieces(&self.standing(), self.solved()?, free.solved()?);
        Ok(())
    }

    /// Assembles the pieces as [`Self::solve`] does, but with no regard for what is built.
    pub fn rearrange(&mut self, lift: Lift, observer: &dyn Observer) -> Result<(), ProjectError> {
        self.change(lift, |jigsaw| {
            jigsaw.state.misbuilt.clear();
            jigsaw.assemble(&jigsaw.constraints(), observer)
        })
    }

    /// Puts a piece in a spot, with side `turn` facing up or else the side that fits best. Like
    /// every correction, it moves only the pieces that it concerns.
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
        let ranker = self.ranker()?;
        let (decision, basis) = (ranker.place(piece, place, turn)?, ranker.into_basis());
        self.decide(decision, basis, lift, observer)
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
        let decision = self.ranker()?.reject(piece.min(other), piece.max(other))?;
        self.decide(decision, None, lift, observer)
    }

    /// Sets aside something that is not a piece of this puzzle. [`Self::undo`] brings it back.
    pub fn remove_piece(
        &mut self,
        piece: usize,
        lift: Lift,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        self.check_piece(piece)?;
        self.decide(Decision::SetAside { piece }, None, lift, observer)
    }

    /// Takes out a photo and its pieces for good. All other numbers stay as they are.
    pub fn remove_photo(
        &mut self,
        photo: usize,
        lift: Lift,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        let counted = self.present_pieces();
        self.change(lift, |jigsaw| {
            let present = jigsaw.state.photos.get_mut(photo).filter(|photo| !photo.removed);
            present.ok_or(ProjectError::NoSuchPhoto(photo))?.removed = true;
            jigsaw.state.history.clear();
            jigsaw.mend(&counted, None, observer)
        })
    }

    /// Takes back the last decision, and returns it. The result is again what it was before, unless
    /// photos have come or gone since or the history does not reach back so far: then the puzzle is
    /// [solved](Self::solve) again. No tick is taken away.
    pub fn undo(&mut self, lift: Lift, observer: &dyn Observer) -> Result<Decision, ProjectError> {
        self.change(lift, |jigsaw| {
            let decision = jigsaw.state.decisions.pop().ok_or(ProjectError::NothingToUndo)?;
            match jigsaw.state.history.pop(jigsaw.state.decisions.len()) {
                Some(earlier) => jigsaw.restore(&earlier, observer)?,
                None if jigsaw.assembly().is_some() => jigsaw.solve(observer)?,
                None => {}
            }
            Ok(decision)
        })
    }

    /// Ticks pieces off as built on the table, in this order, or takes the ticks away.
    pub fn set_built(&mut self, pieces: &[usize], built: bool) -> Result<(), ProjectError> {
        if let Some(&piece) = pieces.iter().find(|&&piece| piece >= self.pieces().len()) {
            return Err(ProjectError::NoSuchPiece(piece));
        }
        let state = &mut self.state;
        for &piece in pieces {
            if state.lift.remove(&piece) || !built {
                state.built.remove(&piece);
                state.ticked.retain(|&other| other != piece);
            }
            if built && state.built.insert(piece) {
                state.ticked.push(piece);
            }
        }
        state.history.forget_lifted(pieces);
        Ok(())
    }

    /// Says that the pieces [to lift](Self::to_lift) are off the table, which unticks them.
    pub fn acknowledge_lift(&mut self) {
        self.set_built(&self.to_lift(), false).expect("the pieces to lift exist");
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
        basis: Option<Basis>,
        lift: Lift,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        if self.decisions().contains(&decision) {
            return Ok(());
        }
        let (result, counted) = (self.state.result.clone(), self.present_pieces());
        let (index, to_lift) = (self.decisions().len(), self.state.lift.clone());
        self.change(lift, |jigsaw| {
            jigsaw.state.decisions.push(decision);
            jigsaw.mend(&counted, basis, observer)
        })?;
        if let Some(result) = result {
            let lifted = self.state.lift.difference(&to_lift).copied().collect();
            let turns = self.view().turns_before_mirroring();
            self.state.history.push(Earlier::new(index, &result, turns, lifted));
        }
        Ok(())
    }

    fn restore(&mut self, earlier: &Earlier, observer: &dyn Observer) -> Result<(), ProjectError> {
        let is_sound = |result: &Assembly| check_assembly(result, self.pieces()).is_ok();
        let Some(mut result) = earlier.result().filter(is_sound) else {
            return self.solve(observer);
        };
        if !earlier.is_exact() {
            result = mend(self.pieces(), &result, &self.constraints(), &[], None, observer)?;
        }
        let turns = 4 + self.view().turns_before_mirroring() - earlier.turns % 4;
        self.state.result = Some(turned(result, self.pieces(), turns));
        self.state.lift.retain(|piece| !earlier.lifted.contains(piece));
        Ok(())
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
            changed.state.misbuilt.retain(|piece| !moved.contains(piece));
            changed.state.lift.extend(moved);
        }
        *self = changed;
        Ok(outcome)
    }

    /// Brings the result into line with a change, before which the pieces `counted` were present. A
    /// puzzle that has not been solved yet stays unsolved: the person may still be adding photos.
    fn mend(
        &mut self,
        counted: &[usize],
        basis: Option<Basis>,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        let Some(previous) = self.assembly() else { return Ok(()) };
        let constraints = self.constraints().with_built(self.standing());
        if previous.groups.is_empty() {
            return self.assemble(&constraints, observer);
        }
        let mut fresh = self.present_pieces();
        fresh.retain(|piece| counted.binary_search(piece).is_err());
        self.state.result =
            Some(mend(self.pieces(), previous, &constraints, &fresh, basis, observer)?);
        Ok(())
    }

    fn assemble(
        &mut self,
        constraints: &Constraints,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        let from = |previous: &Assembly| reassemble(self.pieces(), previous, constraints, observer);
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
