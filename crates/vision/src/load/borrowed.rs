//! PDF and HEIC, decoded somewhere else. In the browser each is a module of its own, which few
//! people ever need to download. With the `detached` feature nothing here calls the decoders, so
//! the linker leaves them out of every module but theirs.

use std::panic::RefUnwindSafe;
use std::sync::OnceLock;

use image::RgbImage;

use super::error::LoadError;

/// Whether PDF and HEIC files are left to [`DECODER`].
#[cfg(any(feature = "heic", feature = "pdf"))]
pub(super) const DETACHED: bool = cfg!(all(feature = "detached", target_family = "wasm"));

/// Decodes the files of a format, which is "PDF" or "HEIC".
pub trait Decoder: Sync + RefUnwindSafe {
    /// How many pictures the file holds.
    fn page_count(&self, format: &str, file: &[u8]) -> Result<usize, LoadError>;

    /// One of them, upright.
    fn decode(&self, format: &str, file: &[u8], page: usize) -> Result<RgbImage, LoadError>;
}

/// Once set, it decodes all PDF and HEIC files.
pub static DECODER: OnceLock<&dyn Decoder> = OnceLock::new();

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
