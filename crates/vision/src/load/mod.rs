//! The one image loader: bytes in, upright RGB pixels out.

mod format;
#[cfg(feature = "heic")]
mod heic;
mod jpeg;
#[cfg(feature = "pdf")]
mod pdf;
mod pixels;
mod raster;
#[cfg(test)]
mod tests;
mod tiff;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

use format::Format;
use image::{ImageFormat, RgbImage};

/// The largest file that is read: 512 MiB.
pub const MAX_FILE_BYTES: u64 = 512 << 20;
/// The most pixels in one picture. A "200 MP" phone photo has 199.8 million.
pub const MAX_PIXELS: u64 = 210_000_000;
/// The most pages in one PDF or TIFF file.
pub const MAX_PAGES: usize = 200;
/// What a decoder may allocate: the largest picture with four channels of 16 bits.
const MAX_DECODER_BYTES: u64 = 8 * MAX_PIXELS;

/// Why a file gave no picture. The messages leave out the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file has no bytes.
    #[error("the file is empty")]
    Empty,
    /// The bytes are no picture format that we know.
    #[error("not an image (JPEG, PNG, HEIC, WebP, TIFF, GIF, BMP and PDF are read)")]
    NotAnImage,
    /// A format that we know by name, but do not read.
    #[error("{0} files are not supported: save the picture as JPEG or PNG")]
    Unsupported(&'static str),
    /// The file ends before the picture does.
    #[error("the {0} file is cut off: copy or download it again")]
    CutOff(&'static str),
    /// The decoder gave up.
    #[error("the {format} file cannot be decoded: {reason}")]
    #[non_exhaustive]
    Damaged {
        /// The format's name.
        format: &'static str,
        /// The decoder's words.
        reason: String,
    },
    /// More than [`MAX_FILE_BYTES`].
    #[error("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooManyBytes,
    /// More than [`MAX_PIXELS`]: the width and height.
    #[error("the picture is {0} x {1} pixels, over the limit of {limit} megapixels", limit = MAX_PIXELS / 1_000_000)]
    TooManyPixels(u32, u32),
    /// More than [`MAX_PAGES`]: the number of pages.
    #[error("the file has {0} pages, over the limit of {MAX_PAGES}")]
    TooManyPages(usize),
}

impl LoadError {
    fn damaged(format: Format, reason: impl ToString) -> Self {
        let reason = reason.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
        Self::Damaged { format: format.name(), reason }
    }
}

/// Whether the bytes start like a picture or PDF file, even of a format that [`decode`] will refuse
/// by name.
///
/// The first 1024 bytes are enough.
pub fn is_image(bytes: &[u8]) -> bool {
    Format::of(bytes).is_some()
}

/// The picture in a file (or its first page), with its EXIF orientation applied.
///
/// Transparency is laid on white, or on black where white would hide the whole picture.
///
/// The format is told by content. [`MAX_PIXELS`] is checked before decoding, and a decoder's panic
/// becomes an error.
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
        Format::Tiff => Ok(Source::Tiff(bytes, tiff::pages(bytes)?)),
        #[cfg(feature = "pdf")]
        Format::Pdf => Ok(Source::Pdf(pdf::Document::open(bytes, pdf::PATIENCE)?)),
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
    #[cfg(feature = "pdf")]
    Pdf(pdf::Document),
}

impl Source<'_> {
    fn page_count(&self) -> usize {
        match self {
            Self::Picture(..) => 1,
            Self::Tiff(_, images) => images.len(),
            #[cfg(feature = "pdf")]
            Self::Pdf(document) => document.page_count(),
        }
    }

    fn decode(&mut self, page: usize) -> Result<RgbImage, LoadError> {
        match self {
            Self::Picture(bytes, format) => guarded(*format, || decode_picture(bytes, *format)),
            Self::Tiff(bytes, images) => {
                guarded(Format::Tiff, || tiff::decode(bytes, images[page]))
            }
            #[cfg(feature = "pdf")]
            Self::Pdf(document) => document.render(page),
        }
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
        Format::Raster(kind) => raster::decode(bytes, kind),
        #[cfg(feature = "heic")]
        Format::Heic => heic::decode(bytes),
        other => Err(LoadError::Unsupported(other.name())),
    }
}

fn guarded<T>(
    format: Format,
    decode: impl FnOnce() -> Result<T, LoadError>,
) -> Result<T, LoadError> {
    catch_unwind(AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err(LoadError::damaged(format, "its data is invalid")))
}

/// Checks the size, and waits until no other huge picture is being decoded: one can take 2 GB, and
/// a batch has a thread for each core. Nothing may run on rayon's pool while the guard is held, as
/// that could wait for it in turn.
fn admit(
    format: Format,
    width: u32,
    height: u32,
) -> Result<Option<MutexGuard<'static, ()>>, LoadError> {
    const HUGE_PIXELS: u64 = 60_000_000;
    static DECODING: Mutex<()> = Mutex::new(());
    check_size(format, width, height)?;
    let is_huge = u64::from(width) * u64::from(height) > HUGE_PIXELS;
    Ok(is_huge.then(|| DECODING.lock().unwrap_or_else(PoisonError::into_inner)))
}

fn check_size(format: Format, width: u32, height: u32) -> Result<(), LoadError> {
    match u64::from(width) * u64::from(height) {
        0 => Err(LoadError::damaged(format, "it has no pixels")),
        1..=MAX_PIXELS => Ok(()),
        _ => Err(LoadError::TooManyPixels(width, height)),
    }
}
