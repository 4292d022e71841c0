//! Photos that were taken for a jigsaw may hold other fragments: torn paper, strips, tiles,
//! overlapping scans, or pieces that are not cut in rows and columns.

use serde::{Deserialize, Serialize};
use unpuzzle_fragments::{Error, Project};
use unpuzzle_jigsaw::project::{Jigsaw, Photo};
use unpuzzle_vision::{Observer, Point};

use crate::kind::FEWEST_PIECES;

/// What a jigsaw that is in doubt hands on. It is plain data, so that another worker can take it.
#[derive(Debug, Serialize, Deserialize)]
pub struct SecondLook {
    /// By the photo's title, if they are pieces of a free-form cut; else empty. The jigsaw's finder knows a
    /// piece from its shadow better than the general one does.
    outlines: Vec<(String, Vec<Vec<Point>>)>,
    /// The jigsaw stands unless more fragments than this are joined.
    to_beat: usize,
}

impl SecondLook {
    /// `None` if the jigsaw is beyond doubt. Built areas alone do not make it so, since a row of
    /// strips can pass for one.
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
        (photos.count() > 0 && loose.count() < FEWEST_PIECES)
            .then_some(Self { outlines: Vec::new(), to_beat: present.len() })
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
