//! Changing a saved project. Each change is solved and saved before it returns; the pictures are
//! not redrawn.

use unpuzzle_vision::{Observer, Silent};

use super::store::{self, Lock};
use super::{Jigsaw, PhotoFile, Project, ProjectError, Skipped, View, intake, outputs};
use crate::Decision;
use crate::guide::Spot;

impl Project {
    /// Finds the pieces in more photos and copies those in. A puzzle that was solved is solved
    /// again.
    pub fn add_photos(
        &mut self,
        files: &[PhotoFile],
        observer: &dyn Observer,
    ) -> Result<Vec<Skipped>, ProjectError> {
        outputs::check_inputs(&self.folder, files)?;
        let cut = intake::cut(files, self.jigsaw.photos().len(), observer)?;
        let folder = self.folder.clone();
        self.edit(observer, |jigsaw| {
            let known = jigsaw.photos().len();
            let skipped = jigsaw.take_in(cut)?;
            if jigsaw.photos().len() > known {
                if let Some(result) = &mut jigsaw.state.result {
                    result.placements.resize(jigsaw.state.pieces.len(), None);
                }
                jigsaw.solve_again(observer)?;
                store::copy_photos(&folder, &mut jigsaw.state.photos[known..], files)?;
            }
            Ok(skipped)
        })
    }

    /// Takes out a photo and its pieces for good, and deletes the copy. All other numbers stay as
    /// they are.
    pub fn remove_photo(
        &mut self,
        photo: usize,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        let _pictures = store::lock(&self.folder, Lock::Pictures, observer)?;
        self.edit(observer, |jigsaw| {
            let present = jigsaw.state.photos.get_mut(photo).filter(|photo| !photo.removed);
            present.ok_or(ProjectError::NoSuchPhoto(photo))?.removed = true;
            jigsaw.solve_again(observer)
        })?;
        // Under the lock, in case another writer is adding the same file again.
        let _project = store::lock(&self.folder, Lock::Project, &Silent)?;
        store::delete_copies(
            &self.folder,
            &self.jigsaw.photos()[photo..=photo],
            &store::load(&self.folder)?,
            &[],
        );
        outputs::delete_numbered(&self.folder, photo);
        Ok(())
    }

    /// Sets aside something that is not a piece of this puzzle. [`Self::undo`] brings it back.
    pub fn remove_piece(
        &mut self,
        piece: usize,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        self.edit(observer, |jigsaw| {
            jigsaw.check_piece(piece)?;
            jigsaw.decide(Decision::SetAside { piece }, observer)
        })
    }

    /// Assembles the pieces.
    pub fn solve(&mut self, observer: &dyn Observer) -> Result<(), ProjectError> {
        self.edit(observer, |jigsaw| jigsaw.solve(observer))
    }

    /// Puts a piece in a spot, with side `turn` facing up or else the side that fits best.
    pub fn place(
        &mut self,
        piece: usize,
        spot: Spot,
        turn: Option<u8>,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        self.edit(observer, |jigsaw| {
            jigsaw.check_piece(piece)?;
            let place = jigsaw.place_of(spot)?;
            let decision = jigsaw.with_ranker(|ranker| ranker.place(piece, place, turn))??;
            jigsaw.decide(decision, observer)
        })
    }

    /// Says that two pieces do not fit together.
    pub fn reject(
        &mut self,
        piece: usize,
        other: usize,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        self.edit(observer, |jigsaw| {
            jigsaw.check_piece(piece)?;
            jigsaw.check_piece(other)?;
            let decision = jigsaw
                .with_ranker(|ranker| ranker.reject(piece.min(other), piece.max(other)))??;
            jigsaw.decide(decision, observer)
        })
    }

    /// Takes back the last decision, and returns it.
    pub fn undo(&mut self, observer: &dyn Observer) -> Result<Decision, ProjectError> {
        self.edit(observer, |jigsaw| {
            let decision = jigsaw.state.decisions.pop().ok_or(ProjectError::NothingToUndo)?;
            jigsaw.solve_again(observer)?;
            Ok(decision)
        })
    }

    /// Turns or mirrors how the puzzle is shown.
    pub fn set_view(&mut self, view: View, observer: &dyn Observer) -> Result<(), ProjectError> {
        self.edit(observer, |jigsaw| {
            jigsaw.set_view(view);
            Ok(())
        })
    }

    /// Ticks pieces off as built on the table, or takes the ticks away.
    pub fn set_built(
        &mut self,
        pieces: &[usize],
        built: bool,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        self.edit(observer, |jigsaw| {
            for &piece in pieces {
                if piece >= jigsaw.pieces().len() {
                    return Err(ProjectError::NoSuchPiece(piece));
                }
                match built {
                    true => jigsaw.state.built.insert(piece),
                    false => jigsaw.state.built.remove(&piece),
                };
            }
            Ok(())
        })
    }

    fn edit<T>(
        &mut self,
        observer: &dyn Observer,
        change: impl FnOnce(&mut Jigsaw) -> Result<T, ProjectError>,
    ) -> Result<T, ProjectError> {
        let _lock = store::lock(&self.folder, Lock::Project, observer)?;
        let saved = store::load(&self.folder)?;
        let mut jigsaw = saved.clone();
        let outcome = change(&mut jigsaw)?;
        observer.check()?;
        if jigsaw != saved {
            jigsaw.state.revision = saved.revision().saturating_add(1);
            store::save(&self.folder, &jigsaw)?;
        }
        self.jigsaw = jigsaw;
        Ok(outcome)
    }
}
