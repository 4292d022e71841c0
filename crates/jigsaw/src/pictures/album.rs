//! What the pictures need of the photos, in a size that does not grow with the photos' pixels.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use unpuzzle_pieces::few_at_a_time;
use unpuzzle_vision::stats::median;
use unpuzzle_vision::{Observer, Point, RgbImage, encode_photo, shrink_to_fit};

use super::cutout::Cutout;
use super::scale::{CANDIDATE_SIDE, largest_side};
use crate::piece::Piece;
use crate::state::{Jigsaw, ProjectError};

/// About the most pixels that the pieces take in all previews together.
const PREVIEW_PIXELS: f32 = 3e6;
/// A piece's side in a preview, in pixels: enough to know the piece by.
const LEAST_SIDE: f32 = 56.0;
/// And no more than the guide's close-up shows.
const MOST_SIDE: f32 = 140.0;
/// In pixels: all thumbnails, tiled, are about as wide as the animation.
const THUMBNAILS_WIDTH: f32 = 1000.0;
/// From 1 to 100.
const JPEG_QUALITY: u8 = 78;

/// A small copy of every piece and photo. It does not depend on where the pieces go, so it outlasts
/// decisions.
pub struct Album {
    cutouts: BTreeMap<usize, Cutout>,
    previews: BTreeMap<usize, Preview>,
    /// Of the jigsaw that it was collected for: every piece's centre, and the number of photos.
    fingerprint: (Vec<Point>, usize),
}

struct Preview {
    jpeg: Vec<u8>,
    thumbnail: RgbImage,
}

impl Album {
    /// Goes through the photos, a few at a time. `decode` gives a photo's pixels by its index.
    pub fn collect(
        jigsaw: &Jigsaw,
        decode: impl Fn(usize) -> Result<RgbImage, ProjectError> + Sync,
        observer: &dyn Observer,
    ) -> Result<Self, ProjectError> {
        let (photos, side) = (jigsaw.present_photos(), largest_side(jigsaw.present_pieces().len()));
        let taken = each_photo(&photos, decode, observer, |photo, pixels| {
            let cutouts = cut_out(jigsaw, jigsaw.pieces_in(photo), pixels, side);
            Ok((cutouts, (photo, Preview::new(jigsaw, photo, pixels, photos.len())?)))
        })?;
        let (cutouts, previews): (Vec<_>, _) = taken.into_iter().unzip();
        Ok(Self {
            cutouts: cutouts.into_iter().flatten().collect(),
            previews,
            fingerprint: fingerprint(jigsaw),
        })
    }

    /// Only the `wanted` pieces, from only the photos that show them.
    pub(crate) fn collect_some(
        jigsaw: &Jigsaw,
        wanted: &[usize],
        decode: impl Fn(usize) -> Result<RgbImage, ProjectError> + Sync,
        observer: &dyn Observer,
    ) -> Result<Self, ProjectError> {
        let wanted_in =
            |photo: usize| jigsaw.pieces_in(photo).filter(|piece| wanted.contains(piece));
        let mut photos = jigsaw.present_photos();
        photos.retain(|&photo| wanted_in(photo).next().is_some());
        let cutouts = each_photo(&photos, decode, observer, |photo, pixels| {
            Ok(cut_out(jigsaw, wanted_in(photo), pixels, CANDIDATE_SIDE))
        })?;
        let cutouts = cutouts.into_iter().flatten().collect();
        Ok(Self { cutouts, previews: BTreeMap::new(), fingerprint: Default::default() })
    }

    /// Whether it still serves this jigsaw: it does until photos are added.
    pub fn covers(&self, jigsaw: &Jigsaw) -> bool {
        self.fingerprint == fingerprint(jigsaw)
    }

    /// A JPEG file of a photo, upright and shrunk, in which the pieces can still be told apart.
    pub fn preview(&self, photo: usize) -> Option<&[u8]> {
        self.previews.get(&photo).map(|preview| preview.jpeg.as_slice())
    }

    pub(super) fn thumbnail(&self, photo: usize) -> Option<&RgbImage> {
        self.previews.get(&photo).map(|preview| &preview.thumbnail)
    }

    pub(super) fn cutout(&self, piece: usize) -> Option<&Cutout> {
        self.cutouts.get(&piece)
    }
}

impl Preview {
    fn new(
        jigsaw: &Jigsaw,
        photo: usize,
        pixels: &RgbImage,
        photos: usize,
    ) -> Result<Self, ProjectError> {
        // All previews go into one page, so more pieces get fewer pixels each.
        let side = (PREVIEW_PIXELS / jigsaw.pieces().len().max(1) as f32)
            .sqrt()
            .clamp(LEAST_SIDE, MOST_SIDE);
        let small = shrink_to_fit(pixels, longest_for_side(jigsaw, photo, side).clamp(200, 2400));
        let thumbnail = shrink_to_fit(&small, (THUMBNAILS_WIDTH / (photos as f32).sqrt()) as u32);
        Ok(Self { jpeg: encode_photo(&small, JPEG_QUALITY)?, thumbnail })
    }
}

/// The length of a photo's longer side at which its pieces have sides of `side` pixels.
pub(super) fn longest_for_side(jigsaw: &Jigsaw, photo: usize, side: f32) -> u32 {
    let longest = jigsaw.photos()[photo].width.max(jigsaw.photos()[photo].height) as f32;
    let size = median(jigsaw.shown_in(photo).map(|(_, piece)| piece.size()));
    if size > 0.0 { (longest * side / size) as u32 } else { 1200 }
}

fn fingerprint(jigsaw: &Jigsaw) -> (Vec<Point>, usize) {
    (jigsaw.pieces().iter().map(Piece::centre).collect(), jigsaw.photos().len())
}

fn cut_out(
    jigsaw: &Jigsaw,
    pieces: impl Iterator<Item = usize>,
    photo: &RgbImage,
    side: f32,
) -> Vec<(usize, Cutout)> {
    pieces.map(|piece| (piece, Cutout::new(photo, &jigsaw.pieces()[piece], side))).collect()
}

fn each_photo<T: Send>(
    photos: &[usize],
    decode: impl Fn(usize) -> Result<RgbImage, ProjectError> + Sync,
    observer: &dyn Observer,
    take: impl Fn(usize, &RgbImage) -> Result<T, ProjectError> + Sync,
) -> Result<Vec<T>, ProjectError> {
    let done = AtomicUsize::new(0);
    let taken = few_at_a_time(photos.len(), |index| {
        observer.check()?;
        let taken = take(photos[index], &decode(photos[index])?);
        observer.progress("pictures", done.fetch_add(1, Ordering::Relaxed) + 1, photos.len());
        taken
    });
    taken.into_iter().collect()
}
