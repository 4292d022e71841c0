//! A picture that is decoded only as finely as it is looked at.

use std::borrow::Cow;
use std::sync::OnceLock;

use image::RgbImage;

use super::format::Format;
use super::guard::guarded;
pub use super::halved::Halved;
use super::jpeg;
use crate::{resize, shrink_to_fit};

/// One page of a file, from [`Pages::photo`](super::Pages::photo), or a picture that is at hand.
pub struct Photo<'a>(Pixels<'a>);

enum Pixels<'a> {
    Whole(Cow<'a, RgbImage>),
    Drafted(Cow<'a, [u8]>, Box<Draft>),
}

struct Draft {
    halved: Halved,
    half: OnceLock<RgbImage>,
    whole: OnceLock<RgbImage>,
}

impl Draft {
    /// If the whole decoder refuses the file, the halved picture is the best that there is.
    fn decode(&self, file: &[u8]) -> RgbImage {
        let (width, height) = self.halved.whole_size;
        let decoded = guarded(Format::JPEG, || jpeg::decode(file)).ok();
        let decoded = decoded.filter(|picture| picture.dimensions() == (width, height));
        decoded.unwrap_or_else(|| resize(&self.halved.to_rgb(), width, height))
    }
}

impl<'a> From<&'a RgbImage> for Photo<'a> {
    fn from(picture: &'a RgbImage) -> Self {
        Self(Pixels::Whole(Cow::Borrowed(picture)))
    }
}

impl From<RgbImage> for Photo<'_> {
    fn from(picture: RgbImage) -> Self {
        Self(Pixels::Whole(Cow::Owned(picture)))
    }
}

impl<'a> Photo<'a> {
    /// A JPEG file with more pixels than this is at first decoded at half its size.
    pub const MOST_WHOLE_PIXELS: usize = 5_200_000;

    pub(super) fn drafted(file: &'a [u8], halved: Halved) -> Self {
        let draft = Draft { halved, half: OnceLock::new(), whole: OnceLock::new() };
        Self(Pixels::Drafted(file.into(), Box::new(draft)))
    }

    /// The whole picture's width and height.
    pub fn dimensions(&self) -> (u32, u32) {
        match &self.0 {
            Pixels::Whole(picture) => picture.dimensions(),
            Pixels::Drafted(_, draft) => draft.halved.whole_size,
        }
    }

    /// The picture at half its size, if that is how it was decoded.
    pub fn halved(&self) -> Option<&Halved> {
        match &self.0 {
            Pixels::Whole(_) => None,
            Pixels::Drafted(_, draft) => Some(&draft.halved),
        }
    }

    /// Every pixel. They may have to be decoded first, on rayon's pool, so its tasks must not ask
    /// the same photo at once.
    pub fn whole(&self) -> &RgbImage {
        match &self.0 {
            Pixels::Whole(picture) => picture,
            Pixels::Drafted(file, draft) => draft.whole.get_or_init(|| draft.decode(file)),
        }
    }

    /// Every pixel, to keep.
    pub fn into_whole(self) -> RgbImage {
        match self.0 {
            Pixels::Whole(picture) => picture.into_owned(),
            Pixels::Drafted(file, mut draft) => {
                draft.whole.take().unwrap_or_else(|| draft.decode(&file))
            }
        }
    }

    /// The cheapest copy that is at least `scale` times the size of the whole, and its own scale.
    /// The same holds for tasks as in [`Self::whole`].
    pub fn at_least(&self, scale: f32) -> (&RgbImage, f32) {
        match &self.0 {
            Pixels::Drafted(_, draft) if scale <= 0.5 => {
                (draft.half.get_or_init(|| draft.halved.to_rgb()), 0.5)
            }
            _ => (self.whole(), 1.0),
        }
    }

    /// A copy whose longer side is at most `side` pixels.
    pub fn shrunk(&self, side: u32) -> RgbImage {
        let (width, height) = self.dimensions();
        shrink_to_fit(self.at_least(side as f32 / width.max(height) as f32).0, side)
    }

    /// The same picture, without the loan of the file or the picture.
    pub fn into_owned(self) -> Photo<'static> {
        Photo(match self.0 {
            Pixels::Whole(picture) => Pixels::Whole(Cow::Owned(picture.into_owned())),
            Pixels::Drafted(file, draft) => Pixels::Drafted(file.into_owned().into(), draft),
        })
    }
}
