//! Results that are files, and pictures that travel inside JSON.

use base64::prelude::{BASE64_STANDARD, Engine};
use unpuzzle_vision::{RgbImage, encode_photo};

use crate::error::Result;

/// JPEG quality, of 100, for pictures that are only looked at on a screen.
pub const SCREEN_QUALITY: u8 = 82;

/// A file that a job has made.
#[derive(Clone, Debug)]
pub struct File {
    /// Always a name of our own, never a user's, so it is safe in a header.
    pub name: &'static str,
    /// Such as `image/png`.
    pub media_type: &'static str,
    /// Its contents.
    pub bytes: Vec<u8>,
    /// Whether it is for saving rather than showing.
    pub is_download: bool,
    /// Whether asking again will give the same file, so that a copy may be kept.
    pub is_lasting: bool,
}

impl File {
    /// A file to show.
    pub fn new(name: &'static str, media_type: &'static str, bytes: Vec<u8>) -> Self {
        Self { name, media_type, bytes, is_download: false, is_lasting: false }
    }

    /// The same file, to be saved.
    pub fn for_download(self) -> Self {
        Self { is_download: true, ..self }
    }
}

/// The picture as a `data:` URL.
pub fn data_url(picture: &RgbImage) -> Result<String> {
    let jpeg = encode_photo(picture, SCREEN_QUALITY)?;
    Ok(format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg)))
}
