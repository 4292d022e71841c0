//! The formats that the `image` crate decodes.

use std::io::{Cursor, ErrorKind};

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

use super::error::LoadError;
use super::format::Format;
use super::guard::admit;
use super::limits::MAX_DECODER_BYTES;
use super::pixels::{opaque, upright};
use super::segments;

/// The marker of the JPEG segments that hold EXIF data, among other things.
const APP1: u8 = 0xe1;
/// What EXIF data starts with in a JPEG file. Converters often carry it over to other formats.
const EXIF_PREFIX: &[u8] = b"Exif\0\0";

pub(super) fn decode(bytes: &[u8], kind: ImageFormat) -> Result<RgbImage, LoadError> {
    let format = Format::Raster(kind);
    let explain = |error| match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            LoadError::CutOff(format.name())
        }
        ImageError::Unsupported(_) | ImageError::Limits(_) => LoadError::unusual(format.name()),
        _ => LoadError::damaged(format.name()),
    };
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MAX_DECODER_BYTES);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), kind);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    let turn = admit(format, width, height)?;
    let orientation = orientation(bytes, kind, &mut decoder).unwrap_or(Orientation::NoTransforms);
    let picture = to_rgb(DynamicImage::from_decoder(decoder).map_err(explain)?);
    drop(turn);
    Ok(upright(picture, orientation))
}

/// The first orientation in any of the file's EXIF blocks. The decoders miss a block that follows
/// the pixels, and all but the last of several.
fn orientation(
    bytes: &[u8],
    kind: ImageFormat,
    decoder: &mut impl ImageDecoder,
) -> Option<Orientation> {
    let of_block =
        |exif: &[u8]| Orientation::from_exif_chunk(exif.strip_prefix(EXIF_PREFIX).unwrap_or(exif));
    match kind {
        ImageFormat::Jpeg => segments::of_jpeg(bytes)
            .filter(|&(marker, _)| marker == APP1)
            .find_map(|(_, block)| of_block(block)),
        ImageFormat::Png => segments::of_png(bytes)
            .filter(|&(name, _)| name == b"eXIf")
            .find_map(|(_, block)| of_block(block)),
        _ => of_block(&decoder.exif_metadata().ok()??),
    }
}

fn to_rgb(picture: DynamicImage) -> RgbImage {
    if picture.color().has_alpha() {
        opaque(picture.width(), picture.height(), &picture.into_rgba8())
    } else {
        picture.into_rgb8()
    }
}
