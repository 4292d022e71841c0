//! One line of Latin text in the embedded font. `size` is the em in pixels; digits are 0.73 of it
//! high.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, PxScale, ScaleFont};
use image::RgbImage;

use super::paint::Paint;
use super::shapes::line;
use crate::point::Point;

static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(include_bytes!("../../assets/Inter-Medium-Latin.otf"))
        .expect("the embedded font is valid")
});

/// The height of capitals and digits, in ems.
const CAP_HEIGHT: f32 = 0.727;
/// Ems in pixels. Smaller text would not show, and larger would need a huge glyph buffer.
const SIZES: std::ops::RangeInclusive<f32> = 0.1..=4096.0;
/// The height of a badge, in ems.
const BADGE_HEIGHT: f32 = 1.35;
/// The width of text, in ems, that fits into a badge's round ends: one digit.
const BADGE_ENDS: f32 = 0.7;

fn scale(size: f32) -> PxScale {
    PxScale::from(size * FONT.height_unscaled() / FONT.units_per_em().unwrap_or(1.0))
}

/// The width of the text in pixels.
fn text_width(text: &str, size: f32) -> f32 {
    let font = FONT.as_scaled(scale(size));
    text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum()
}

/// Text whose baseline starts at `start`.
pub fn text(image: &mut RgbImage, text: &str, start: Point, size: f32, paint: impl Into<Paint>) {
    let near_rows = -size..image.height() as f32 + size;
    let near_columns = -2.0 * size..image.width() as f32 + size;
    if !SIZES.contains(&size) || !near_rows.contains(&start.y) {
        return;
    }
    let (paint, font) = (paint.into(), FONT.as_scaled(scale(size)));
    let mut pen = start.x;
    for id in text.chars().map(|letter| font.glyph_id(letter)) {
        let glyph = near_columns
            .contains(&pen)
            .then(|| id.with_scale_and_position(font.scale, (pen, start.y)));
        pen += font.h_advance(id);
        let Some(outline) = glyph.and_then(|glyph| font.outline_glyph(glyph)) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            let (x, y) =
                (x.wrapping_add_signed(corner.x as i32), y.wrapping_add_signed(corner.y as i32));
            if let Some(pixel) = image.get_pixel_mut_checked(x, y) {
                paint.blend(pixel, coverage);
            }
        });
    }
}

/// Text whose digits and capitals are centred on `centre`.
pub fn text_centred(
    image: &mut RgbImage,
    words: &str,
    centre: Point,
    size: f32,
    paint: impl Into<Paint>,
) {
    text(
        image,
        words,
        centre + Point::new(-text_width(words, size), CAP_HEIGHT * size) / 2.0,
        size,
        paint,
    );
}

/// Centred text on a rounded badge, which keeps it readable over a photo.
pub fn label(
    image: &mut RgbImage,
    words: &str,
    centre: Point,
    size: f32,
    ink: impl Into<Paint>,
    badge: impl Into<Paint>,
) {
    let half = Point::new((text_width(words, size) - BADGE_ENDS * size).max(0.0) / 2.0, 0.0);
    line(image, centre - half, centre + half, BADGE_HEIGHT * size, badge);
    text_centred(image, words, centre, size, ink);
}
