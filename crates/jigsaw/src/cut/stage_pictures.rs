//! Pictures of what was found in a photo: outlines, tabs and blanks, and each piece stood upright.

use image::{Rgb, RgbImage};
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::{Observer, Point, draw, polygon, shrink_to_fit};

use crate::contact_sheet::{BLUE, INK, ORANGE, TILE, sheet};
use crate::piece::polyline::turned;
use crate::piece::{Piece, SideKind};

/// A picture's longer side, in pixels.
const LONGEST: u32 = 2400;
const MAGENTA: [u8; 3] = [255, 0, 200];
const WHITE: [u8; 3] = [255; 3];
/// A line's least width, in pixels.
const THINNEST: f32 = 1.5;
/// A piece's side, in line widths.
const LINES_PER_SIDE: f32 = 40.0;
/// In line widths: a line's dark edging, and a corner's dot.
const BOLD: f32 = 1.8;
/// A tile's width in piece sides, which holds both tabs.
const TILE_SIDES: f32 = 2.2;

pub fn of_cutting(photo: &RgbImage, index: usize, pieces: &[Piece], observer: &dyn Observer) {
    if pieces.is_empty() {
        return;
    }
    let name = |stage: &str| format!("{stage}-photo-{}", index + 1);
    observer.show(&name("cropper"), || {
        over_photo(photo, pieces, |picture, piece, scale| {
            let outline: Vec<Point> = piece.outline().iter().map(|&point| point * scale).collect();
            draw::polygon(picture, &outline, THINNEST, MAGENTA);
        })
    });
    observer.show(&name("locks"), || over_photo(photo, pieces, draw_locks));
    observer.show(&name("aligner"), || {
        sheet(pieces.len(), |picture, index, middle| {
            draw_upright(picture, photo, &pieces[index], middle)
        })
    });
}

fn over_photo(
    photo: &RgbImage,
    pieces: &[Piece],
    mark: impl Fn(&mut RgbImage, &Piece, f32),
) -> RgbImage {
    let mut picture = shrink_to_fit(photo, LONGEST);
    let scale = picture.width() as f32 / photo.width() as f32;
    pieces.iter().for_each(|piece| mark(&mut picture, piece, scale));
    picture
}

/// Tabs are orange, blanks blue and flats white; the corners are dots.
fn draw_locks(picture: &mut RgbImage, piece: &Piece, scale: f32) {
    let width = (piece.size() * scale / LINES_PER_SIDE).max(THINNEST);
    for (side, kind) in piece.sides().into_iter().enumerate() {
        let path: Vec<Point> =
            piece.side_outline(side).into_iter().map(|point| point * scale).collect();
        let colour = match kind {
            SideKind::Flat => WHITE,
            SideKind::Tab => ORANGE,
            SideKind::Blank => BLUE,
        };
        draw::polyline(picture, &path, BOLD * width, INK);
        draw::polyline(picture, &path, width, colour);
    }
    piece
        .corners()
        .into_iter()
        .for_each(|corner| draw::disc(picture, corner * scale, BOLD * width, MAGENTA));
}

fn draw_upright(picture: &mut RgbImage, photo: &RgbImage, piece: &Piece, middle: Point) {
    let [a, b, c, d] = piece.corners();
    let photo_from_tile = (b - a + c - d).normalized() * (TILE_SIDES * piece.size() / TILE as f32);
    let corner = middle - Point::new(0.5, 0.5) * TILE as f32;
    let coarse: Vec<Point> = piece.outline().iter().copied().step_by(2).collect();
    for (x, y) in
        (0..TILE).flat_map(|y| (0..TILE).map(move |x| (x + corner.x as u32, y + corner.y as u32)))
    {
        let source = piece.centre()
            + turned(Point::new(x as f32 + 0.5, y as f32 + 0.5) - middle, photo_from_tile);
        if polygon::contains(&coarse, source) {
            picture[(x, y)] = Rgb(sample_rgb(photo, source).map(|value| value as u8));
        }
    }
}
