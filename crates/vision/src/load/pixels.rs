//! From a decoder's pixels to upright, opaque ones.

use image::RgbImage;
use image::metadata::Orientation;
use rayon::prelude::*;

/// A pixel shows on white if it darkens a channel by more than this many levels of 255.
const LEAST_DARKENING: u16 = 96;

/// Lays RGBA pixels on white; or on black if all that shows is light, as in a drawing made for a
/// dark page.
pub(super) fn opaque(width: u32, height: u32, rgba: &[u8]) -> RgbImage {
    let pixels = rgba.as_chunks::<4>().0;
    let shows_on_white = |&[r, g, b, alpha]: &[u8; 4]| {
        u16::from(255 - r.min(g).min(b)) * u16::from(alpha) > LEAST_DARKENING * 255
    };
    let is_light =
        !pixels.iter().any(shows_on_white) && pixels.iter().any(|&[.., alpha]| alpha > 0);
    let backdrop = if is_light { 0 } else { 255 };
    // Only what is transparent comes out pure white, so that a cut-out of white paper has an edge.
    let lightest = if pixels.iter().any(|&[.., alpha]| alpha == 0) { 254 } else { 255 };
    let mut flat = RgbImage::new(width, height);
    for (pixel, &[r, g, b, alpha]) in flat.as_chunks_mut::<3>().0.iter_mut().zip(pixels) {
        let behind = backdrop * u16::from(255 - alpha) + 127;
        let most = if alpha == 0 { 255 } else { lightest };
        *pixel = [r, g, b]
            .map(|value| ((u16::from(value) * u16::from(alpha) + behind) / 255).min(most) as u8);
    }
    flat
}

pub(super) fn upright(mut picture: RgbImage, orientation: Orientation) -> RgbImage {
    match orientation {
        Orientation::NoTransforms => {}
        Orientation::Rotate180 => picture.as_chunks_mut::<3>().0.reverse(),
        Orientation::FlipHorizontal => image::imageops::flip_horizontal_in_place(&mut picture),
        Orientation::FlipVertical => image::imageops::flip_vertical_in_place(&mut picture),
        Orientation::Rotate90FlipH => return transposed(&picture, false, false),
        Orientation::Rotate90 => return transposed(&picture, false, true),
        Orientation::Rotate270 => return transposed(&picture, true, false),
        Orientation::Rotate270FlipH => return transposed(&picture, true, true),
    }
    picture
}

/// Swaps the axes, reading the source from its right or its bottom if asked.
///
/// Most phone photos come this way. Working in bands of rows keeps the reads in the cache.
fn transposed(source: &RgbImage, from_right: bool, from_bottom: bool) -> RgbImage {
    const BAND: usize = 32;
    let (width, height) = (source.width() as usize, source.height() as usize);
    let pixels = source.as_chunks::<3>().0;
    let mut result = RgbImage::new(source.height(), source.width());
    result.as_chunks_mut::<3>().0.par_chunks_mut(BAND * height).enumerate().for_each(
        |(band, rows)| {
            let row_count = rows.len() / height;
            for x in 0..height {
                let line = &pixels[width * if from_bottom { height - 1 - x } else { x }..][..width];
                for row in 0..row_count {
                    let y = band * BAND + row;
                    rows[row * height + x] = line[if from_right { width - 1 - y } else { y }];
                }
            }
        },
    );
    result
}

#[cfg(test)]
mod tests {
    use image::DynamicImage;

    use super::*;

    #[test]
    fn all_eight_orientations_agree_with_the_image_crate() {
        let picture = RgbImage::from_fn(70, 41, |x, y| image::Rgb([x as u8, y as u8, 0]));
        for orientation in (1..=8).map(|tag| Orientation::from_exif(tag).unwrap()) {
            let mut expected = DynamicImage::from(picture.clone());
            expected.apply_orientation(orientation);
            assert_eq!(
                upright(picture.clone(), orientation),
                expected.into_rgb8(),
                "{orientation:?}"
            );
        }
    }
}
