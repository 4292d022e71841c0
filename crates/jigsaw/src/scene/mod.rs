//! Photos of a jigsaw that never existed, with the truth about every piece: for tests, measurements
//! and samples.
//!
//! ```
//! use unpuzzle_jigsaw::scene::SceneBuilder;
//!
//! let scene = SceneBuilder::new(3, 4).seed(7).pieces_per_photo(6).lost(1).build();
//! assert_eq!((scene.pieces().len(), scene.photo_count()), (11, 2));
//! let photo = scene.photo(0);
//! assert!(scene.pieces()[0].centre.x < photo.width() as f32);
//! ```

mod artwork;
mod builder;
mod camera;
mod die;
mod noise;
mod render;
mod scatter;

use unpuzzle_vision::{Homography, Point, RgbImage, polygon};

use artwork::Artwork;
pub use builder::{Face, SceneBuilder};
use camera::Camera;
use scatter::LaidPiece;

/// A cut puzzle, spread over one or more tables. The same [`SceneBuilder`] always gives the same
/// scene.
pub struct Scene {
    options: SceneBuilder,
    artwork: Artwork,
    tables: Vec<Table>,
    truth: Vec<TruePiece>,
}

/// What one photo shows.
struct Table {
    camera: Camera,
    pieces: Vec<LaidPiece>,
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
}

impl Scene {
    /// The truth about every piece that is in a photo, photo by photo.
    pub fn pieces(&self) -> &[TruePiece] {
        &self.truth
    }

    /// How many photos there are.
    pub fn photo_count(&self) -> usize {
        self.tables.len()
    }

    /// Renders one photo.
    ///
    /// # Panics
    /// If `index` is not below [`Self::photo_count`].
    pub fn photo(&self, index: usize) -> RgbImage {
        render::photograph(&self.tables[index], &self.artwork, &self.options, index)
    }
}

impl Table {
    fn photo_from_puzzle(&self, piece: &LaidPiece, height: f32) -> Homography {
        self.camera.photo_from_table(height) * piece.table_from_puzzle
    }

    fn truth(&self, photo: usize, piece: &LaidPiece, thickness: f32) -> TruePiece {
        let photo_from_puzzle = self.photo_from_puzzle(piece, thickness);
        let middle = Point::new(piece.col as f32 + 0.5, piece.row as f32 + 0.5);
        let centre = photo_from_puzzle.apply(middle);
        let upwards = photo_from_puzzle.apply(middle - Point::new(0.0, 0.1)) - centre;
        let outline: Vec<Point> =
            piece.outline.iter().map(|&point| photo_from_puzzle.apply(point)).collect();
        debug_assert!(polygon::contains(&outline, centre));
        let up = (upwards.angle().to_degrees() + 90.0).rem_euclid(360.0);
        TruePiece { photo, row: piece.row, col: piece.col, centre, up, outline }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_fixes_the_photo() {
        let photo = |seed| SceneBuilder::new(2, 2).piece_pixels(30).seed(seed).build().photo(0);
        assert!(photo(1) == photo(1));
        assert!(photo(1) != photo(2));
    }

    #[test]
    fn pieces_lie_apart_inside_a_tilted_photo() {
        let scene = SceneBuilder::new(5, 6).piece_pixels(30).tilt(20.0).face(Face::White).build();
        let photo = scene.photo(0);
        for (index, piece) in scene.pieces().iter().enumerate() {
            let (low, high) = polygon::bounds(&piece.outline);
            assert!(
                low.x > 0.0
                    && low.y > 0.0
                    && high.x < photo.width() as f32
                    && high.y < photo.height() as f32
            );
            assert!(
                photo[(piece.centre.x as u32, piece.centre.y as u32)][0] > 170,
                "white at the centre"
            );
            for other in &scene.pieces()[..index] {
                assert!(
                    !piece.outline.iter().any(|&point| polygon::contains(&other.outline, point))
                );
            }
        }
    }

    #[test]
    fn a_region_leaves_out_the_rest() {
        let scene = SceneBuilder::new(6, 6).piece_pixels(20).region(1..4, 2..5).lost(2).build();
        assert_eq!(scene.pieces().len(), 7);
        assert!(
            scene
                .pieces()
                .iter()
                .all(|piece| (1..4).contains(&piece.row) && (2..5).contains(&piece.col))
        );
    }
}
