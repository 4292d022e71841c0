//! HEIC, as iPhones and Samsung's phones save photos.

use heifer::Error;
use heifer_isobmff::HeifFile;
use heifer_isobmff::boxes::Property;
use image::RgbImage;

use super::error::LoadError;
use super::format::Format;
use super::guard::{admit, check_size};
use super::limits::MAX_PIXELS;
use super::pixels::opaque;

const NAME: &str = Format::Heic.name();

/// The primary image. The decoder applies the file's own turns and mirrors, which take the place of
/// EXIF's.
pub(super) fn decode(bytes: &[u8]) -> Result<RgbImage, LoadError> {
    let bytes = without_trailer(bytes)?;
    let _turn =
        stated_size(bytes).map(|(width, height)| admit(Format::Heic, width, height)).transpose()?;
    let options =
        heifer::Options { max_threads: rayon::current_num_threads(), max_pixels: MAX_PIXELS };
    let picture = heifer::decode_rgba8(bytes, &options).map_err(|error| match error {
        Error::Container(heifer_isobmff::Error::UnexpectedEof) => LoadError::CutOff(NAME),
        Error::Unsupported(_) | Error::Hevc(heifer_hevc_dec::Error::Unimplemented(_)) => {
            LoadError::unusual(NAME)
        }
        _ => LoadError::damaged(NAME),
    })?;
    check_size(Format::Heic, picture.width, picture.height)?;
    Ok(opaque(picture.width, picture.height, &picture.data))
}

/// The file up to the end of its last whole box. Phones append data of their own, which is no box.
fn without_trailer(bytes: &[u8]) -> Result<&[u8], LoadError> {
    let mut rest = bytes;
    while let Some((&[a, b, c, d, ref name @ ..], after)) = rest.split_first_chunk::<8>() {
        let length = match u32::from_be_bytes([a, b, c, d]) {
            // The box runs to the end of the file.
            0 => rest.len() as u64,
            // A longer number follows.
            1 => after.first_chunk().map_or(u64::MAX, |&long| u64::from_be_bytes(long)),
            length => length.into(),
        };
        match usize::try_from(length).ok().and_then(|length| rest.get(length..)) {
            Some(next) if length >= 8 => rest = next,
            _ if matches!(name, b"ftyp" | b"meta" | b"mdat") => {
                return Err(LoadError::CutOff(NAME));
            }
            _ => break,
        }
    }
    Ok(&bytes[..bytes.len() - rest.len()])
}

fn stated_size(bytes: &[u8]) -> Option<(u32, u32)> {
    let file = HeifFile::parse(bytes).ok()?;
    file.item_properties(file.primary_id).ok()?.find_map(|property| match *property {
        Property::ImageSize { width, height } => Some((width, height)),
        _ => None,
    })
}
