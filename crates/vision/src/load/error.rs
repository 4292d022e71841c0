//! Why a file gave no picture, in words for the person who chose the file.

use super::limits::{MAX_FILE_BYTES, MAX_PAGES, MAX_PIXELS};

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
        /// What is wrong with it, in plain words.
        reason: String,
    },
    /// More than [`MAX_FILE_BYTES`].
    #[error("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooManyBytes,
    /// More than [`MAX_PIXELS`]: the width and height.
    #[error(
        "the picture is {0} x {1} pixels, over the limit of {limit} megapixels",
        limit = MAX_PIXELS / 1_000_000
    )]
    TooManyPixels(u32, u32),
    /// More than [`MAX_PAGES`]: the number of pages.
    #[error("the file has {0} pages, over the limit of {MAX_PAGES}")]
    TooManyPages(usize),
}

// A decoder's own words are about its insides, so they are never passed on.
impl LoadError {
    pub(super) fn because(format: &'static str, reason: impl ToString) -> Self {
        Self::Damaged { format, reason: reason.to_string() }
    }

    /// The file breaks its format's rules.
    pub(super) fn damaged(format: &'static str) -> Self {
        Self::because(format, "it is damaged; copy or download it again")
    }

    /// The file may be sound, but uses a part of its format that is not read.
    pub(super) fn unusual(format: &'static str) -> Self {
        Self::because(format, "it is saved in an unusual way; save it as an ordinary JPEG or PNG")
    }
}
