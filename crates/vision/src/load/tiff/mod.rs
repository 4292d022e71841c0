//! TIFF, as scanners save it. The `image` crate would give only the first page, and refuses
//! palettes and YCbCr.

mod relabel;
mod samples;

use std::borrow::Cow;
use std::io::Cursor;

use image::RgbImage;
use image::metadata::Orientation;
use tiff::decoder::ifd::Value;
use tiff::decoder::{Decoder, Limits};
use tiff::tags::{PhotometricInterpretation, Tag};

use self::relabel::Reader;
use self::samples::{Samples, explain};
use super::error::LoadError;
use super::format::Format;
use super::guard::{admit, check_size};
use super::limits::{MAX_DECODER_BYTES, MAX_PAGES};
use super::pixels::upright;
use crate::resize::resize;

/// The bits of `NewSubfileType` that mark a thumbnail and a mask.
const NO_PAGE: u32 = 0b101;
const SUB_IMAGES: Tag = Tag::Unknown(330);
const DNG_VERSION: Tag = Tag::Unknown(50706);
const PALETTE: u16 = PhotometricInterpretation::RGBPalette.to_u16();
/// The `FillOrder` of faxes.
const LOW_BIT_FIRST: u16 = 2;
/// Pixels that are this many times as long as they are wide are made square. Less does no harm, and
/// more than any fax has is a wrong tag.
const OBLONG: std::ops::Range<f64> = 1.02..4.5;

/// Which of the file's images are pages. There is at least one.
pub(super) fn pages(bytes: &[u8]) -> Result<Vec<usize>, LoadError> {
    let mut reader = open(bytes, 0)?;
    let kind = reader.find_tag_unsigned::<u32>(Tag::NewSubfileType).map_err(explain)?;
    let mut has =
        |tag: Tag| !matches!(reader.find_tag(Tag::from_u16_exhaustive(tag.to_u16())), Ok(None));
    // Cameras put a thumbnail first, and the sensor's data in an image below it.
    if has(DNG_VERSION) || (has(SUB_IMAGES) && kind.is_some_and(|kind| kind & NO_PAGE != 0)) {
        return Err(LoadError::Unsupported("Camera raw"));
    }
    let mut pages = Vec::new();
    for image in 0.. {
        let kind = reader.find_tag_unsigned::<u32>(Tag::NewSubfileType).map_err(explain)?;
        pages.extend((kind.unwrap_or(0) & NO_PAGE == 0).then_some(image));
        if !reader.more_images() {
            break;
        }
        if reader.next_image().is_err() {
            // Decoding it will give the reason, in its turn.
            pages.push(image + 1);
            break;
        }
    }
    match pages.len() {
        0 => Ok(vec![0]),
        1..=MAX_PAGES => Ok(pages),
        count => Err(LoadError::TooManyPages(count)),
    }
}

pub(super) fn decode(bytes: &[u8], image: usize) -> Result<RgbImage, LoadError> {
    let mut reader = open(bytes, image)?;
    let (width, height) = reader.dimensions().map_err(explain)?;
    let turn = admit(Format::Tiff, width, height)?;
    let orientation =
        reader.find_tag_unsigned(Tag::Orientation).ok().flatten().and_then(Orientation::from_exif);
    let mut tag = |tag: Tag| reader.find_tag_unsigned::<u16>(tag).map_err(explain);
    let has_palette = tag(Tag::PhotometricInterpretation)? == Some(PALETTE);
    let mut file = Cow::Borrowed(bytes);
    if tag(Tag::FillOrder)? == Some(LOW_BIT_FIRST) {
        relabel::high_bit_first(file.to_mut(), &mut reader).map_err(explain)?;
    }
    let picture = if has_palette {
        let palette = reader.get_tag_u16_vec(Tag::ColorMap).map_err(explain)?;
        relabel::as_grey(file.to_mut(), &mut reader);
        Samples::read(&mut open(&file, image)?)?.looked_up(&palette)
    } else {
        Samples::read(&mut open(&file, image)?)?.in_colour()?
    };
    drop(turn);
    let picture = with_square_pixels(picture, &mut reader)?;
    Ok(upright(picture, orientation.unwrap_or(Orientation::NoTransforms)))
}

/// Stretches the coarser axis. A fax has half as many rows to the inch as columns.
fn with_square_pixels(picture: RgbImage, reader: &mut Reader) -> Result<RgbImage, LoadError> {
    let [across, down] =
        [Tag::XResolution, Tag::YResolution].map(|tag| match reader.find_tag(tag) {
            Ok(Some(Value::Rational(dots, length))) => f64::from(dots) / f64::from(length),
            _ => f64::NAN,
        });
    let stretched = |pixels: u32, by: f64| {
        if OBLONG.contains(&by) { (f64::from(pixels) * by).round() as u32 } else { pixels }
    };
    let size =
        (stretched(picture.width(), down / across), stretched(picture.height(), across / down));
    check_size(Format::Tiff, size.0, size.1)?;
    Ok(if size == picture.dimensions() { picture } else { resize(&picture, size.0, size.1) })
}

fn open(bytes: &[u8], image: usize) -> Result<Reader<'_>, LoadError> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MAX_DECODER_BYTES as usize;
    limits.intermediate_buffer_size = MAX_DECODER_BYTES as usize;
    let mut reader = Decoder::new(Cursor::new(bytes)).map_err(explain)?.with_limits(limits);
    reader.seek_to_image(image).map_err(explain)?;
    Ok(reader)
}
