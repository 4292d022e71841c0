//! Telling a JPEG file that is cut off, whose missing part the decoder would fill with grey in
//! silence.

use image::{ImageFormat, RgbImage};

use super::{LoadError, raster};

const PROGRESSIVE_FRAME: u8 = 0xc2;
const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
const CUT_OFF: LoadError = LoadError::CutOff("JPEG");

pub(super) fn decode(bytes: &[u8]) -> Result<RgbImage, LoadError> {
    let (scans, is_progressive) = first_scan(bytes).ok_or(CUT_OFF)?;
    if scans.windows(2).rev().any(|pair| pair == END_OF_IMAGE) {
        return raster::decode(bytes, ImageFormat::Jpeg);
    }
    // A progressive file that ends between two scans would pass the test below, blurred.
    if is_progressive {
        return Err(CUT_OFF);
    }
    // Some cameras leave out only the end marker. The picture is then the same, whatever is taken
    // to follow.
    let followed_by = |filler: u8| {
        raster::decode(&[bytes, &[filler; 64], &END_OF_IMAGE].concat(), ImageFormat::Jpeg)
    };
    match followed_by(0x00) {
        Ok(picture) if followed_by(0x55).is_ok_and(|other| other == picture) => Ok(picture),
        Err(error @ LoadError::TooManyPixels(..)) => Err(error),
        _ => Err(CUT_OFF),
    }
}

/// The file from its first scan on, and whether it is progressive.
///
/// Segments are skipped by their length, as thumbnails have markers of their own.
fn first_scan(bytes: &[u8]) -> Option<(&[u8], bool)> {
    let (mut rest, mut is_progressive) = (bytes.get(2..)?, false);
    loop {
        rest = match *rest {
            [0xff, START_OF_SCAN, ..] => return Some((rest, is_progressive)),
            [0xff, marker @ 0xc0..=0xfe, high, low, ..] => {
                is_progressive |= marker == PROGRESSIVE_FRAME;
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..)?
            }
            _ => rest.get(1..)?,
        };
    }
}
