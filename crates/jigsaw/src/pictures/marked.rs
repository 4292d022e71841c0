//! The person's photos with the pieces marked.

use unpuzzle_vision::{Point, Rgb, RgbImage, draw, resize};

use super::album::longest_for_side;
use super::assembled::number;
use super::colours::{INK, PAPER, WHITE};
use super::scale::{scaling, transformed};
use crate::report::census;
use crate::state::Jigsaw;

/// A piece's side in the marked photo, in pixels. Small photos are enlarged, so that the numbers
/// are sharp.
const SIDE: f32 = 100.0;
const CORNER: [u8; 3] = [255, 150, 60];
const EDGE: [u8; 3] = [110, 214, 255];
const REPEAT: [u8; 3] = [190, 190, 190];
const PASSED_OVER: [u8; 3] = [255, 50, 50];
/// An outline's width, in piece sides.
const LINE: f32 = 0.025;
/// Its least width, in pixels.
const THINNEST: f32 = 1.5;
/// Its greatest.
const THICKEST: f32 = 5.0;
/// In piece sides.
const NUMBER_SIZE: f32 = 0.42;
/// The photo's longer side is at least this many numbers high, however large its pieces.
const NUMBERS_PER_PHOTO: f32 = 14.0;
/// The photo's longer side, in heights of the heading.
const HEADINGS_PER_PHOTO: f32 = 40.0;
/// The longest heading's length, in its heights.
const HEADING_LENGTH: f32 = 18.0;
/// The band's height, in heights of the heading.
const BAND: f32 = 1.7;
/// From the band's top, in the same unit.
const BASELINE: f32 = 1.2;

/// A photo, given as `pixels`, with every piece outlined and numbered. One that counts in another
/// photo is grey, and has the number from there. What was passed over has a red ring.
///
/// # Panics
/// If the jigsaw has no such photo.
pub fn numbered_photo(jigsaw: &Jigsaw, photo: usize, pixels: &RgbImage) -> RgbImage {
    marked(jigsaw, photo, pixels, &format!("Photo {}", photo + 1), |_| ("", WHITE))
}

/// Like [`numbered_photo`], with corner pieces marked C in orange and edge pieces marked E in blue.
///
/// # Panics
/// If the jigsaw has no such photo.
pub fn sorted_photo(jigsaw: &Jigsaw, photo: usize, pixels: &RgbImage) -> RgbImage {
    let census = census(jigsaw);
    marked(
        jigsaw,
        photo,
        pixels,
        &format!("Photo {}    C: corner    E: edge", photo + 1),
        |piece| match () {
            () if census.corners.contains(&piece) => ("C", CORNER),
            () if census.edges.contains(&piece) => ("E", EDGE),
            () => ("", WHITE),
        },
    )
}

fn marked(
    jigsaw: &Jigsaw,
    photo: usize,
    pixels: &RgbImage,
    heading: &str,
    style: impl Fn(usize) -> (&'static str, [u8; 3]),
) -> RgbImage {
    let longest = longest_for_side(jigsaw, photo, SIDE).clamp(800, 4000) as f32;
    let scale = longest / pixels.width().max(pixels.height()) as f32;
    let [width, height] =
        [pixels.width(), pixels.height()].map(|length| ((length as f32 * scale) as u32).max(1));
    let mut picture = resize(pixels, width, height);
    let pieces = || jigsaw.shown_in(photo);
    let repeats = jigsaw.repeats();
    let label = |index: usize| match (repeats.get(&index), style(index)) {
        (Some(twin), _) => (format!("={}", twin + 1), REPEAT),
        (None, (suffix, colour)) => (format!("{}{suffix}", index + 1), colour),
    };
    for (index, piece) in pieces() {
        let line = (LINE * piece.size() * scale).clamp(THINNEST, THICKEST);
        draw::polygon(
            &mut picture,
            &transformed(&scaling(scale), piece.outline()),
            line,
            label(index).1,
        );
    }
    for thing in &jigsaw.photos()[photo].passed_over {
        let (centre, radius) = (thing.centre * scale, (thing.radius * scale).min(longest));
        draw::circle(&mut picture, centre, radius, THICKEST, PASSED_OVER);
    }
    for (index, piece) in pieces() {
        let ((text, badge), size) =
            (label(index), (NUMBER_SIZE * piece.size() * scale).min(longest / NUMBERS_PER_PHOTO));
        number(&mut picture, &text, piece.centre() * scale, size, badge);
    }
    under_heading(
        &picture,
        heading,
        (longest / HEADINGS_PER_PHOTO).min(width as f32 / HEADING_LENGTH),
    )
}

/// The heading gets a band of its own, where it hides no piece.
fn under_heading(picture: &RgbImage, heading: &str, size: f32) -> RgbImage {
    let band = (BAND * size) as u32;
    let mut headed = RgbImage::from_pixel(picture.width(), picture.height() + band, Rgb(PAPER));
    let start = headed.len() - picture.len();
    headed.as_mut()[start..].copy_from_slice(picture);
    draw::text(&mut headed, heading, Point::new(0.5, BASELINE) * size, size, INK);
    headed
}
