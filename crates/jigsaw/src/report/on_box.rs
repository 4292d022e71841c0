//! Where each piece lies in the picture of the box: by its own print, or by its group's.

use serde::Serialize;
use unpuzzle_vision::Point;
use unpuzzle_vision::stats::median;

use super::board::Board;
use crate::lid::{Located, lid_from_group};
use crate::piece::polyline;
use crate::state::Jigsaw;

/// A piece's own place on the box is told if it is more likely than not.
const LIKELY: f32 = 0.5;

/// The picture of the box.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct BoxReport {
    /// The file's name as it was given.
    pub image: String,
    /// In pixels, upright.
    pub width: u32,
    /// In pixels, upright.
    pub height: u32,
    /// How many pieces have a place on it.
    pub located: usize,
    /// A piece's side on it, in pixels; 0 if none was located.
    pub side: f32,
}

/// For each piece, its corners in the box's pixels.
pub struct OnBox(Vec<Option<[Point; 4]>>);

impl OnBox {
    pub fn of(board: &Board) -> Self {
        let jigsaw = board.jigsaw;
        let mut corners = vec![None; jigsaw.pieces().len()];
        if let Some(located) = jigsaw.state.lid.as_ref().and_then(|lid| lid.located.as_ref()) {
            for (piece, in_plane) in in_plane(board, located) {
                let in_photo = in_plane.map(|corner| located.frame.photo_from_plane.apply(corner));
                corners[piece] = in_photo.iter().all(|at| at.is_finite()).then_some(in_photo);
            }
        }
        Self(corners)
    }

    /// In whole pixels.
    pub fn centre(&self, piece: usize) -> Option<Point> {
        let Point { x, y } = polyline::mean(&self.0[piece]?);
        Some(Point::new(x.round(), y.round()))
    }

    pub fn report(&self, jigsaw: &Jigsaw) -> Option<BoxReport> {
        let (photo, located) = (jigsaw.box_photo()?, || self.0.iter().flatten());
        Some(BoxReport {
            image: photo.name.clone(),
            width: photo.width,
            height: photo.height,
            located: located().count(),
            side: median(located().map(|corners| polyline::area(corners).abs().sqrt())).round(),
        })
    }
}

fn in_plane(board: &Board, located: &Located) -> Vec<(usize, [Point; 4])> {
    let (jigsaw, present) = (board.jigsaw, board.jigsaw.present_pieces());
    let spots = |piece: usize| located.spots.get(piece).into_iter().flatten();
    let in_group = |piece: usize| {
        let placement = board.placement(piece).filter(|_| !board.is_doubtful(piece))?;
        let corners = jigsaw.pieces()[piece].corners();
        Some((placement.group, corners.map(|corner| placement.transform.apply(corner))))
    };
    let mut claims = vec![Vec::new(); board.groups().len()];
    for &piece in &present {
        if let Some((group, corners)) = in_group(piece) {
            claims[group].extend(spots(piece).map(|&spot| (corners, spot)));
        }
    }
    let groups: Vec<_> = claims.into_iter().map(lid_from_group).collect();
    let by_group = |piece: usize| {
        let (group, corners) = in_group(piece)?;
        groups[group].map(|lid_from_group| corners.map(|corner| lid_from_group.apply(corner)))
    };
    let by_print = |piece| spots(piece).find(|it| it.probability >= LIKELY).map(|it| it.corners);
    present.iter().filter_map(|&it| Some((it, by_group(it).or_else(|| by_print(it))?))).collect()
}

/// A sentence for the summary.
pub fn located_remark(report: &BoxReport, pieces: usize) -> Option<String> {
    let BoxReport { located, image, .. } = report;
    (*located > 0).then(|| format!("Found {located} of {pieces} on the box, {image}."))
}

/// A warning, if the box is of no help.
pub fn unused_remark(report: &BoxReport, pieces: usize) -> Option<String> {
    (report.located == 0 && pieces > 0).then(|| {
        format!(
            "no piece was found on the box, {}, so it is not used. Is it this puzzle's? Photograph \
             it from straight above, without glare.",
            report.image
        )
    })
}
