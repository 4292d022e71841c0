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
mod lid;
mod noise;
mod progress;
mod render;
mod scatter;
mod table;

use std::f32::consts::PI;

use rand::Rng;
use rand::seq::SliceRandom;
use unpuzzle_vision::{Homography, Point, RgbImage};

use artwork::Artwork;
use builder::Stream;
pub use builder::{Face, SceneBuilder};
use camera::Camera;
use die::Die;
#[doc(hidden)]
pub use progress::joined_parts;
use scatter::{LaidPiece, in_a_row, scatter, stacked};
use table::Table;
pub use table::TruePiece;

/// A built area is photographed about upright: within this many radians.
const BUILT_TURN: f32 = 0.2;

/// A cut puzzle, spread over one or more tables. The same [`SceneBuilder`] always gives the same
/// scene.
pub struct Scene {
    options: SceneBuilder,
    artwork: Artwork,
    tables: Vec<Table>,
    truth: Vec<TruePiece>,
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

    /// Renders a photo of the box's lid. The transform leads to it from the finished puzzle, where
    /// a piece's side is 1.
    pub fn lid(&self) -> (RgbImage, Homography) {
        lid::photograph(&self.artwork, self.options.rows, self.options.cols)
    }

    /// Renders one photo.
    ///
    /// # Panics
    /// If `index` is not below [`Self::photo_count`].
    pub fn photo(&self, index: usize) -> RgbImage {
        render::photograph(&self.tables[index], &self.artwork, &self.options, index)
    }
}

impl SceneBuilder {
    /// Paints, cuts and scatters the puzzle. Photos are rendered later, one at a time.
    pub fn build(self) -> Scene {
        let die = Die::new(self.rows, self.cols, self.variation, &mut self.random(Stream::Die));
        let artwork = match self.face {
            Face::Picture => Artwork::paint(
                self.rows,
                self.cols,
                self.piece_pixels,
                &mut self.random(Stream::Artwork),
            ),
            Face::White => Artwork::plain([238, 236, 230]),
        };
        let parts = joined_parts([self.rows, self.cols], self.built, self.clumps, self.seed);
        let cells = self.shuffled_cells(&parts.concat());
        let per_photo =
            cells.len().div_ceil(cells.len().div_ceil(self.pieces_per_photo).max(1)).max(1);
        let (mut parts, mut tables) = (parts.iter().enumerate(), Vec::new());
        if self.built > 0.0 && parts.len() > 0 {
            let random = &mut self.random(Stream::Table(0));
            tables.push(
                self.table(in_a_row(&die, parts.by_ref().take(1), BUILT_TURN, random), random),
            );
        }
        let only_clumps = (cells.is_empty() && parts.len() > 0).then_some(&[][..]);
        for cells in cells.chunks(per_photo).chain(only_clumps) {
            let random = &mut self.random(Stream::Table(tables.len()));
            let clumps = in_a_row(&die, parts.by_ref(), PI, random);
            let spread = match cells {
                [] => clumps,
                _ => stacked(clumps, scatter(&die, cells, self.gap, random)),
            };
            tables.push(self.table(spread, random));
        }
        let truth = (tables.iter().enumerate())
            .flat_map(|(photo, table)| {
                table.pieces.iter().map(move |piece| table.truth(photo, piece, self.thickness))
            })
            .collect();
        Scene { options: self, artwork, tables, truth }
    }

    fn shuffled_cells(&self, joined: &[(usize, usize)]) -> Vec<(usize, usize)> {
        let all = (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| (row, col)));
        let mut cells: Vec<_> =
            all.filter(|(r, c)| self.region.0.contains(r) && self.region.1.contains(c)).collect();
        cells.retain(|cell| !joined.contains(cell));
        cells.shuffle(&mut self.random(Stream::Order));
        cells.truncate(cells.len().saturating_sub(self.lost));
        cells
    }

    fn table(&self, (pieces, extent): (Vec<LaidPiece>, Point), random: &mut impl Rng) -> Table {
        Table { camera: Camera::framing(extent, self.tilt, self.piece_pixels, random), pieces }
    }
}

#[cfg(test)]
mod tests {
    use unpuzzle_vision::polygon;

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
