//! Photos that were taken for a jigsaw may hold other fragments: torn paper, strips, tiles,
//! overlapping scans, or pieces that are not cut in rows and columns.

use serde::{Deserialize, Serialize};
use unpuzzle_fragments::{Error, Project};
use unpuzzle_jigsaw::project::{Jigsaw, Photo, PhotoFile};
use unpuzzle_jigsaw::{Piece, SideKind};
use unpuzzle_vision::{Observer, Point};

use crate::kind::FEWEST_PIECES;

/// From this many files on, tracing one of them twice adds little to a jigsaw's time.
const MANY_FILES: usize = 5;

/// What a jigsaw that is in doubt hands on. It is plain data, so that another worker can take it.
#[derive(Debug, Serialize, Deserialize)]
pub struct SecondLook {
    /// By the photo's title, if they are pieces of a free-form cut; else empty. The jigsaw's finder
    /// knows a piece from its shadow better than the general one does.
    outlines: Vec<(String, Vec<Vec<Point>>)>,
    /// The jigsaw stands unless more fragments than this are joined.
    to_beat: usize,
}

impl SecondLook {
    /// `None` if the jigsaw is beyond doubt, as it is with enough loose pieces that have tabs and
    /// blanks.
    pub fn at(jigsaw: &Jigsaw) -> Option<Self> {
        let present = jigsaw.present_pieces();
        let loose =
            present.iter().map(|&piece| &jigsaw.pieces()[piece]).filter(|it| !it.is_built());
        let photos = jigsaw.photos().iter().enumerate().filter(|(_, photo)| !photo.removed);
        if jigsaw.assembly().is_some_and(|assembly| assembly.irregular_cut) {
            let in_photo = |(index, photo): (usize, &Photo)| {
                let own = loose.clone().filter(|piece| piece.photo() == index);
                (photo.title(), own.map(|piece| piece.outline().to_vec()).collect())
            };
            return Some(Self { outlines: photos.map(in_photo).collect(), to_beat: 0 });
        }
        let (count, shaped) = (loose.clone().count(), loose.filter(|it| is_shaped(it)).count());
        let (is_in_doubt, built) = (shaped < FEWEST_PIECES.max(count / 2), present.len() - count);
        (photos.count() > 0 && is_in_doubt)
            .then_some(Self { outlines: Vec::new(), to_beat: shaped + built })
    }

    /// The look that comes first, if the first and the last of many files show no piece: searching
    /// a map for pieces takes longer than stitching it.
    pub fn ahead(files: &[PhotoFile], observer: &dyn Observer) -> Option<Self> {
        let [first, .., last] = files else { return None };
        let is_bare = |file: &PhotoFile| {
            let found = Jigsaw::from_photos(std::slice::from_ref(file), observer);
            found.is_ok_and(|(jigsaw, _)| !jigsaw.pieces().iter().any(is_shaped))
        };
        (files.len() >= MANY_FILES && is_bare(first) && is_bare(last))
            .then_some(Self { outlines: Vec::new(), to_beat: 0 })
    }

    /// Whether it is a jigsaw after all, but one that is not cut in rows and columns.
    pub fn is_free_form(&self) -> bool {
        !self.outlines.is_empty()
    }

    /// Solves a project that has the jigsaw's photos, and says whether that explains them better.
    pub fn take(self, project: &mut Project, observer: &dyn Observer) -> Result<bool, Error> {
        match project.solve_from(self.outlines, observer) {
            Err(Error::TooMany(_)) => Ok(false),
            outcome => outcome.map(|()| project.joined() > self.to_beat),
        }
    }
}

/// Even a corner has two sides that are not flat.
fn is_shaped(piece: &Piece) -> bool {
    piece.sides().iter().filter(|&&side| side != SideKind::Flat).count() >= 2
}
