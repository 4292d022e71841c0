//! A colour, and how it is laid on a pixel.

use image::Rgb;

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
    pub(super) fn blend(self, pixel: &mut Rgb<u8>, coverage: f32) {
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
