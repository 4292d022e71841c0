//! A piece tried in a spot, among the pieces around it.

use image::imageops::replace;
use unpuzzle_vision::{Homography, Point, Rgb, RgbImage, draw};

use super::album::Album;
use super::colours::{INK, PAPER, WHITE};
use super::layout::Layout;
use super::scale::{CANDIDATE_SIDE, scaling, transformed};
use crate::report::{Board, Choice};
use crate::state::{GroupName, Jigsaw};

const SIZE: u32 = 360;
/// Gaps are left open on this colour, which few puzzles have, so that a bad fit shows.
const GAP: [u8; 3] = [255, 0, 170];
/// Even true neighbours leave a hairline, so gaps are filled this far from each piece, in piece
/// sides.
const GROUT: f32 = 0.012;
/// A sheet shows no more choices than this.
const MOST_ON_SHEET: usize = 48;
/// A caption's first line, in pixels.
const NAME_SIZE: f32 = 23.0;
/// Its second line, in pixels.
const SCORES_SIZE: f32 = 19.0;

/// A square picture of the choice's piece in position. Where it does not meet its neighbours, pink
/// shows through.
pub fn candidate(jigsaw: &Jigsaw, album: &Album, choice: &Choice) -> RgbImage {
    in_position(&Board::of(jigsaw), &Layout::of(jigsaw), album, choice)
}

fn in_position(board: &Board, layout: &Layout, album: &Album, choice: &Choice) -> RgbImage {
    let mut picture = RgbImage::from_pixel(SIZE, SIZE, Rgb(WHITE));
    let Some(&picture_from_group) = layout.picture_from_group.get(choice.spot.group) else {
        return picture;
    };
    let gap = layout.shape_at(board, choice.spot);
    let view = Homography::translation(Point::new(SIZE as f32, SIZE as f32) / 2.0)
        * scaling(CANDIDATE_SIDE / layout.side)
        * Homography::translation(-gap.centre);
    draw::fill_polygon(&mut picture, &transformed(&view, &gap.outline), GAP);

    let neighbours = surroundings(board, choice)
        .filter_map(|piece| Some((piece, layout.piece(piece)?.transform)));
    let shown = neighbours
        .chain([(choice.piece, picture_from_group * choice.transform)])
        .filter_map(|(piece, transform)| {
            Some((
                album.cutout(piece)?.shrunk(CANDIDATE_SIDE),
                board.jigsaw.pieces().get(piece)?,
                view * transform,
            ))
        });
    let shown: Vec<_> = shown.collect();
    for (cutout, piece, transform) in &shown {
        (0..4).for_each(|side| {
            cutout.paint_grout(&mut picture, piece, &piece.side_outline(side), GROUT, transform)
        });
    }
    for (cutout, piece, transform) in &shown {
        cutout.paint(&mut picture, piece, transform);
    }
    picture
}

/// The pieces in the eight spots around the choice's.
fn surroundings<'a>(board: &'a Board, choice: &'a Choice) -> impl Iterator<Item = usize> + 'a {
    let spots = (0..9)
        .map(|cell| choice.spot.shifted(cell / 3 - 1, cell % 3 - 1))
        .filter(|&spot| spot != choice.spot);
    spots.filter_map(|spot| board.piece_at(spot)).filter(|&piece| piece != choice.piece)
}

/// The pieces that [`candidate_sheet`] draws.
pub(crate) fn pieces_shown(jigsaw: &Jigsaw, choices: &[Choice]) -> Vec<usize> {
    let board = Board::of(jigsaw);
    choices
        .iter()
        .take(MOST_ON_SHEET)
        .flat_map(|choice| surroundings(&board, choice).chain([choice.piece]))
        .collect()
}

/// The choices side by side, each over its name and scores.
pub(crate) fn candidate_sheet(jigsaw: &Jigsaw, album: &Album, choices: &[Choice]) -> RgbImage {
    const PER_ROW: u32 = 4;
    const PAD: u32 = 16;
    const CAPTION: u32 = 64;
    let (board, layout) = (Board::of(jigsaw), Layout::of(jigsaw));
    let count = choices.len().clamp(1, MOST_ON_SHEET) as u32;
    let (across, down) = (SIZE + PAD, SIZE + CAPTION + PAD);
    let mut sheet = RgbImage::from_pixel(
        PAD + count.min(PER_ROW) * across,
        PAD + count.div_ceil(PER_ROW) * down,
        Rgb(PAPER),
    );
    for (rank, choice) in (0..count).zip(choices) {
        let (left, top) = (PAD + rank % PER_ROW * across, PAD + rank / PER_ROW * down);
        replace(&mut sheet, &in_position(&board, &layout, album, choice), left.into(), top.into());
        let group = if board.groups().len() > 1 {
            format!("{} ", GroupName(choice.spot.group))
        } else {
            String::new()
        };
        let now = if choice.current { " (now)" } else { "" };
        let name =
            format!("{}. Piece {} at {group}{}{now}", rank + 1, choice.piece + 1, choice.spot.cell);
        let scores = format!(
            "photo {}, shape {:.1}, colour {:.1}",
            choice.photo + 1,
            choice.shape,
            choice.colour
        );
        draw::text(
            &mut sheet,
            &name,
            Point::new(left as f32, (top + SIZE + 28) as f32),
            NAME_SIZE,
            INK,
        );
        draw::text(
            &mut sheet,
            &scores,
            Point::new(left as f32, (top + SIZE + 54) as f32),
            SCORES_SIZE,
            INK,
        );
    }
    sheet
}
