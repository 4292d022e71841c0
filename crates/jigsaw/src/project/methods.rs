//! The methods of [`Jigsaw`] that need the layers above the state: files, JSON and reports.

use unpuzzle_vision::{Observer, RgbImage};

use super::format::{from_json, to_json};
use super::lid::{consult_lid, read_lid};
use super::photo_file::{PhotoFile, decode, source_bytes};
use super::tracing::{Skipped, take_in_pages, trace_files};
use crate::report::{
    Advice, Census, Choice, Report, Step, advice, candidates_at, candidates_for, census, report,
    steps, summary,
};
use crate::state::{Jigsaw, Photo, ProjectError, Spot};

impl Jigsaw {
    /// Finds the pieces in the files, a few photos at a time. One bad file does not stop the
    /// others. A photo that turns out to be of the box is used as that.
    pub fn from_photos(
        files: &[PhotoFile],
        observer: &dyn Observer,
    ) -> Result<(Self, Vec<Skipped>), ProjectError> {
        let (mut jigsaw, skipped) = traced(files, observer)?;
        let pixels = |photo: &Photo| decode(photo, &source_bytes(photo, files)?);
        consult_lid(&mut jigsaw, 0, pixels, observer)?;
        Ok((jigsaw, skipped))
    }

    /// Like [`Self::from_photos`], but the last of the files is a picture of the box, on which the
    /// pieces are looked for. It fails at once if that cannot be read.
    pub fn from_photos_and_box(
        files: &[PhotoFile],
        observer: &dyn Observer,
    ) -> Result<(Self, Vec<Skipped>), ProjectError> {
        let (lid, photos) = files.split_last().ok_or(ProjectError::NoBox)?;
        let (photo, pixels) = read_lid(lid, photos.len())?;
        let (mut jigsaw, skipped) = traced(photos, observer)?;
        jigsaw.set_lid(photo);
        jigsaw.look_on_lid(&pixels, observer)?;
        Ok((jigsaw, skipped))
    }

    /// Decodes a photo from the `files` that [`Self::from_photos`] was given.
    pub fn photo_from(&self, files: &[PhotoFile], photo: usize) -> Result<RgbImage, ProjectError> {
        let photo = self.photos().get(photo).ok_or(ProjectError::NoSuchPhoto(photo))?;
        decode(photo, &source_bytes(photo, files)?)
    }

    /// The contents of `project.json`.
    pub fn to_json(&self) -> Vec<u8> {
        to_json(self)
    }

    /// Reads the contents of `project.json`, and checks that they hang together.
    pub fn from_json(json: &[u8]) -> Result<Self, ProjectError> {
        from_json(json)
    }

    /// The pieces, the result so far, and the words that go with them.
    pub fn report(&self) -> Report {
        report(self)
    }

    /// What came out, in a few sentences: the first is the headline.
    pub fn summary(&self) -> Vec<String> {
        summary(self)
    }

    /// Counts the pieces, picks out corners and edges, and sorts all by their tabs and blanks.
    pub fn census(&self) -> Census {
        census(self)
    }

    /// What is wrong with the photos, photo by photo.
    pub fn advice(&self) -> Vec<Advice> {
        advice(self)
    }

    /// Every placed piece: first the built ones as they were ticked, and then the rest in an order
    /// where each joins what stands.
    pub fn steps(&self) -> Vec<Step> {
        steps(self)
    }

    /// The best `top` pieces for a spot, best first. The piece that is there now is always among
    /// them; others that are built, or that a decision holds elsewhere, never are.
    pub fn candidates_at(&self, spot: Spot, top: usize) -> Result<Vec<Choice>, ProjectError> {
        candidates_at(self, spot, top)
    }

    /// The best `top` spots for a piece, best first. The spot that it has now is always among them.
    pub fn candidates_for(&self, piece: usize, top: usize) -> Result<Vec<Choice>, ProjectError> {
        candidates_for(self, piece, top)
    }
}

fn traced(
    files: &[PhotoFile],
    observer: &dyn Observer,
) -> Result<(Jigsaw, Vec<Skipped>), ProjectError> {
    let (mut jigsaw, pages) = (Jigsaw::default(), trace_files(files, 0, observer)?);
    let skipped = take_in_pages(&mut jigsaw, pages, |_, _, _| Ok(false))?;
    Ok((jigsaw, skipped))
}
