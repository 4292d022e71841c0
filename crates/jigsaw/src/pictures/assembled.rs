//! The assembled puzzle, in the pieces' real pixels.

use unpuzzle_vision::draw::{self, Paint};
use unpuzzle_vision::{Point, Rgb, RgbImage};

use super::album::Album;
use super::colours::{DOUBT, HOLE, INK, PAPER, WHITE};
use super::layout::Layout;
use crate::report::Board;
use crate::state::Jigsaw;

/// Gaps between neighbours are filled this far from each, in piece sides.
const GROUT: f32 = 0.035;
/// In piece sides.
const HOLE_LINE: f32 = 0.035;
/// In piece sides: `r10c10` fits between the locks.
const HOLE_TEXT: f32 = 0.16;
/// In piece sides.
const SEAM_LINE: f32 = 0.012;
/// The print shows through the line.
const SEAM_OPACITY: f32 = 0.55;
/// In piece sides: four digits and a question mark fit on a piece.
const NUMBER_SIZE: f32 = 0.27;
/// Enough to read the number on any print.
const BADGE_OPACITY: f32 = 0.92;

/// The groups with their seams closed and their holes drawn, and under them the pieces that have no
/// place.
pub fn assembled(jigsaw: &Jigsaw, album: &Album) -> RgbImage {
    let (board, layout) = (Board::of(jigsaw), Layout::of(jigsaw));
    let mut picture = RgbImage::from_pixel(layout.width, layout.height, Rgb(PAPER));
    let drawable = || {
        layout.pieces.iter().filter_map(|shape| {
            Some((shape, &jigsaw.pieces()[shape.piece], album.cutout(shape.piece)?))
        })
    };
    for (shape, piece, cutout) in drawable() {
        for seam in seams(&board, shape.piece) {
            cutout.paint_grout(&mut picture, piece, &seam, GROUT, &shape.transform);
        }
    }
    for (shape, piece, cutout) in drawable() {
        cutout.paint(&mut picture, piece, &shape.transform);
    }
    for hole in &layout.holes {
        draw::fill_polygon(&mut picture, &hole.outline, WHITE);
        draw::polygon(&mut picture, &hole.outline, HOLE_LINE * layout.side, HOLE);
        draw::text_centred(
            &mut picture,
            &hole.spot.cell.to_string(),
            hole.centre,
            HOLE_TEXT * layout.side,
            HOLE,
        );
    }
    for (caption, start) in &layout.captions {
        draw::text(&mut picture, caption, *start, layout.caption_size, INK);
    }
    picture
}

/// A piece's sides that meet another piece, in its photo. Each stops short of open table, where its
/// filling would show.
fn seams(board: &Board, piece: usize) -> Vec<Vec<Point>> {
    const SHORT_BY: usize = 2;
    let Some(spot) = board.spot_of(piece) else { return Vec::new() };
    let mut is_joined = [false; 4];
    for (direction, next) in spot.around().into_iter().enumerate() {
        is_joined[board.side_facing(piece, direction)] = board.piece_at(next).is_some();
    }
    let seam = |side: usize| {
        let points = board.jigsaw.pieces()[piece].side_outline(side);
        let [first, last] =
            [side + 3, side + 1].map(|next| if is_joined[next % 4] { 0 } else { SHORT_BY });
        points[first..points.len() - last].to_vec()
    };
    (0..4).filter(|&side| is_joined[side]).map(seam).collect()
}

/// Makes the [`assembled`] picture its numbered twin. A doubtful piece has a question mark and a
/// yellow badge.
pub fn add_numbers(picture: &mut RgbImage, jigsaw: &Jigsaw) {
    let (board, layout) = (Board::of(jigsaw), Layout::of(jigsaw));
    for shape in &layout.pieces {
        draw::polygon(
            picture,
            &shape.outline,
            (SEAM_LINE * layout.side).max(1.0),
            Paint::new(INK, SEAM_OPACITY),
        );
    }
    for shape in &layout.pieces {
        let (mark, badge) = if board.is_doubtful(shape.piece) { ("?", DOUBT) } else { ("", WHITE) };
        number(
            picture,
            &format!("{}{mark}", shape.piece + 1),
            shape.centre,
            NUMBER_SIZE * layout.side,
            badge,
        );
    }
}

pub(super) fn number(picture: &mut RgbImage, text: &str, centre: Point, size: f32, badge: [u8; 3]) {
    draw::label(picture, text, centre, size, INK, Paint::new(badge, BADGE_OPACITY));
}
