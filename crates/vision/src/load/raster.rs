//! The formats that the `image` crate decodes.

use std::io::{Cursor, ErrorKind};

use image::codecs::bmp::BmpDecoder;
use image::codecs::gif::GifDecoder;
use image::codecs::jpeg::JpegDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageResult, Limits, RgbImage};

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

/// A JPEG or PNG file. Each decoder is named, as `ImageReader` would link them all.
pub(super) fn decode(bytes: &[u8], kind: ImageFormat) -> Result<RgbImage, LoadError> {
    let file = Cursor::new(bytes);
    let opened = match kind {
        ImageFormat::Jpeg => JpegDecoder::new(file).map(boxed),
        _ => PngDecoder::with_limits(file, limits()).map(boxed),
    };
    finish(bytes, kind, opened)
}

/// A GIF, WebP or BMP file.
pub(super) fn decode_rare(bytes: &[u8], kind: ImageFormat) -> Result<RgbImage, LoadError> {
    let file = Cursor::new(bytes);
    let opened = match kind {
        ImageFormat::Gif => GifDecoder::new(file).map(boxed),
        ImageFormat::WebP => WebPDecoder::new(file).map(boxed),
        _ => BmpDecoder::new(file).map(boxed),
    };
    finish(bytes, kind, opened)
}

fn boxed<'a>(decoder: impl ImageDecoder + 'a) -> Box<dyn ImageDecoder + 'a> {
    Box::new(decoder)
}

fn limits() -> Limits {
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MAX_DECODER_BYTES);
    limits
}

fn finish(
    bytes: &[u8],
    kind: ImageFormat,
    opened: ImageResult<Box<dyn ImageDecoder + '_>>,
) -> Result<RgbImage, LoadError> {
    let format = Format::Raster(kind);
    let explain = |error| match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            LoadError::CutOff(format.name())
        }
        ImageError::Unsupported(_) | ImageError::Limits(_) => LoadError::unusual(format.name()),
        _ => LoadError::damaged(format.name()),
    };
    let mut decoder = opened.map_err(explain)?;
    decoder.set_limits(limits()).map_err(explain)?;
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
    match kind {
        ImageFormat::Jpeg => jpeg_orientation(bytes),
        ImageFormat::Png => segments::of_png(bytes)
            .filter(|&(name, _)| name == b"eXIf")
            .find_map(|(_, block)| of_block(block)),
        _ => of_block(&decoder.exif_metadata().ok()??),
    }
}

pub(super) fn jpeg_orientation(bytes: &[u8]) -> Option<Orientation> {
    let mut blocks = segments::of_jpeg(bytes).filter(|&(marker, _)| marker == APP1);
    blocks.find_map(|(_, block)| of_block(block))
}

fn of_block(exif: &[u8]) -> Option<Orientation> {
    Orientation::from_exif_chunk(exif.strip_prefix(EXIF_PREFIX).unwrap_or(exif))
}

fn to_rgb(picture: DynamicImage) -> RgbImage {
    if picture.color().has_alpha() {
        opaque(picture.width(), picture.height(), &picture.into_rgba8())
    } else {
        picture.into_rgb8()
    }
}
