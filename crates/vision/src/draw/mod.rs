//! Anti-aliased drawing on an [`RgbImage`]. Whatever falls outside the picture is clipped.

mod shapes;
mod text;

use std::ops::Range;

use image::{Rgb, RgbImage};
pub use shapes::{circle, disc, fill_polygon, line, polygon, polyline, rectangle};
pub use text::{label, text, text_centred};

/// A colour and its opacity. Functions also take a bare `[r, g, b]` or [`Rgb`], which is opaque.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    colour: [u8; 3],
    opacity: f32,
}

impl Paint {
    /// `opacity` runs from 0 (invisible) to 1.
    pub const fn new(colour: [u8; 3], opacity: f32) -> Self {
        Self { colour, opacity }
    }

    /// Paints the pixel, of which the shape covers a share from 0 to 1.
    #[inline]
    fn blend(self, pixel: &mut Rgb<u8>, coverage: f32) {
        let alpha = (coverage.min(1.0) * self.opacity).clamp(0.0, 1.0);
        if alpha > 0.0 {
            for (old, new) in pixel.0.iter_mut().zip(self.colour) {
                *old = (f32::from(*old) * (1.0 - alpha) + f32::from(new) * alpha + 0.5) as u8;
            }
        }
    }
}

impl From<[u8; 3]> for Paint {
    fn from(colour: [u8; 3]) -> Self {
        Self::new(colour, 1.0)
    }
}

impl From<Rgb<u8>> for Paint {
    fn from(colour: Rgb<u8>) -> Self {
        colour.0.into()
    }
}

/// The columns of the picture that the interval touches.
fn columns(image: &RgbImage, from: f32, to: f32) -> Range<u32> {
    from as u32..(to.ceil() as u32).min(image.width())
}

/// The rows of the picture that the interval touches.
fn rows(image: &RgbImage, from: f32, to: f32) -> Range<u32> {
    from as u32..(to.ceil() as u32).min(image.height())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Point;

    const WHITE: [u8; 3] = [255; 3];

    /// The painted area in pixels.
    fn ink(draw: impl FnOnce(&mut RgbImage)) -> f32 {
        let mut image = RgbImage::new(100, 100);
        draw(&mut image);
        image.pixels().map(|pixel| f32::from(pixel[0]) / 255.0).sum()
    }

    #[test]
    fn shapes_cover_their_area() {
        let triangle = [[10.3, 10.1], [70.3, 10.1], [10.3, 50.1]].map(Point::from);
        assert!((ink(|image| fill_polygon(image, &triangle, WHITE)) - 1200.0).abs() < 12.0);
        assert!(
            (ink(|image| disc(image, Point::new(50.0, 50.0), 10.0, WHITE)) - 314.2).abs() < 3.0
        );
        let stroke =
            ink(|image| line(image, Point::new(10.0, 10.0), Point::new(70.0, 90.0), 4.0, WHITE));
        assert!((stroke - 412.6).abs() < 6.0, "{stroke}");
    }

    #[test]
    fn text_is_centred() {
        let mut image = RgbImage::new(100, 100);
        text_centred(&mut image, "8", Point::new(50.0, 50.0), 60.0, WHITE);
        let inked = image.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 128);
        let inked: Vec<Point> =
            inked.map(|(x, y, _)| Point::new(x as f32 + 0.5, y as f32 + 0.5)).collect();
        let (low, high) = crate::polygon::bounds(&inked);
        assert!(low.lerp(high, 0.5).distance(Point::new(50.0, 50.0)) < 1.5);
    }

    #[test]
    fn shapes_off_the_picture_draw_nothing() {
        for far in [-1e9, 1e9, f32::NAN, f32::INFINITY] {
            let at = Point::new(far, far);
            let drawn = ink(|image| {
                line(image, at, at * 2.0, 3.0, WHITE);
                disc(image, at, 5.0, WHITE);
                fill_polygon(image, &[at, at * 2.0, Point::new(far, far * 2.0)], WHITE);
                text(image, "é", at, 20.0, WHITE);
            });
            assert_eq!(drawn, 0.0);
        }
    }
}
