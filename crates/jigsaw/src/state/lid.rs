//! The picture of the box, and what it shows of the pieces.

use unpuzzle_vision::{Observer, RgbImage};

use super::error::ProjectError;
use super::jigsaw::Jigsaw;
use super::photo::{Lid, Photo};
use crate::lid::{is_shown_on, locate};

/// A lid may pass for a few pieces. A photo with more loose ones is no lid.
const MOST_PIECES_ON_LID: usize = 4;
/// Nor is one that has two with plainer corners than this, from 0 to 1.
const PLAINLY_A_PIECE: f32 = 0.8;
/// The other photos must have this many times as many, or each photo is of a piece or two.
const TIMES_AS_MANY: usize = 3;
/// Each try takes about as long as finding a photo's pieces.
const MOST_TRIES: usize = 3;
/// A photo that so many loose pieces were not found on is not tried again.
const ENOUGH_TO_TELL: usize = 24;

impl Jigsaw {
    /// The picture of the box, if there is one.
    pub fn box_photo(&self) -> Option<&Photo> {
        self.state.lid.as_ref().map(|lid| &lid.photo)
    }

    /// Forgets the picture of the box. The pieces stay where they are.
    pub fn remove_box(&mut self) {
        self.state.lid = None;
    }

    /// Takes a photo for the box, in place of any other. It has still to be looked at.
    pub(crate) fn set_lid(&mut self, photo: Photo) {
        self.state.lid = Some(Lid { photo, located: None });
        self.state.history.clear();
    }

    /// Looks on the box, given as `pixels`, for the pieces that have not been looked for yet.
    pub(crate) fn look_on_lid(
        &mut self,
        pixels: &RgbImage,
        observer: &dyn Observer,
    ) -> Result<(), ProjectError> {
        let wanted = self.present_pieces();
        let Some(lid) = &mut self.state.lid else { return Ok(()) };
        let (pieces, earlier) = (&self.state.pieces, lid.located.as_ref());
        let found = observer.stage("box", || locate(pixels, pieces, &wanted, earlier, observer))?;
        lid.located = found.or(lid.located.take());
        Ok(())
    }

    /// If one of the photos is plainly of the box, makes it the box, and returns its pixels. The
    /// photos before `first_new` have been here before.
    pub(crate) fn notice_lid(
        &mut self,
        first_new: usize,
        decode: impl Fn(&Photo) -> Result<RgbImage, ProjectError>,
        observer: &dyn Observer,
    ) -> Result<Option<RgbImage>, ProjectError> {
        let mut loose = self.present_pieces();
        loose.retain(|&piece| !self.pieces()[piece].is_built());
        let before = |photo: usize| loose.partition_point(|&it| self.pieces()[it].photo() < photo);
        let count = |photo: usize| before(photo + 1) - before(photo);
        let is_plain = |&&piece: &&usize| self.pieces()[piece].squareness > PLAINLY_A_PIECE;
        let mut suspects = self.present_photos();
        let most = suspects.iter().map(|&photo| count(photo)).max().unwrap_or(0);
        suspects.retain(|&photo| {
            count(photo) <= MOST_PIECES_ON_LID
                && loose[before(photo)..before(photo + 1)].iter().filter(is_plain).count() < 2
                && TIMES_AS_MANY * count(photo) < most
                && (photo >= first_new || before(first_new) < ENOUGH_TO_TELL)
                && !self.photos()[photo].retake
        });
        suspects.sort_by_key(|&photo| count(photo));
        for photo in suspects.into_iter().take(MOST_TRIES) {
            let Ok(pixels) = decode(&self.photos()[photo]) else { continue };
            let others = [&loose[..before(photo)], &loose[before(photo + 1)..]].concat();
            if observer.stage("box", || is_shown_on(&pixels, self.pieces(), &others, observer))? {
                self.set_lid(Photo {
                    flaws: Vec::new(),
                    passed_over: Vec::new(),
                    ..self.photos()[photo].clone()
                });
                self.state.photos[photo].removed = true;
                return Ok(Some(pixels));
            }
        }
        Ok(None)
    }
}
