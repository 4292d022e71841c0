//! Reading a picture between its pixels.

use image::RgbImage;

use crate::point::Point;

/// The colour at `at`, 0 to 255, interpolated bilinearly. Beyond the border the nearest pixel
/// repeats.
#[inline]
pub fn sample_rgb(image: &RgbImage, at: Point) -> [f32; 3] {
    let (width, height) = image.dimensions();
    if width == 0 || height == 0 {
        return [0.0; 3];
    }
    let (left, right, across) = neighbours(at.x, width);
    let (top, bottom, down) = neighbours(at.y, height);
    let pixels = image.as_chunks::<3>().0;
    let (above, below) = (top * width as usize, bottom * width as usize);
    let [a, b] = [pixels[above + left], pixels[above + right]];
    let [c, d] = [pixels[below + left], pixels[below + right]];
    let mut colour = [0.0; 3];
    for (i, level) in colour.iter_mut().enumerate() {
        let (a, b, c, d) = (f32::from(a[i]), f32::from(b[i]), f32::from(c[i]), f32::from(d[i]));
        let (upper, lower) = (a + (b - a) * across, c + (d - c) * across);
        *level = upper + (lower - upper) * down;
    }
    colour
}

/// The pixels on either side of `position`, and how far it is from the first to the second.
#[inline]
fn neighbours(position: f32, length: u32) -> (usize, usize, f32) {
    let last = length - 1;
    // Unlike `clamp`, `max` turns NaN into a number.
    let position = (position - 0.5).max(0.0).min(last as f32);
    let before = (position as u32).min(last);
    (before as usize, (before + 1).min(last) as usize, position - before as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixel_centres_are_at_halves_and_the_border_repeats() {
        let image = RgbImage::from_raw(2, 1, vec![10, 0, 0, 30, 0, 0]).unwrap();
        let at = |x| sample_rgb(&image, Point::new(x, 0.5))[0];
        assert_eq!(
            [at(-7.0), at(0.5), at(1.0), at(1.5), at(1e9), at(f32::NAN)],
            [10.0, 10.0, 20.0, 30.0, 30.0, 10.0]
        );
    }
}
