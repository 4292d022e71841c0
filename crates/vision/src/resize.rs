//! Scaling by area averaging.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, i32x4};
use image::{ImageBuffer, Pixel};
use rayon::prelude::*;

/// The picture with its longer side at most `longest` pixels. A smaller picture is copied as it is.
pub fn shrink_to_fit<P: Pixel<Subpixel = u8>>(
    image: &ImageBuffer<P, Vec<u8>>,
    longest: u32,
) -> ImageBuffer<P, Vec<u8>> {
    let scale = f64::from(longest) / f64::from(image.width().max(image.height()));
    if scale >= 1.0 {
        return image.clone();
    }
    let scaled = |length: u32| ((f64::from(length) * scale).round() as u32).max(1);
    resize(image, scaled(image.width()), scaled(image.height()))
}

/// The picture at a new size. Shrinking averages the area that each pixel covers; enlarging is
/// bilinear.
pub fn resize<P: Pixel<Subpixel = u8>>(
    image: &ImageBuffer<P, Vec<u8>>,
    width: u32,
    height: u32,
) -> ImageBuffer<P, Vec<u8>> {
    let mut result = ImageBuffer::new(width, height);
    if !image.is_empty() && !result.is_empty() {
        let (columns, rows) = (spans(image.width(), width), spans(image.height(), height));
        let channels = P::CHANNEL_COUNT.into();
        scale(image.as_raw(), image.width() as usize, channels, &columns, &rows, &mut result);
    }
    result
}

/// The run of source pixels behind one result pixel.
struct Span {
    first: usize,
    /// They sum to 1.
    weights: Vec<f32>,
}

fn spans(source: u32, result: u32) -> Vec<Span> {
    let step = f64::from(source) / f64::from(result);
    let reach = step.max(1.0) / 2.0;
    let span = |index: u32| {
        let centre = (f64::from(index) + 0.5) * step;
        let (from, to) = ((centre - reach).max(0.0), (centre + reach).min(source.into()));
        let share = |pixel: usize| {
            ((to.min(pixel as f64 + 1.0) - from.max(pixel as f64)) / (to - from)) as f32
        };
        Span {
            first: from as usize,
            weights: (from as usize..to.ceil() as usize).map(share).collect(),
        }
    };
    (0..result).map(span).collect()
}

/// The most channels of a pixel.
const LANES: usize = 4;

/// Rows are blended first: that pass touches every source byte, and it vectorises. This is not
/// generic, or a caller that is optimised for size would compile it so.
fn scale(
    source: &[u8],
    width: usize,
    channels: usize,
    columns: &[Span],
    rows: &[Span],
    result: &mut [u8],
) {
    let (stride, length) = (width * channels, columns.len() * channels);
    // With room for the lanes past the last pixel's channels.
    let blank = || (vec![0.0; stride + LANES], vec![0; length + LANES]);
    let scale_row = |(blended, narrow): &mut (Vec<f32>, Vec<i32>),
                     (row, span): (&mut [u8], &Span)| {
        dispatch!(Level::new(), simd => {
            blended.fill(0.0);
            for (row, &weight) in source[span.first * stride..].chunks(stride).zip(&span.weights) {
                for (sum, &value) in blended.iter_mut().zip(row) {
                    *sum += weight * f32::from(value);
                }
            }
            for (x, span) in columns.iter().enumerate() {
                let mut sums = f32x4::splat(simd, 0.5);
                for (from, &weight) in (span.first..).zip(&span.weights) {
                    sums += f32x4::from_slice(simd, &blended[from * channels..][..LANES]) * weight;
                }
                sums.to_int::<i32x4<_>>().store_slice(&mut narrow[x * channels..][..LANES]);
            }
            for (level, sum) in row.iter_mut().zip(&*narrow) {
                *level = *sum as u8;
            }
        });
    };
    result.par_chunks_mut(length).zip(rows).for_each_init(blank, scale_row);
}

#[cfg(test)]
mod tests {
    use super::*;
    use image::{GrayImage, Rgb, RgbImage};

    #[test]
    fn shrinking_averages_and_enlarging_interpolates() {
        let row =
            |levels: &[u8]| GrayImage::from_raw(levels.len() as u32, 1, levels.to_vec()).unwrap();
        assert_eq!(resize(&row(&[0, 90, 180]), 2, 1), row(&[30, 150]));
        assert_eq!(resize(&row(&[0, 100]), 4, 1), row(&[0, 25, 75, 100]));
    }

    #[test]
    fn a_thin_strip_keeps_a_row_and_its_colour() {
        let strip = RgbImage::from_pixel(5000, 2, Rgb([255, 1, 128]));
        assert_eq!(shrink_to_fit(&strip, 7), RgbImage::from_pixel(7, 1, Rgb([255, 1, 128])));
    }
}
