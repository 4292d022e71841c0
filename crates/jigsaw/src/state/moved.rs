//! Pieces that have been moved: naming them in a new photo, and remembering where they lie now.

use super::check::check_limits;
use super::error::ProjectError;
use super::jigsaw::Jigsaw;
use super::photo::{Photo, TracedPhoto};
use crate::again::{Recognised, recognise};
use crate::piece::Piece;

/// A photo of fewer known pieces is of a piece in the hand, and says nothing of the table.
const FEWEST_ON_TABLE: usize = 2;

/// A new photo, and which of the jigsaw's pieces each of its loose ones is.
pub struct Retake {
    pub photo: Photo,
    pub pieces: Vec<(Piece, Option<Recognised>)>,
}

impl Retake {
    /// Whether it shows where pieces lie.
    pub fn is_of_table(&self) -> bool {
        self.pieces.iter().filter(|(_, known)| known.is_some()).count() >= FEWEST_ON_TABLE
    }
}

impl Jigsaw {
    /// A piece as the latest photo of it shows it. Its sides are numbered as in [`Self::pieces`].
    ///
    /// # Panics
    /// If the jigsaw has no such piece.
    pub fn as_it_lies(&self, piece: usize) -> &Piece {
        let moved = self.state.moved.get(&piece);
        moved.filter(|now| !self.photos()[now.photo()].removed).unwrap_or(&self.pieces()[piece])
    }

    /// The pieces that a photo brought, or else those that it is the latest retake of.
    pub(crate) fn shown_in(&self, photo: usize) -> impl Iterator<Item = (usize, &Piece)> {
        let brought = self.pieces_in(photo).map(|index| (index, &self.pieces()[index]));
        let moved = self.state.moved.iter().map(|(&index, now)| (index, now));
        brought.chain(moved.filter(move |(_, now)| now.photo() == photo))
    }

    /// The pieces whose latest photo this is.
    pub(crate) fn lying_in(&self, photo: usize) -> Vec<usize> {
        let shown = self.shown_in(photo).map(|(index, _)| index);
        shown.filter(|&piece| self.as_it_lies(piece).photo() == photo).collect()
    }

    pub(crate) fn name_pieces(&self, TracedPhoto { photo, mut pieces }: TracedPhoto) -> Retake {
        pieces.retain(|piece| !piece.is_built());
        let named = recognise(self.pieces(), &self.present_pieces(), &pieces);
        Retake { photo, pieces: pieces.into_iter().zip(named).collect() }
    }

    /// Adds the photo, as the place where its pieces lie. It brings no new piece. Earlier retakes
    /// that no piece lies in any more are removed.
    pub(crate) fn take_retake(&mut self, retake: &Retake) -> Result<(), ProjectError> {
        let index = self.photos().len();
        check_limits(index + 1, self.pieces().len())?;
        self.state.photos.push(Photo {
            retake: true,
            flaws: Vec::new(),
            passed_over: Vec::new(),
            ..retake.photo.clone()
        });
        for (piece, named) in &retake.pieces {
            if let Some(Recognised { known, turn, .. }) = *named
                && !self.pieces()[known].is_built()
            {
                self.state.moved.insert(known, piece.clone().starting_at(turn).in_photo(index));
            }
        }
        for photo in 0..index {
            if self.photos()[photo].retake && self.lying_in(photo).is_empty() {
                self.state.photos[photo].removed = true;
            }
        }
        Ok(())
    }
}
