//! One table with its camera, and where each piece truly is in the photo of it.

use unpuzzle_vision::{Homography, Point, polygon};

use super::camera::Camera;
use super::scatter::LaidPiece;

/// What one photo shows.
pub(super) struct Table {
    pub camera: Camera,
    pub pieces: Vec<LaidPiece>,
}

/// What a solver should find out about one piece. Points are pixels of its photo.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TruePiece {
    /// The index of the photo that shows it.
    pub photo: usize,
    /// Its row in the finished puzzle, from 0.
    pub row: usize,
    /// Its column in the finished puzzle, from 0.
    pub col: usize,
    /// A point well inside it.
    pub centre: Point,
    /// Where its top side faces, in degrees clockwise from up.
    pub up: f32,
    /// The edge of its printed face, clockwise.
    pub outline: Vec<Point>,
    /// Pieces with the same number are already joined.
    pub area: Option<usize>,
}

impl Table {
    pub fn photo_from_puzzle(&self, piece: &LaidPiece, height: f32) -> Homography {
        self.camera.photo_from_table(height) * piece.table_from_puzzle
    }

    pub fn truth(&self, photo: usize, piece: &LaidPiece, thickness: f32) -> TruePiece {
        let photo_from_puzzle = self.photo_from_puzzle(piece, thickness);
        let middle = Point::new(piece.col as f32 + 0.5, piece.row as f32 + 0.5);
        let centre = photo_from_puzzle.apply(middle);
        let upwards = photo_from_puzzle.apply(middle - Point::new(0.0, 0.1)) - centre;
        let outline: Vec<Point> =
            piece.outline.iter().map(|&point| photo_from_puzzle.apply(point)).collect();
        assert!(polygon::contains(&outline, centre));
        let up = (upwards.angle().to_degrees() + 90.0).rem_euclid(360.0);
        TruePiece { photo, row: piece.row, col: piece.col, centre, up, outline, area: piece.area }
    }
}
