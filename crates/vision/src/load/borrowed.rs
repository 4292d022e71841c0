//! The formats other than JPEG and PNG, decoded somewhere else. In the browser their decoders are
//! modules of their own, which few people ever need to download. With the `detached` feature
//! nothing here calls the decoders, so the linker leaves them out of every module but theirs.

use std::panic::RefUnwindSafe;
use std::sync::OnceLock;

use image::RgbImage;

use super::error::LoadError;
use super::format::Format;
use super::{raster, tiff};

/// Whether those formats are left to [`DECODER`].
pub(super) const DETACHED: bool = cfg!(all(feature = "detached", target_family = "wasm"));

/// Decodes the files of a format, which is named as in "PDF" or "WebP".
pub trait Decoder: Sync + RefUnwindSafe {
    /// How many pictures the file holds.
    fn page_count(&self, format: &str, file: &[u8]) -> Result<usize, LoadError>;

    /// One of them, upright.
    fn decode(&self, format: &str, file: &[u8], page: usize) -> Result<RgbImage, LoadError>;
}

/// Once set, it decodes all files of those formats.
pub static DECODER: OnceLock<&dyn Decoder> = OnceLock::new();

/// The decoder of TIFF, WebP, GIF and BMP files.
pub struct Raster;

impl Decoder for Raster {
    fn page_count(&self, _: &str, file: &[u8]) -> Result<usize, LoadError> {
        Ok(if Format::of(file) == Some(Format::Tiff) { tiff::pages(file)?.len() } else { 1 })
    }

    fn decode(&self, _: &str, file: &[u8], page: usize) -> Result<RgbImage, LoadError> {
        match Format::of(file) {
            Some(Format::Raster(kind)) => raster::decode_rare(file, kind),
            _ => tiff::decode(file, *tiff::pages(file)?.get(page).ok_or(LoadError::Empty)?),
        }
    }
}

/// The decoder of PDF files.
#[cfg(feature = "pdf")]
pub struct Pdf;

#[cfg(feature = "pdf")]
impl Decoder for Pdf {
    fn page_count(&self, _: &str, file: &[u8]) -> Result<usize, LoadError> {
        Ok(super::pdf::Document::open(file)?.page_count())
    }

    fn decode(&self, _: &str, file: &[u8], page: usize) -> Result<RgbImage, LoadError> {
        super::pdf::Document::open(file)?.render(page)
    }
}

/// The decoder of HEIC files.
#[cfg(feature = "heic")]
pub struct Heic;

#[cfg(feature = "heic")]
impl Decoder for Heic {
    fn page_count(&self, _: &str, _: &[u8]) -> Result<usize, LoadError> {
        Ok(1)
    }

    fn decode(&self, _: &str, file: &[u8], _: usize) -> Result<RgbImage, LoadError> {
        super::heic::decode(file)
    }
}
