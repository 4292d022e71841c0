//! Pictures as file contents.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{EncodableLayout, ImageBuffer, ImageEncoder, PixelWithColorType, RgbImage};
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};

/// The format cannot hold the picture: it is empty, or too large.
#[derive(Debug, thiserror::Error)]
#[error("the picture cannot be saved: {0}")]
pub struct EncodeError(String);

/// The picture (grey, RGB or RGBA) as a PNG file, compressed for speed.
pub fn encode_png<P>(image: &ImageBuffer<P, Vec<u8>>) -> Result<Vec<u8>, EncodeError>
where
    P: PixelWithColorType<Subpixel = u8>,
{
    let mut file = Vec::new();
    PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Adaptive)
        .write_image(image.as_bytes(), image.width(), image.height(), P::COLOR_TYPE)
        .map_err(|error| EncodeError(error.to_string()))?;
    Ok(file)
}

/// The picture as a JPEG file. `quality` runs from 1 to 100.
pub fn encode_jpeg(image: &RgbImage, quality: u8) -> Result<Vec<u8>, EncodeError> {
    jpeg(image, quality, SamplingFactor::R_4_4_4)
}

/// The same with the colours at half the resolution, as cameras keep them, which is quicker.
#[doc(hidden)]
pub fn encode_photo(image: &RgbImage, quality: u8) -> Result<Vec<u8>, EncodeError> {
    jpeg(image, quality, SamplingFactor::R_4_2_0)
}

fn jpeg(image: &RgbImage, quality: u8, sampling: SamplingFactor) -> Result<Vec<u8>, EncodeError> {
    let (Ok(width), Ok(height)) = (image.width().try_into(), image.height().try_into()) else {
        return Err(EncodeError(format!("a JPEG file's sides end at {} pixels", u16::MAX)));
    };
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, quality);
    encoder.set_sampling_factor(sampling);
    encoder
        .encode(image.as_bytes(), width, height, ColorType::Rgb)
        .map_err(|error| EncodeError(error.to_string()))?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jpeg_file_holds_any_size_that_the_format_allows_and_no_other() {
        for encode in [encode_jpeg, encode_photo] {
            let saved = |width| encode(&RgbImage::from_pixel(width, 3, [200, 90, 30].into()), 90);
            let picture = crate::decode(&saved(17).unwrap()).unwrap();
            assert_eq!(picture.dimensions(), (17, 3));
            assert!(picture[(16, 2)].0.iter().zip([200, 90, 30]).all(|(a, b)| a.abs_diff(b) <= 2));
            assert!(saved(0).is_err() && saved(65_537).is_err());
        }
    }
}
