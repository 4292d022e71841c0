//! The solver's result: groups of pieces, and each piece's place in one.

use serde::{Deserialize, Serialize};
use unpuzzle_vision::{Homography, Point};

use crate::piece::Piece;

/// Below this confidence a placement is marked as doubtful.
pub const DOUBTFUL_BELOW: f32 = 0.9;
/// A result is in doubt as a whole if more than one place in this many is,
const DOUBTFUL_ONE_IN: usize = 10;
/// and more than the two that one close call makes.
const ONE_CLOSE_CALL: usize = 2;

/// Which piece goes where.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assembly {
    /// Every piece is in one group, a full rectangle with the border all round, and few places
    /// are doubtful.
    pub complete: bool,
    /// The pieces are not cut in rows and columns, so they were left loose.
    pub irregular_cut: bool,
    /// Things that were taken for pieces, but that the finished puzzle does not need and that look
    /// unlike its pieces.
    #[serde(default)]
    pub clutter: Vec<usize>,
    /// The connected parts, largest first. Each has two pieces or more.
    pub groups: Vec<Group>,
    /// For each piece, its place, if it has one.
    pub placements: Vec<Option<Placement>>,
}

/// Pieces that hang together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// Rows from the first that has a piece to the last.
    pub rows: usize,
    /// Columns from the first that has a piece to the last.
    pub cols: usize,
    /// How many places are filled.
    pub pieces: usize,
    /// Whether the top, right, bottom and left edges are the puzzle's border.
    pub borders: [bool; 4],
}

/// A place in a group, counted from 0. Places just outside the group are negative, or past its last
/// row or column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    /// An index into [`Assembly::groups`].
    pub group: usize,
    /// Rows grow downwards.
    pub row: i32,
    /// Columns grow to the right.
    pub col: i32,
}

/// Where one piece goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placement {
    /// An index into [`Assembly::groups`].
    pub group: usize,
    /// Counted from 0.
    pub row: usize,
    /// Counted from 0.
    pub col: usize,
    /// Which of the piece's sides, 0 to 3, faces up.
    pub turn: u8,
    /// From the photo's pixels to the group's plane, where pieces are about as large as in the
    /// photos.
    pub transform: Homography,
    /// The probability that the piece's joins are right.
    pub confidence: f32,
}

impl Placement {
    /// The group, row and column.
    pub fn place(&self) -> Place {
        Place { group: self.group, row: self.row as i32, col: self.col as i32 }
    }
}

impl Assembly {
    /// The piece in a place, if there is one.
    pub fn piece_at(&self, place: Place) -> Option<usize> {
        self.placements
            .iter()
            .position(|placement| placement.as_ref().is_some_and(|p| p.place() == place))
    }

    /// Whether so many places are doubtful that a full rectangle is only one of several.
    pub(crate) fn is_in_doubt(&self) -> bool {
        let placed = || self.placements.iter().flatten();
        let doubtful = placed().filter(|placement| placement.confidence < DOUBTFUL_BELOW).count();
        doubtful > ONE_CLOSE_CALL && DOUBTFUL_ONE_IN * doubtful > placed().count()
    }

    /// The same assembly with every group turned clockwise. `pieces` are those that it was made
    /// from.
    #[must_use]
    pub fn turned(mut self, pieces: &[Piece], quarter_turns: u8) -> Self {
        let clockwise = quarter_turn();
        for _ in 0..quarter_turns % 4 {
            for placement in self.placements.iter_mut().flatten() {
                let rows = self.groups.get(placement.group).map_or(0, |group| group.rows);
                (placement.row, placement.col) =
                    (placement.col, rows.saturating_sub(placement.row + 1));
                placement.turn = (placement.turn % 4 + 3) % 4;
                placement.transform = clockwise * placement.transform;
            }
            for group in &mut self.groups {
                (group.rows, group.cols) = (group.cols, group.rows);
                group.borders.rotate_right(1);
            }
        }
        move_to_origin(&mut self, pieces);
        self
    }
}

pub fn quarter_turn() -> Homography {
    Homography::from_rows([[0.0, -1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]])
}

/// Shifts each group's plane so that its outlines start at x = 0 and y = 0.
pub fn move_to_origin(assembly: &mut Assembly, pieces: &[Piece]) {
    let mut least = vec![Point::new(f32::MAX, f32::MAX); assembly.groups.len()];
    for (placement, piece) in assembly
        .placements
        .iter()
        .zip(pieces)
        .filter_map(|(placement, piece)| Some((placement.as_ref()?, piece)))
    {
        let Some(least) = least.get_mut(placement.group) else { continue };
        for point in piece.outline().iter().map(|&point| placement.transform.apply(point)) {
            *least = Point::new(least.x.min(point.x), least.y.min(point.y));
        }
    }
    for placement in assembly.placements.iter_mut().flatten() {
        if let Some(&least) = least.get(placement.group) {
            placement.transform = Homography::translation(least * -1.0) * placement.transform;
        }
    }
}
