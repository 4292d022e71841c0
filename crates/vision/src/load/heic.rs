//! HEIC, as iPhones save photos.

use heifer_isobmff::HeifFile;
use heifer_isobmff::boxes::Property;
use image::RgbImage;

use super::pixels::opaque;
use super::{Format, LoadError, MAX_PIXELS, admit, check_size};

/// The primary image. The decoder applies the file's own turns and mirrors, which take the place of
/// EXIF's.
pub(super) fn decode(bytes: &[u8]) -> Result<RgbImage, LoadError> {
    let _turn =
        stated_size(bytes).map(|(width, height)| admit(Format::Heic, width, height)).transpose()?;
    let options =
        heifer::Options { max_threads: rayon::current_num_threads(), max_pixels: MAX_PIXELS };
    let picture = heifer::decode_rgba8(bytes, &options)
        .map_err(|error| LoadError::damaged(Format::Heic, error))?;
    check_size(Format::Heic, picture.width, picture.height)?;
    Ok(opaque(picture.width, picture.height, &picture.data))
}

fn stated_size(bytes: &[u8]) -> Option<(u32, u32)> {
    let file = HeifFile::parse(bytes).ok()?;
    file.item_properties(file.primary_id).ok()?.find_map(|property| match *property {
        Property::ImageSize { width, height } => Some((width, height)),
        _ => None,
    })
}
