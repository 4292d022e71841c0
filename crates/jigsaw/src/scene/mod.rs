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
mod table;

use rand::seq::SliceRandom;
use unpuzzle_vision::RgbImage;

use artwork::Artwork;
use builder::Stream;
pub use builder::{Face, SceneBuilder};
use camera::Camera;
use die::Die;
use scatter::scatter;
use table::Table;
pub use table::TruePiece;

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
        let cells = self.shuffled_cells();
        let per_photo =
            cells.len().div_ceil(cells.len().div_ceil(self.pieces_per_photo).max(1)).max(1);
        let tables: Vec<Table> = cells
            .chunks(per_photo)
            .enumerate()
            .map(|(index, cells)| self.table(&die, cells, index))
            .collect();
        let truth = (tables.iter().enumerate())
            .flat_map(|(photo, table)| {
                table.pieces.iter().map(move |piece| table.truth(photo, piece, self.thickness))
            })
            .collect();
        Scene { options: self, artwork, tables, truth }
    }

    fn shuffled_cells(&self) -> Vec<(usize, usize)> {
        let all = (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| (row, col)));
        let mut cells: Vec<_> =
            all.filter(|(r, c)| self.region.0.contains(r) && self.region.1.contains(c)).collect();
        cells.shuffle(&mut self.random(Stream::Order));
        cells.truncate(cells.len().saturating_sub(self.lost));
        cells
    }

    fn table(&self, die: &Die, cells: &[(usize, usize)], index: usize) -> Table {
        let mut random = self.random(Stream::Table(index));
        let (pieces, extent) = scatter(die, cells, self.gap, &mut random);
        Table { camera: Camera::framing(extent, self.tilt, self.piece_pixels, &mut random), pieces }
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
