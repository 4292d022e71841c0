//! Which kind of puzzle an input holds. The user never has to say.
//!
//! A text is a Sudoku, and so is a picture with a grid in it. Any other picture is tried as a
//! jigsaw, and [`is_jigsaw`] then says whether the pieces found bear that out. Where they
//! leave doubt, [`SecondLook`](crate::mend::SecondLook) tries it as fragments.

use serde::{Deserialize, Serialize};
use unpuzzle_jigsaw::project::Jigsaw;
use unpuzzle_sudoku_scan as scan;
use utoipa::ToSchema;

/// What is said of a picture that turned out to be of no kind.
pub const NEITHER: &str =
    "this picture holds neither a Sudoku grid nor a jigsaw's pieces, and nothing to mend";

/// Fewer shapes than this in one photo are more likely clutter than a puzzle.
pub(crate) const FEWEST_PIECES: usize = 4;

/// After this many pictures of one kind and none of the other, the rest of a batch is taken to be
/// of that kind too: looking for a grid in a photo costs about as much as tracing its pieces.
const ENOUGH_ALIKE: usize = 3;

/// A kind of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A text, or a picture with a grid.
    Sudoku,
    /// Any other picture.
    Jigsaw,
}

impl Kind {
    /// The kind of a picture from which no Sudoku was read, for this reason. A grid that was seen
    /// but cannot be read is still no jigsaw.
    pub fn of_unread(why_not: &scan::Error) -> Self {
        if *why_not == scan::Error::NoGrid { Self::Jigsaw } else { Self::Sudoku }
    }
}

/// Whether enough was found to call it a jigsaw: a handful of pieces, or one in each of several
/// photos.
pub fn is_jigsaw(jigsaw: &Jigsaw) -> bool {
    let (photos, pieces) = (jigsaw.photos().len(), jigsaw.pieces());
    let photos_with_pieces = pieces.chunk_by(|a, b| a.photo() == b.photo()).count();
    pieces.len() >= FEWEST_PIECES || (photos > 1 && photos_with_pieces == photos)
}

/// What a front end can tell of an input without decoding it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// It starts like an image file.
    Picture,
    /// Anything else that can be read.
    Text,
    /// It cannot be read.
    Missing,
}

/// The kind of each input of a batch. `look` reads the picture at an index, and gives `None` if
/// it cannot be decoded.
///
/// What cannot be read goes with the jigsaw, if there is one, and is reported there.
pub fn sort(forms: &[Form], mut look: impl FnMut(usize) -> Option<Kind>) -> Vec<Kind> {
    let (mut sudokus, mut jigsaws) = (0, 0);
    let kind_of = |(index, form): (usize, &Form)| match (form, sudokus, jigsaws) {
        (Form::Missing, ..) => None,
        (Form::Text, ..) | (Form::Picture, ENOUGH_ALIKE, 0) => Some(Kind::Sudoku),
        (Form::Picture, 0, ENOUGH_ALIKE) => Some(Kind::Jigsaw),
        (Form::Picture, ..) => look(index).inspect(|kind| match kind {
            Kind::Sudoku => sudokus += 1,
            Kind::Jigsaw => jigsaws += 1,
        }),
    };
    let kinds: Vec<Option<Kind>> = forms.iter().enumerate().map(kind_of).collect();
    let unread = if jigsaws > 0 { Kind::Jigsaw } else { Kind::Sudoku };
    kinds.into_iter().map(|kind| kind.unwrap_or(unread)).collect()
}

#[cfg(test)]
mod tests {
    use super::Form::{Missing, Picture, Text};
    use super::Kind::{Jigsaw, Sudoku};
    use super::*;

    #[test]
    fn a_mixed_batch_is_sorted_picture_by_picture() {
        let seen = [Some(Sudoku), Some(Jigsaw), None, None, None, Some(Sudoku)];
        let kinds = sort(&[Picture, Picture, Text, Missing, Picture, Picture], |index| seen[index]);
        assert_eq!(kinds, [Sudoku, Jigsaw, Sudoku, Jigsaw, Jigsaw, Sudoku]);
    }

    #[test]
    fn a_batch_that_starts_alike_is_not_looked_at_to_its_end() {
        let mut looks = 0;
        let look = |_| {
            looks += 1;
            Some(Jigsaw)
        };
        assert_eq!(sort(&[Picture; 9], look), [Jigsaw; 9]);
        assert_eq!(looks, ENOUGH_ALIKE);
    }
}
