//! Telling a JPEG file that is cut off, whose missing part the decoder would fill with grey in
//! silence.

use image::{ImageFormat, RgbImage};

use super::error::LoadError;
use super::raster;
use super::segments::{self, START_OF_SCAN};

const PROGRESSIVE_FRAME: u8 = 0xc2;
const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
const CUT_OFF: LoadError = LoadError::CutOff("JPEG");

pub(super) fn decode(bytes: &[u8]) -> Result<RgbImage, LoadError> {
    let segment = |wanted: u8| segments::of_jpeg(bytes).find(|&(marker, _)| marker == wanted);
    let (_, scans) = segment(START_OF_SCAN).ok_or(CUT_OFF)?;
    if scans.windows(2).rev().any(|pair| pair == END_OF_IMAGE) {
        return raster::decode(bytes, ImageFormat::Jpeg);
    }
    // A progressive file that ends between two scans would pass the test below, blurred.
    if segment(PROGRESSIVE_FRAME).is_some() {
        return Err(CUT_OFF);
    }
    // Whole photos that lack only the end marker are in circulation, and every viewer shows them.
    // Such a picture is the same, whatever is taken to follow it.
    let followed_by = |filler: u8| {
        raster::decode(&[bytes, &[filler; 64], &END_OF_IMAGE].concat(), ImageFormat::Jpeg)
    };
    match followed_by(0x00) {
        Ok(picture) if followed_by(0x55).is_ok_and(|other| other == picture) => Ok(picture),
        Err(error @ LoadError::TooManyPixels(..)) => Err(error),
        _ => Err(CUT_OFF),
    }
}
