//! The result as other programs read it. Its JSON is that of `unpuzzle jigsaw solve --json`.

use serde::Serialize;
use unpuzzle_vision::{Homography, Point};

use super::advice::{Advice, advice};
use super::board::Board;
use super::holes::Hole;
use super::on_box::{BoxReport, OnBox, located_remark, unused_remark};
use super::summary::{remarks, summary};
use crate::assemble::Placement;
use crate::piece::SideKind;
use crate::state::{Cell, GroupName, Jigsaw, View};

/// What was found and where it goes. Pieces and photos are numbered from 1 here; removed ones are
/// left out.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Report {
    /// Every piece is part of a finished rectangle.
    pub complete: bool,
    /// Whether the pieces have been assembled at all.
    pub solved: bool,
    /// The result in sentences.
    pub summary: Vec<String>,
    /// The connected parts, largest first.
    pub groups: Vec<GroupReport>,
    /// In order of their numbers.
    pub pieces: Vec<PieceReport>,
    /// Empty places inside the groups.
    pub holes: Vec<Hole>,
    /// The numbers of the pieces that have no place.
    pub loose: Vec<usize>,
    /// The numbers of the built pieces that a change has moved, and that must be lifted.
    pub lift: Vec<usize>,
    /// The numbers of the built pieces that were left in place, though they belong elsewhere.
    pub misbuilt: Vec<usize>,
    /// In the order they were given.
    pub photos: Vec<PhotoReport>,
    /// The picture of the box, if there is one.
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub box_photo: Option<BoxReport>,
    /// How better photos would help.
    pub advice: Vec<Advice>,
    /// Everything that deserves attention, in sentences: the advice, clutter, a count that
    /// differs from the box's, and built pieces that are out of place.
    pub warnings: Vec<String>,
    /// Which way the puzzle is shown.
    pub view: View,
    /// How many decisions can be undone.
    pub decisions: usize,
}

/// One connected part.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct GroupReport {
    /// What pictures and sentences call it: A, B, and so on.
    pub name: String,
    /// Rows from the first that has a piece to the last.
    pub rows: usize,
    /// Columns from the first that has a piece to the last.
    pub cols: usize,
    /// How many places are filled.
    pub pieces: usize,
    /// It is a full rectangle with the border all round.
    pub finished: bool,
}

/// One photo.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PhotoReport {
    /// Its number.
    pub id: usize,
    /// The file's name as it was given.
    pub image: String,
    /// Its page, from 1, if the file has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<usize>,
    /// In pixels, upright.
    pub width: u32,
    /// In pixels, upright.
    pub height: u32,
    /// How many pieces it brought.
    pub pieces: usize,
    /// It shows where known pieces lie now, and brought none.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub retake: bool,
}

/// One piece. Points are pixels of its photo.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PieceReport {
    /// Its number.
    pub id: usize,
    /// Its photo's name as it was given.
    pub image: String,
    /// Its photo's number.
    pub photo: usize,
    /// Clockwise, to a tenth of a pixel.
    pub outline: Vec<Point>,
    /// Clockwise, to a tenth of a pixel.
    pub corners: [Point; 4],
    /// Side `i` runs from corner `i` to corner `i + 1`.
    pub sides: [SideKind; 4],
    /// It was already joined to other pieces when it was photographed.
    pub built: bool,
    /// The sides that lie inside a built area. The outline runs straight along them, and their
    /// kinds only say that they are no border.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hidden_sides: Vec<usize>,
    /// Where it goes, if that is known.
    pub placement: Option<PlacementReport>,
    /// Its centre in the picture of the box, if it was found there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_box: Option<Point>,
    /// Where it lies, if a retake shows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub now: Option<Lying>,
}

/// A piece in the latest photo of it. Points are pixels of that photo.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Lying {
    /// The photo's number.
    pub photo: usize,
    /// Clockwise, to a tenth of a pixel.
    pub outline: Vec<Point>,
    /// In the order of the piece's own.
    pub corners: [Point; 4],
}

/// Where a piece goes.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PlacementReport {
    /// An index into [`Report::groups`].
    pub group: usize,
    /// Counted from 0.
    pub row: usize,
    /// Counted from 0, and never mirrored.
    pub col: usize,
    /// The place as the pictures and the guide name it: mirrored when the pieces lie face down.
    pub cell: Cell,
    /// Which of the piece's sides faces up.
    pub turn: u8,
    /// From the photo's pixels to the group's plane. It never mirrors.
    pub transform: Homography,
    /// The probability that the piece's joins are right.
    pub confidence: f32,
}

/// The pieces, the result so far, and the words that go with them.
pub fn report(jigsaw: &Jigsaw) -> Report {
    let (board, advice, present) = (Board::of(jigsaw), advice(jigsaw), jigsaw.present_pieces());
    let numbered = |pieces: Vec<usize>| pieces.iter().map(|piece| piece + 1).collect();
    let groups = board.groups().iter().enumerate().map(|(index, group)| GroupReport {
        name: GroupName(index).to_string(),
        rows: group.rows,
        cols: group.cols,
        pieces: group.pieces,
        finished: board.is_finished(index),
    });
    let on_box = OnBox::of(&board);
    let box_photo = on_box.report(jigsaw);
    let located = box_photo.as_ref().and_then(|it| located_remark(it, present.len()));
    let unused = box_photo.as_ref().and_then(|it| unused_remark(it, present.len()));
    Report {
        box_photo,
        complete: board.is_complete(),
        solved: jigsaw.assembly().is_some(),
        summary: summary(jigsaw).into_iter().chain(located).collect(),
        groups: groups.collect(),
        pieces: present.iter().map(|&piece| piece_report(jigsaw, piece, &board, &on_box)).collect(),
        holes: board.holes(),
        loose: numbered(board.loose()),
        lift: numbered(jigsaw.to_lift()),
        misbuilt: numbered(jigsaw.misbuilt()),
        photos: jigsaw
            .present_photos()
            .into_iter()
            .map(|photo| photo_report(jigsaw, photo, &present))
            .collect(),
        warnings: advice
            .iter()
            .map(|advice| advice.text.clone())
            .chain(remarks(jigsaw))
            .chain(unused)
            .collect(),
        advice,
        view: jigsaw.view(),
        decisions: jigsaw.decisions().len(),
    }
}

fn photo_report(jigsaw: &Jigsaw, index: usize, present: &[usize]) -> PhotoReport {
    let photo = &jigsaw.photos()[index];
    PhotoReport {
        id: index + 1,
        image: photo.name.clone(),
        page: photo.page.map(|page| page.saturating_add(1)),
        width: photo.width,
        height: photo.height,
        retake: photo.retake,
        pieces: jigsaw
            .pieces_in(index)
            .filter(|piece| present.binary_search(piece).is_ok())
            .count(),
    }
}

pub(super) fn rounded(point: Point) -> Point {
    Point::new((point.x * 10.0).round() / 10.0, (point.y * 10.0).round() / 10.0)
}

fn piece_report(jigsaw: &Jigsaw, index: usize, board: &Board, on_box: &OnBox) -> PieceReport {
    let piece = &jigsaw.pieces()[index];
    let now = Some(jigsaw.as_it_lies(index)).filter(|now| now.photo() != piece.photo());
    let placed = |placement: &Placement| {
        let Placement { group, row, col, turn, transform, confidence } = *placement;
        PlacementReport {
            group,
            row,
            col,
            cell: board.spot(placement.place()).cell,
            turn,
            transform,
            confidence,
        }
    };
    PieceReport {
        id: index + 1,
        image: jigsaw.photos()[piece.photo()].name.clone(),
        photo: piece.photo() + 1,
        outline: piece.outline().iter().copied().map(rounded).collect(),
        corners: piece.corners().map(rounded),
        sides: piece.sides(),
        built: piece.is_built(),
        hidden_sides: (0..4).filter(|&side| piece.hidden_sides()[side]).collect(),
        placement: board.placement(index).map(placed),
        on_box: on_box.centre(index),
        now: now.map(|now| Lying {
            photo: now.photo() + 1,
            outline: now.outline().iter().copied().map(rounded).collect(),
            corners: now.corners().map(rounded),
        }),
    }
}
