//! The one image loader: bytes in, upright RGB pixels out.

pub mod borrowed;
pub(crate) mod error;
mod format;
mod guard;
mod halved;
#[cfg(feature = "heic")]
mod heic;
mod jpeg;
pub(crate) mod limits;
#[cfg(feature = "pdf")]
mod pdf;
pub mod photo;
mod pixels;
mod raster;
mod segments;
#[cfg(test)]
mod tests;
mod tiff;

use borrowed::DETACHED;
use error::LoadError;
use fearless_simd::Level;
use format::Format;
use guard::guarded;
use halved::Halved;
use image::{ImageFormat, RgbImage};
use photo::Photo;

/// Whether the bytes start like a picture or PDF file, even of a format that [`decode`] will refuse
/// by name.
///
/// The first 1024 bytes are enough.
pub fn is_image(bytes: &[u8]) -> bool {
    Format::of(bytes).is_some()
}

/// The picture in a file (or its first page), with its EXIF orientation applied.
///
/// Transparency is laid on white, or on black where white would hide the whole picture. In a
/// picture with fully transparent pixels, the others stop at level 254.
///
/// The format is told by content. [`MAX_PIXELS`](crate::MAX_PIXELS) is checked before decoding, and
/// a decoder's panic becomes an error.
pub fn decode(bytes: &[u8]) -> Result<RgbImage, LoadError> {
    decode_pages(bytes)?.next().unwrap_or(Err(LoadError::Empty))
}

/// Every picture in a file: one for each page of a PDF or TIFF, else just one. Each is decoded when
/// it is asked for.
pub fn decode_pages(bytes: &[u8]) -> Result<Pages<'_>, LoadError> {
    let format = Format::of(bytes).ok_or(if bytes.is_empty() {
        LoadError::Empty
    } else {
        LoadError::NotAnImage
    })?;
    let source = guarded(format, || match format {
        Format::Raster(ImageFormat::Jpeg | ImageFormat::Png) | Format::Unsupported(_) => {
            Ok(Source::Picture(bytes, format))
        }
        _ if let Some(&decoder) = borrowed::DECODER.get() => {
            Ok(Source::Borrowed(decoder, bytes, format, decoder.page_count(format.name(), bytes)?))
        }
        Format::Tiff if !DETACHED => Ok(Source::Tiff(bytes, tiff::pages(bytes)?)),
        #[cfg(feature = "pdf")]
        Format::Pdf if !DETACHED => Ok(Source::Pdf(pdf::Document::open(bytes)?)),
        _ => Ok(Source::Picture(bytes, format)),
    })?;
    Ok(Pages { remaining: 0..source.page_count(), source })
}

/// The pictures of one file, from [`decode_pages`].
pub struct Pages<'a> {
    source: Source<'a>,
    remaining: std::ops::Range<usize>,
}

enum Source<'a> {
    Picture(&'a [u8], Format),
    Tiff(&'a [u8], Vec<usize>),
    Borrowed(&'static dyn borrowed::Decoder, &'a [u8], Format, usize),
    #[cfg(feature = "pdf")]
    Pdf(pdf::Document),
}

impl Source<'_> {
    fn page_count(&self) -> usize {
        match self {
            Self::Picture(..) => 1,
            Self::Tiff(_, images) => images.len(),
            Self::Borrowed(.., count) => *count,
            #[cfg(feature = "pdf")]
            Self::Pdf(document) => document.page_count(),
        }
    }

    fn decode(&mut self, page: usize) -> Result<RgbImage, LoadError> {
        match self {
            Self::Picture(bytes, format) => guarded(*format, || decode_picture(bytes, *format)),
            Self::Tiff(..) if DETACHED => Err(LoadError::Unsupported(Format::Tiff.name())),
            Self::Tiff(bytes, images) => {
                guarded(Format::Tiff, || tiff::decode(bytes, images[page]))
            }
            Self::Borrowed(decoder, bytes, format, _) => decoder.decode(format.name(), bytes, page),
            #[cfg(feature = "pdf")]
            Self::Pdf(_) if DETACHED => Err(LoadError::Unsupported(Format::Pdf.name())),
            #[cfg(feature = "pdf")]
            Self::Pdf(document) => document.render(page),
        }
    }
}

impl<'a> Pages<'a> {
    /// The page with this number, from 0, for those who may not need all of its pixels.
    #[doc(hidden)]
    pub fn photo(&mut self, page: usize) -> Option<Result<Photo<'a>, LoadError>> {
        self.halved_if(page, |width, height| width * height > Photo::MOST_WHOLE_PIXELS / 4)
    }

    /// The same for those who will only ask for it [`shrunk`](Photo::shrunk) to this side.
    #[doc(hidden)]
    pub fn photo_to_shrink(
        &mut self,
        page: usize,
        side: u32,
    ) -> Option<Result<Photo<'a>, LoadError>> {
        self.halved_if(page, |width, height| width.max(height) >= side as usize)
    }

    fn halved_if(
        &mut self,
        page: usize,
        is_enough: impl Fn(usize, usize) -> bool,
    ) -> Option<Result<Photo<'a>, LoadError>> {
        if let (Source::Picture(file, Format::Raster(ImageFormat::Jpeg)), 0) = (&self.source, page)
            && let Some(halved) = Halved::decode(Level::new(), file, is_enough)
        {
            return Some(Ok(Photo::drafted(file, halved)));
        }
        (page < self.source.page_count()).then(|| self.source.decode(page).map(Photo::from))
    }
}

impl Iterator for Pages<'_> {
    type Item = Result<RgbImage, LoadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    /// Skips pages without decoding them.
    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        self.remaining.nth(skipped).map(|page| self.source.decode(page))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.remaining.size_hint()
    }
}

impl ExactSizeIterator for Pages<'_> {}

fn decode_picture(bytes: &[u8], format: Format) -> Result<RgbImage, LoadError> {
    match format {
        Format::Raster(ImageFormat::Jpeg) => jpeg::decode(bytes),
        Format::Raster(ImageFormat::Png) => raster::decode(bytes, ImageFormat::Png),
        Format::Raster(kind) if !DETACHED => raster::decode_rare(bytes, kind),
        #[cfg(feature = "heic")]
        Format::Heic if !DETACHED => heic::decode(bytes),
        other => Err(LoadError::Unsupported(other.name())),
    }
}
