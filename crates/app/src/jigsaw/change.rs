//! The changes that a user can make to a saved jigsaw.

use serde::Serialize;
use unpuzzle_jigsaw::Decision;
use unpuzzle_jigsaw::guide::Spot;
use unpuzzle_jigsaw::project::{
    Jigsaw, Lift, PhotoFile, ProjectError, SkipReason, Store, StoredJigsaw, View,
};
use unpuzzle_vision::Observer;
use utoipa::ToSchema;

use crate::error::{ErrorKind, Result};

/// One change. It is saved whole or not at all.
#[derive(Clone, Debug)]
pub enum Change {
    /// Assembles the pieces, and leaves built ones as they lie.
    Solve,
    /// Assembles the pieces with no regard for what is built.
    Rearrange,
    /// Puts a piece in a spot.
    Place {
        /// The piece.
        piece: usize,
        /// Where it goes.
        spot: Spot,
        /// The side that faces up; else the one that fits best.
        turn: Option<u8>,
    },
    /// Says that two pieces do not fit together.
    Reject([usize; 2]),
    /// Sets aside something that is not a piece of this puzzle.
    RemovePiece(usize),
    /// Takes out a photo and its pieces for good.
    RemovePhoto(usize),
    /// Forgets the picture of the box.
    RemoveBox,
    /// Takes back the last decision.
    Undo,
    /// Sets which way the puzzle is shown.
    View(View),
    /// Turns the picture clockwise from how it is now, by quarter turns.
    Rotate(u8),
    /// Ticks pieces off as built, or takes the ticks away.
    Tick {
        /// The pieces.
        pieces: Vec<usize>,
        /// Whether they are built.
        built: bool,
    },
    /// Says that the pieces to lift have been lifted.
    Lifted,
}

/// What a change has to tell besides the project's new state.
#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Outcome {
    /// After adding a photo: what was left out, and why.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped: Option<Vec<String>>,
    /// After undoing a placement: the number of its piece.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unplaced: Option<usize>,
}

impl Change {
    /// Makes the change and saves it. `lift` says whether it may move built pieces.
    pub fn apply<S: Store + ?Sized>(
        self,
        stored: &mut StoredJigsaw<S>,
        lift: Lift,
        observer: &dyn Observer,
    ) -> std::result::Result<Outcome, ProjectError> {
        stored.edit(observer, |jigsaw| self.make(jigsaw, lift, observer))
    }

    fn make(
        self,
        jigsaw: &mut Jigsaw,
        lift: Lift,
        observer: &dyn Observer,
    ) -> std::result::Result<Outcome, ProjectError> {
        let mut outcome = Outcome::default();
        match self {
            Self::Solve => jigsaw.solve(observer)?,
            Self::Rearrange => jigsaw.rearrange(lift, observer)?,
            Self::Place { piece, spot, turn } => jigsaw.place(piece, spot, turn, lift, observer)?,
            Self::Reject([piece, other]) => jigsaw.reject(piece, other, lift, observer)?,
            Self::RemovePiece(piece) => jigsaw.remove_piece(piece, lift, observer)?,
            Self::RemovePhoto(photo) => jigsaw.remove_photo(photo, lift, observer)?,
            Self::RemoveBox => jigsaw.remove_box(),
            Self::Undo => {
                if let Decision::Join { piece, .. } = jigsaw.undo(lift, observer)? {
                    outcome.unplaced = Some(piece + 1);
                }
            }
            Self::View(view) => jigsaw.set_view(view),
            Self::Rotate(turns) => {
                let view = jigsaw.view();
                jigsaw.set_view(View::new(view.quarter_turns % 4 + turns % 4, view.face_down));
            }
            Self::Tick { pieces, built } => jigsaw.set_built(&pieces, built)?,
            Self::Lifted => jigsaw.acknowledge_lift(),
        }
        Ok(outcome)
    }
}

/// Adds one file's photos. A file that gives no picture at all is refused.
pub fn add_file(
    stored: &mut StoredJigsaw,
    file: PhotoFile,
    observer: &dyn Observer,
) -> Result<Outcome> {
    let known = stored.jigsaw().photos().len();
    let skipped = stored.add_photos(&[file], observer)?;
    match skipped.first().map(|file| &file.reason) {
        Some(SkipReason::Unreadable(cause)) if stored.jigsaw().photos().len() == known => {
            Err(ErrorKind::Unusable.because(cause))
        }
        _ => {
            let skipped = skipped.iter().map(ToString::to_string).collect();
            Ok(Outcome { skipped: Some(skipped), ..Outcome::default() })
        }
    }
}
