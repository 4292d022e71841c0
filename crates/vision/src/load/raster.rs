//! The formats that the `image` crate decodes.

use std::io::{Cursor, ErrorKind};

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

use super::pixels::{opaque, upright};
use super::{Format, LoadError, MAX_DECODER_BYTES, admit};

pub(super) fn decode(bytes: &[u8], kind: ImageFormat) -> Result<RgbImage, LoadError> {
    let format = Format::Raster(kind);
    let explain = |error| match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            LoadError::CutOff(format.name())
        }
        ImageError::Unsupported(error) => {
            LoadError::damaged(format, format_args!("{error}; save it as JPEG or PNG"))
        }
        error => LoadError::damaged(format, error),
    };
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MAX_DECODER_BYTES);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), kind);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    let turn = admit(format, width, height)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let picture = to_rgb(DynamicImage::from_decoder(decoder).map_err(explain)?);
    drop(turn);
    Ok(upright(picture, orientation))
}

fn to_rgb(picture: DynamicImage) -> RgbImage {
    if picture.color().has_alpha() {
        opaque(picture.width(), picture.height(), &picture.into_rgba8())
    } else {
        picture.into_rgb8()
    }
}
