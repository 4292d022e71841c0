//! The embedded typeface: Inter Medium, cut down to Latin, Greek, Cyrillic and some shapes.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, OutlineCurve};

use super::Error;

pub(super) const BYTES: &[u8] = include_bytes!("../../assets/Inter-Medium-subset.ttf");
pub(super) const NAME: &str = "UNPZLE+Inter-Medium";

const UNITS_PER_EM: f32 = 2816.0;

/// The height of digits and capitals, in ems.
pub(super) const CAP_HEIGHT: f32 = 2048.0 / UNITS_PER_EM;

static FONT: LazyLock<FontRef> =
    LazyLock::new(|| FontRef::try_from_slice(BYTES).expect("the embedded font is valid"));

/// The character's number in the font; 0 if it has none.
pub(super) fn glyph(character: char) -> u16 {
    FONT.glyph_id(character).0
}

/// Refuses text that would print with holes in it.
pub(super) fn check(text: &str) -> Result<(), Error> {
    text.chars()
        .find(|&character| glyph(character) == 0)
        .map_or(Ok(()), |character| Err(Error::NoGlyph(character)))
}

/// In ems.
pub(super) fn advance(character: char) -> f32 {
    FONT.h_advance_unscaled(GlyphId(glyph(character))) / UNITS_PER_EM
}

/// In ems.
pub(super) fn width(text: &str) -> f32 {
    text.chars().map(advance).sum()
}

/// A piece of a glyph's outline.
pub(super) enum Stroke {
    Move([f32; 2]),
    Line([f32; 2]),
    Quad([f32; 2], [f32; 2]),
    Cubic([f32; 2], [f32; 2], [f32; 2]),
}

/// The outline of a line of text that starts at `origin` on its baseline, with y down.
pub(super) fn outline(text: &str, origin: [f32; 2], size: f32) -> Vec<Stroke> {
    let (mut strokes, mut left, scale) = (Vec::new(), origin[0], size / UNITS_PER_EM);
    for character in text.chars() {
        let at = |point: ab_glyph::Point| [left + point.x * scale, origin[1] - point.y * scale];
        let mut pen = None;
        for curve in FONT
            .outline(GlyphId(glyph(character)))
            .map(|outline| outline.curves)
            .unwrap_or_default()
        {
            let (start, end, stroke) = match curve {
                OutlineCurve::Line(a, b) => (a, b, Stroke::Line(at(b))),
                OutlineCurve::Quad(a, b, c) => (a, c, Stroke::Quad(at(b), at(c))),
                OutlineCurve::Cubic(a, b, c, d) => (a, d, Stroke::Cubic(at(b), at(c), at(d))),
            };
            if pen.replace(end) != Some(start) {
                strokes.push(Stroke::Move(at(start)));
            }
            strokes.push(stroke);
        }
        left += advance(character) * size;
    }
    strokes
}
