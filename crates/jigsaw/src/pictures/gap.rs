//! The shape of a spot, as the pieces around it leave it.

use unpuzzle_vision::Point;

use super::layout::{HoleShape, Layout};
use super::scale::transformed;
use crate::report::Board;
use crate::state::Spot;

/// From a cell's row and column to the grid crossing at each corner, clockwise from the top left.
const CORNERS: [(i32, i32); 4] = [(0, 0), (0, 1), (1, 1), (1, 0)];

impl Layout {
    pub(super) fn shape_at(&self, board: &Board, spot: Spot) -> HoleShape {
        let corners = CORNERS.map(|(down, right)| self.crossing(board, spot.shifted(down, right)));
        let side = |direction: usize| {
            let theirs = self.side(board, spot.around()[direction], (direction + 2) % 4);
            let straight = || vec![corners[direction], corners[(direction + 1) % 4]];
            theirs.map_or_else(straight, |points| points.into_iter().rev().collect())
        };
        HoleShape {
            spot,
            centre: corners.into_iter().sum::<Point>() / 4.0,
            outline: (0..4).flat_map(side).collect(),
        }
    }

    /// The side that faces in `direction` of the piece in a spot, clockwise in the picture.
    fn side(&self, board: &Board, spot: Spot, direction: usize) -> Option<Vec<Point>> {
        let shape = self.piece(board.piece_at(spot)?)?;
        let in_photo = board.jigsaw.pieces()[shape.piece]
            .side_outline(board.side_facing(shape.piece, direction));
        let mut points = transformed(&shape.transform, &in_photo);
        if board.mirrored {
            points.reverse();
        }
        Some(points)
    }

    /// The top left corner of a spot: where a piece has it, or else where the grid would.
    fn crossing(&self, board: &Board, spot: Spot) -> Point {
        let touching = |corner: usize| {
            self.side(board, spot.shifted(-CORNERS[corner].0, -CORNERS[corner].1), corner)
        };
        (0..4).find_map(touching).map_or_else(|| self.extrapolated(board, spot), |side| side[0])
    }

    fn extrapolated(&self, board: &Board, spot: Spot) -> Point {
        let offset = |from: Spot| (spot.cell.row - from.cell.row, spot.cell.col - from.cell.col);
        let nearest = board
            .members(spot.group)
            .min_by_key(|&(from, _)| offset(from).0.abs() + offset(from).1.abs());
        let from_nearest = |(from, _): (Spot, usize)| {
            let [top, right, _, left] =
                [0, 1, 2, 3].map(|direction| Some(self.side(board, from, direction)?[0]));
            let (down, across) = offset(from);
            Some(
                top? + Point::new(
                    (right?.x - top?.x) * across as f32,
                    (left?.y - top?.y) * down as f32,
                ),
            )
        };
        nearest.and_then(from_nearest).unwrap_or_default()
    }
}
