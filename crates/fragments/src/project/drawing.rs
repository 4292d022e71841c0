//! The pictures, the PDF file and the guide, drawn from a project as it is now.

use std::io::Write;

use image::RgbaImage;
use unpuzzle_pieces::few_at_a_time;
use unpuzzle_vision::{Observer, Point, RgbImage, draw, encode_jpeg, resize, shrink_to_fit};

use super::stored::Project;
use crate::guide::Guide;
use crate::model::{Error, Laid};
use crate::paint::{self, Painting};
use crate::report::{Candidate, Report};
use crate::state::Arrangement;

/// What shows where paper is missing: unlike white paper, and unlike black print.
const GROUND: [u8; 3] = [112, 118, 128];
/// The longer side of a sheet in the guide, in pixels: a page's print can be read.
pub(super) const GUIDE_SHEET: u32 = 2000;
/// The pixels of all photos in the guide together, which keeps the file small.
const GUIDE_PHOTO_PIXELS: f32 = 12e6;
/// From 1 to 100.
const GUIDE_QUALITY: u8 = 82;
/// The side of one candidate's square, in pixels.
const CANDIDATE_SIDE: u32 = 480;
/// Candidates in a row.
const CANDIDATE_COLUMNS: u32 = 4;
/// The height of a candidate's caption, in pixels.
const CAPTION: u32 = 36;

impl Project {
    /// A group's picture on grey, with its longer side at most `longest` pixels.
    pub fn preview(
        &self,
        group: usize,
        longest: u32,
        observer: &dyn Observer,
    ) -> Result<RgbImage, Error> {
        let arrangement = Arrangement::of(&self.mending);
        self.painted(&arrangement, arrangement.canvas(group)?, longest, observer)
    }

    /// Two fragments as one of the [candidates](Self::candidates) joins them, on grey, with the
    /// longer side `longest` pixels.
    pub fn preview_pair(
        &self,
        pair: [usize; 2],
        longest: u32,
        observer: &dyn Observer,
    ) -> Result<RgbImage, Error> {
        let (arrangement, join) = (Arrangement::of(&self.mending), self.mending.candidate(pair)?);
        let back = (join.fragments != pair).then(|| join.first_from_second.inverse()).flatten();
        let canvas = arrangement.pair(pair, back.unwrap_or(join.first_from_second));
        let pair = self.painted(&arrangement, canvas, longest, observer)?;
        // Small fragments are enlarged, so that their seam can be judged.
        let scale = longest as f32 / pair.width().max(pair.height()) as f32;
        let side = |length: u32| ((length as f32 * scale).round() as u32).max(1);
        Ok(resize(&pair, side(pair.width()), side(pair.height())))
    }

    /// Writes a group's picture as a PNG file, at the photos' resolution and transparent where
    /// nothing lies. It is painted in bands, and so may be larger than memory.
    pub fn write_png(
        &self,
        group: usize,
        out: &mut dyn Write,
        observer: &dyn Observer,
    ) -> Result<(), Error> {
        self.streamed(group, out, observer).map(drop)
    }

    /// A PDF file with a page for each group.
    pub fn pdf(&self, observer: &dyn Observer) -> Result<Vec<u8>, Error> {
        let (arrangement, album) = (Arrangement::of(&self.mending), self.album());
        arrangement.sheet(0)?;
        let page = |sheet: usize| {
            let canvas = arrangement.canvas(sheet)?;
            let longest = canvas.1.0.max(canvas.1.1).div_ceil(paint::shrinking(canvas.1));
            Painting::new(arrangement.kind, canvas, longest, &album, observer)?.whole()
        };
        paint::pdf(&mut (0..arrangement.sheets.len()).map(page))
    }

    /// The guide as a self-contained web page.
    pub fn guide(&self, observer: &dyn Observer) -> Result<String, Error> {
        let sheets = 0..Arrangement::of(&self.mending).sheets.len();
        let sheets = sheets.map(|sheet| for_guide(&self.preview(sheet, GUIDE_SHEET, observer)?));
        self.guide_with(sheets.collect::<Result<_, _>>()?, observer)
    }

    /// Each candidate beside the fragment, under its number and confidence.
    pub(super) fn candidate_sheet(
        &self,
        fragment: usize,
        candidates: &[Candidate],
        observer: &dyn Observer,
    ) -> Result<RgbImage, Error> {
        let (count, cell) = (candidates.len().max(1) as u32, CANDIDATE_SIDE + CAPTION);
        let (columns, rows) = (count.min(CANDIDATE_COLUMNS), count.div_ceil(CANDIDATE_COLUMNS));
        let mut sheet = RgbImage::from_pixel(columns * cell, rows * cell, GROUND.into());
        for (index, candidate) in (0..).zip(candidates) {
            let (left, top) =
                (index % columns * cell + CAPTION / 2, index / columns * cell + CAPTION);
            let pair =
                self.preview_pair([fragment, candidate.fragment - 1], CANDIDATE_SIDE, observer)?;
            image::imageops::replace(&mut sheet, &pair, left.into(), top.into());
            let caption = format!("{}: {:.0}%", candidate.fragment, 100.0 * candidate.confidence);
            let start = Point::new(left as f32, top as f32 - CAPTION as f32 / 6.0);
            draw::text(&mut sheet, &caption, start, CAPTION as f32 * 2.0 / 3.0, [u8::MAX; 3]);
        }
        Ok(sheet)
    }

    /// [`Self::write_png`], which also gives a copy that is small enough to hold.
    pub(super) fn streamed(
        &self,
        group: usize,
        out: &mut dyn Write,
        observer: &dyn Observer,
    ) -> Result<RgbaImage, Error> {
        let (arrangement, album) = (Arrangement::of(&self.mending), self.album());
        let canvas = arrangement.canvas(group)?;
        let painting = Painting::new(arrangement.kind, canvas, u32::MAX, &album, observer)?;
        paint::write_png(&painting, out, observer)
    }

    /// The guide, for a caller that has a JPEG file of each sheet already.
    pub(super) fn guide_with(
        &self,
        sheets: Vec<Vec<u8>>,
        observer: &dyn Observer,
    ) -> Result<String, Error> {
        let arrangement = &Arrangement::of(&self.mending);
        let count = if arrangement.kind.is_paper() { self.mending.photos.len() } else { 0 };
        let longest = ((GUIDE_PHOTO_PIXELS / count as f32).sqrt() as u32).min(GUIDE_SHEET);
        let photo = |photo: usize| {
            observer.check()?;
            for_guide(&shrink_to_fit(&*self.photo(photo)?, longest))
        };
        let photos = few_at_a_time(count, photo).into_iter().collect::<Result<_, _>>()?;
        let report = Report::of(&self.mending, arrangement);
        Ok(Guide { arrangement, report, sheets, photos }.to_string())
    }

    fn painted(
        &self,
        arrangement: &Arrangement,
        canvas: (Vec<Laid>, (u32, u32)),
        longest: u32,
        observer: &dyn Observer,
    ) -> Result<RgbImage, Error> {
        let album = self.album();
        Ok(on_grey(&Painting::new(arrangement.kind, canvas, longest, &album, observer)?.whole()?))
    }
}

pub(super) fn on_grey(picture: &RgbaImage) -> RgbImage {
    paint::flattened(picture, GROUND)
}

pub(super) fn for_guide(picture: &RgbImage) -> Result<Vec<u8>, Error> {
    encode_jpeg(picture, GUIDE_QUALITY).map_err(Error::encoding)
}
